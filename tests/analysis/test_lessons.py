import numpy as np
import pandas as pd
import pytest

from lr_core import DataError
from lr_core.analysis.lessons import SEEDLINGS, SIX_POINTS, by_degree, points_of, total_of_squares
from lr_core.table.table import as_table


def points(x, y, **settings):
    return points_of(as_table(pd.DataFrame({"Year": x, "Sales": y})), "Year", "Sales", **settings)


def test_blank_and_left_out_rows_are_counted_and_not_used():
    found = points([1, 2, None, 4, 5], [2, 4, 6, np.inf, 9], leave_out=(1,))
    assert found.places == ((1, 2), (5, 9))
    assert (found.usable_rows, found.other_rows) == (2, 3)


def test_many_rows_give_the_same_sample_from_all_along_the_table():
    x = np.arange(100_000.0)
    sample = points(x, 2 * x)
    assert sample == points(x, 2 * x)
    assert (len(set(sample.places)), sample.usable_rows) == (50, 100_000)
    assert sample.x.min() < 20_000 and sample.x.max() > 80_000
    assert (sample.y == 2 * sample.x).all()


def test_a_sample_keeps_a_rare_second_x():
    x = np.r_[np.zeros(9_999), 1.0]
    assert points(x, 3 * x).line.slope == pytest.approx(3, abs=1e-12)


@pytest.mark.parametrize(
    ("x", "cause"),
    [(["a", "b", "a"], "holds text"), ([7, 7, 7], "is constant"), ([1, None, None], "has 1")],
)
def test_an_x_that_gives_no_line_is_refused_by_its_own_name(x, cause):
    with pytest.raises(DataError, match=f"Year.*{cause}"):
        points(x, [1, 2, 3])


def test_the_total_of_squares_is_measured_from_the_given_line():
    assert total_of_squares(SIX_POINTS, [(0, 3), (6, 3)]) == 10
    assert total_of_squares(SIX_POINTS, [(0, 0.6), (5, 4.6)]) == pytest.approx(3.6, abs=1e-12)


def test_each_degree_misses_as_numpys_polynomial_does():
    test = np.random.RandomState(0).permutation(15)[:3]
    train = np.setdiff1d(range(15), test)
    x, y, splits = SEEDLINGS.x, SEEDLINGS.y, by_degree(SEEDLINGS, seed=0)
    assert len(splits) == 10
    for degree, split in enumerate(splits, start=1):
        squares = (np.polynomial.Polynomial.fit(x[train], y[train], degree)(x) - y) ** 2
        assert split.train.scores.rmse == pytest.approx(squares[train].mean() ** 0.5, rel=1e-6)
        assert split.test_scores.rmse == pytest.approx(squares[test].mean() ** 0.5, rel=1e-6)


def test_years_are_reshuffled_like_any_other_x():
    years = points(range(2001, 2016), SEEDLINGS.y)
    first, second = (set(by_degree(years, seed)[0].test_rows.index) for seed in (0, 1))
    assert first != second


def test_the_degree_stops_where_the_training_rows_run_out():
    assert len(by_degree(SIX_POINTS, seed=0)) <= 3


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([1, 2], [3, 5], "at least 5"),
        ([1, 2, 3, 4, 5], [3] * 5, "“Sales” is the same"),
        ([0, 0, 0, 1, 1], [1, 2, 3, 4, 5], "“Year” has only two"),
    ],
)
def test_rows_that_cannot_show_overfitting_say_why(x, y, cause):
    with pytest.raises(DataError, match=cause):
        by_degree(points(x, y), seed=0)
