import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from lr_core import fit

seeds = st.integers(0, 10_000)
scales = st.integers(-12, 12).map(lambda power: 10.0**power)


def points(seed):
    random = np.random.default_rng(seed)
    x = random.permutation(40)[: random.integers(4, 30)].astype(float)
    return pd.DataFrame({"x": x, "y": 2 * x + random.normal(0, 5, len(x))})


@given(seeds, st.integers(-(10**10), 10**10), st.integers(-(10**4), 10**4))
def test_a_shift_moves_only_the_intercept(seed, across, up):
    frame = points(seed)
    line, moved = fit(frame, "y", "x"), fit(frame.add(pd.Series({"x": across, "y": up})), "y", "x")
    assert (moved.slope, moved.scores.rmse) == approx((line.slope, line.scores.rmse), rel=1e-9)
    assert moved.intercept == approx(line.intercept + up - line.slope * across, rel=1e-9, abs=1e-8)


@given(seeds, scales, scales)
def test_a_change_of_unit_scales_the_slope_and_keeps_r_squared(seed, across, up):
    frame = points(seed)
    line, scaled = fit(frame, "y", "x"), fit(frame * [across, up], "y", "x")
    assert scaled.slope == approx(line.slope * up / across, rel=1e-10, abs=0)
    assert scaled.scores.r_squared == approx(line.scores.r_squared, rel=1e-10)


@given(seeds)
def test_row_order_changes_nothing(seed):
    frame = points(seed)
    line, shuffled = fit(frame, "y", "x"), fit(frame.sample(frac=1, random_state=seed), "y", "x")
    assert shuffled.rows.sort_index().to_numpy() == approx(line.rows.to_numpy(), abs=1e-10)
