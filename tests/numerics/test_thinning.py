import numpy as np
from numpy.testing import assert_array_equal

from lr_core.numerics.thinning import density, largest, outline, span_of

X, Y = np.random.default_rng(0).normal(size=(2, 100_000))


def test_density_counts_as_numpy_does():
    expected, _, _ = np.histogram2d(Y, X, bins=(6, 9))
    assert_array_equal(density(X, Y, span_of(X), span_of(Y), (6, 9)), expected)


def test_largest_finds_the_same_values_as_a_full_sort():
    assert_array_equal(np.sort(largest(X, 20)), np.sort(np.argsort(X)[-20:]))


def test_an_outline_keeps_the_extremes_and_the_last_value():
    kept = outline(X, 500)
    assert len(kept) <= 501
    assert {X.argmin(), X.argmax(), len(X) - 1} <= set(kept)
