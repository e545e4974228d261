from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lr_core import fit
from lr_core.analysis.lessons import SIX_POINTS, Points
from lr_core.analysis.working import work_out

OIL = Points(
    tuple(enumerate([43.1, 45.2, 43.7, 49.0, 50.5, 53.7, 53.0, 56.8, 57.2, 60.0], start=2001))
)


def test_the_six_points_give_the_textbook_figures():
    work = work_out(SIX_POINTS)
    assert (work.mean_x, work.mean_y) == (3, 3)
    assert (work.sum_of_products, work.sum_of_x_squares) == (8, 10)
    assert (work.covariance, work.variance) == (Fraction("1.6"), 2)
    assert (work.slope, work.intercept) == (Fraction("0.8"), Fraction("0.6"))
    assert [float(each) for each in work.predictions] == [1.4, 2.2, 3.0, 3.8, 3.0, 4.6]
    assert work.rmse == pytest.approx(0.7745967, abs=5e-8)
    assert work.r_squared == pytest.approx(0.64, abs=1e-15)


def test_counting_the_years_from_one_changes_only_the_intercept():
    years, counted = work_out(OIL), work_out(OIL.counted_from_one())
    assert counted.x == tuple(range(1, 11))
    assert (years.intercept, counted.intercept) == (Fraction("-3799.34"), Fraction("40.66"))
    assert years.slope == counted.slope == Fraction("1.92")
    assert years.predictions == counted.predictions
    assert counted.r_squared == pytest.approx(0.957956, abs=5e-7)


@given(
    seed=st.integers(0, 10_000),
    rows=st.integers(3, 50),
    shift=st.sampled_from([0, 2000, -1e9]),
    unit=st.sampled_from([1e-9, 1, 1e12]),
)
def test_the_working_agrees_with_fit_on_random_data(seed, rows, shift, unit):
    random = np.random.default_rng(seed)
    x, y = shift + random.normal(0, 10, rows), unit * random.normal(5, 1, rows)
    work = work_out(Points(tuple(zip(x, y, strict=True))))
    line = fit(pd.DataFrame({"x": x, "y": y}), y="y", x="x")

    assert work.slope == work.covariance / work.variance == work.slope_from_means
    assert float(work.covariance) == pytest.approx(np.cov(x, y)[0, 1], abs=1e-6 * unit)
    assert float(work.slope) == pytest.approx(line.slope, abs=1e-7 * unit)
    assert float(work.intercept) == pytest.approx(
        line.intercept, abs=1e-7 * unit * (1 + abs(shift))
    )
    assert np.array(work.predictions, float) == pytest.approx(line.predicted, abs=1e-6 * unit)
    assert work.rmse == pytest.approx(line.scores.rmse, abs=1e-6 * unit)
    assert work.r_squared == pytest.approx(line.scores.r_squared, abs=1e-6)
