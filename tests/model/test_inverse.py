import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from lr_core import DataError, fit

X = np.repeat([1.0, 2, 4, 6, 8, 10], 2)
STANDARDS = pd.DataFrame({"x": X, "y": 0.5 + X + np.random.default_rng(0).normal(0, 0.03, 12) * X})


def test_the_range_of_a_straight_line_is_fiellers():
    slope, intercept = np.polyfit(X, STANDARDS.y, 1)
    sigma = np.sqrt(((STANDARDS.y - intercept - slope * X) ** 2).sum() / 10)
    reach, squares = stats.t.ppf(0.975, 10) * sigma, ((X - X.mean()) ** 2).sum()
    rise = 7 - STANDARDS.y.mean()
    quadratic = [
        slope**2 - reach**2 / squares,
        -2 * slope * rise,
        rise**2 - reach**2 * (1 + 1 / 12),
    ]
    expected = [(7 - intercept) / slope, *(X.mean() + np.sort(np.roots(quadratic)))]
    assert list(fit(STANDARDS, "y", "x").solve_for_x([7]).iloc[0, :3]) == approx(expected, rel=1e-9)


@pytest.mark.parametrize("weights", [None, "1/x^2"])
@pytest.mark.parametrize("shape", ["line", "polynomial", "logarithmic", "exponential", "power"])
def test_each_end_is_where_the_range_for_a_new_case_meets_the_reading(shape, weights):
    line = fit(STANDARDS, "y", "x", shape=shape, weights=weights)
    found = line.solve_for_x([5.0]).iloc[0]
    back = line.predict({"x": [found.estimate, found.low]})
    assert (back.estimate[0], back.high[1]) == approx((5, 5), rel=1e-9)
    assert found.low < found.estimate < found.high


def test_readings_beyond_the_standards_are_flagged():
    found = fit(STANDARDS, "y", "x").solve_for_x([0.1, 5, 30, np.nan])
    assert list(found.outside_data) == [True, False, True, False]


def test_a_slope_that_could_be_zero_gives_no_limit():
    weak = pd.DataFrame({"x": [1, 2, 3, 4], "y": [1, 5, 0, 4]})
    found = fit(weak, "y", "x").solve_for_x([2.5]).iloc[0]
    assert (found.low, found.high) == (-np.inf, np.inf)


def test_a_curve_that_turns_names_both_answers():
    arch = pd.DataFrame({"x": np.arange(7.0), "y": -((np.arange(7.0) - 3) ** 2)})
    with pytest.raises(DataError, match="1 and 5"):
        fit(arch, "y", "x", shape="polynomial").solve_for_x([-4])


def test_a_flat_line_cannot_be_read_backwards():
    with pytest.raises(DataError, match="flat"):
        fit(STANDARDS.assign(y=3.0), "y", "x").solve_for_x([3])
