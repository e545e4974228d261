"""Figures worked out elsewhere: by hand, by statsmodels, and in exact fractions."""

from fractions import Fraction
from math import comb

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx

from lr_core import fit, read_table

SIX_POINTS = pd.DataFrame({"x": [1, 2, 3, 4, 3, 5], "y": [1, 3, 4, 3, 2, 5]})


def test_six_points_give_the_line_worked_by_hand():
    line = fit(SIX_POINTS, y="y", x="x")
    assert (line.intercept, line.slope) == approx((0.6, 0.8), abs=1e-12)
    assert list(line.rows.predicted) == approx([1.4, 2.2, 3.0, 3.8, 3.0, 4.6], abs=1e-12)
    assert line.scores.rmse == approx(0.7745967, abs=5e-8)
    assert line.scores.mae == approx((0.4 + 0.8 + 1 + 0.8 + 1 + 0.4) / 6, abs=1e-12)
    assert line.scores.residual_std_error == approx(0.9486833, abs=5e-8)
    assert (line.scores.r_squared, line.correlation) == approx((0.64, 0.8), abs=1e-12)


def test_oil_in_2018_is_outside_the_data():
    line = fit(read_table("data/oil_prices.csv"), y="Price", x="Year")
    assert (line.slope, line.intercept) == approx((1.92, -3799.34), abs=1e-9)
    inside, beyond = line.predict({"Year": [2010, 2018]}).itertuples()
    assert (beyond.estimate, beyond.low, beyond.high) == approx((75.22, 70.066, 80.374), abs=5e-4)
    assert (inside.outside_data, beyond.outside_data) == (False, True)


def test_the_marks_and_their_prediction_range_match_statsmodels():
    line = fit(read_table("data/student_marks.csv"), y="Marks", x="Hours")
    marks = pd.read_csv("data/student_marks.csv")
    known = sm.OLS(marks.Marks, sm.add_constant(marks.Hours)).fit()
    assert [line.intercept, line.slope] == approx(list(known.params), abs=5e-10)
    assert (line.scores.r_squared, line.scores.rmse) == approx(
        (known.rsquared, np.sqrt(known.ssr / known.nobs)), abs=5e-10
    )
    expected = known.get_prediction([1, 3.5]).summary_frame().iloc[0]
    assert list(line.predict({"Hours": 3.5}).iloc[0, :3]) == approx(
        list(expected[["mean", "obs_ci_lower", "obs_ci_upper"]]), abs=5e-9
    )


def test_three_predictors_match_statsmodels():
    plant = sm.datasets.stackloss.load_pandas()
    line = fit(plant.data, y=plant.endog_name, x=plant.exog_name)
    known = sm.OLS(plant.endog, sm.add_constant(plant.exog)).fit()
    assert list(line.coefficients.estimate) == approx(list(known.params), abs=5e-10)
    assert line.scores.r_squared == approx(known.rsquared, abs=5e-10)
    assert line.scores.residual_std_error == approx(np.sqrt(known.scale), abs=5e-10)
    assert line.scores.f_statistic == approx(known.fvalue, abs=5e-8)


def exact_coefficients(rows, y):
    """Solves the normal equations in fractions, so with no rounding."""
    design = np.array([[Fraction(cell) for cell in row] for row in rows])
    system = design.T @ np.column_stack([design, [Fraction(cell) for cell in y]])
    for pivot in range(len(system)):
        scaled = system[pivot] / system[pivot, pivot]
        system -= np.outer(system[:, pivot], scaled)
        system[pivot] = scaled
    return system[:, -1].astype(float)


def correct_digits(frame, degree=1, intercept=True):
    xs = frame.drop(columns="y")
    rows = [
        [1] * intercept + [Fraction(x) ** power for x in row for power in range(1, degree + 1)]
        for row in xs.to_numpy().tolist()
    ]
    exact = exact_coefficients(rows, frame["y"].tolist())
    shape = {"shape": "polynomial", "degree": degree} if degree > 1 else {}
    found = fit(frame, y="y", x=list(xs), intercept=intercept, **shape).coefficients.estimate
    return -np.log10(max(np.abs(found / exact - 1).max(), 1e-15))


def hard_sets():
    """One set of each kind among NIST's 11 for linear regression, with its model."""
    random = np.random.default_rng(0)

    def points(x, y):
        return pd.DataFrame({"x": x, "y": y})

    longley = sm.datasets.longley.load_pandas().data.rename(columns={"TOTEMP": "y"})
    yield longley, {}

    # Wampler: quintics, exact and then under ever larger residuals. A sum of sixth differences is
    # orthogonal to every quintic, so the residuals leave the true coefficients as they are.
    x = np.arange(21)
    residuals = np.convolve(
        random.integers(-40, 40, 15), [(-1) ** k * comb(6, k) for k in range(7)]
    )
    yield points(x, sum((x / 10) ** power for power in range(6))), {"degree": 5}
    for size in (0, 1, 100, 10_000):
        yield points(x, sum(x**power for power in range(6)) + size * residuals), {"degree": 5}

    # Like Filip: degree 10, far from zero.
    x = random.uniform(-8.8, -3.1, 82)
    yield points(x, 0.85 + 0.07 * np.tanh(2 * x + 12) + random.normal(0, 0.003, 82)), {"degree": 10}
    # Like Pontius: a slight bend over millions.
    x = np.tile(np.arange(1, 21) * 150_000, 2)
    yield points(x, 7e-4 + 7e-7 * x - 3e-15 * x**2 + random.normal(0, 2e-4, 40)), {"degree": 2}
    # Like Norris: an intercept that is tiny beside the values.
    x = random.uniform(0, 1000, 36)
    yield points(x, x - 0.3 + random.normal(size=36)), {}
    for x in (np.arange(60, 71), np.arange(4, 7)):
        yield points(x, x + 70), {"intercept": False}


def test_ill_conditioned_sets_keep_their_digits():
    digits = [correct_digits(frame, **model) for frame, model in hard_sets()]
    assert min(digits) >= 7
    assert np.mean(digits) >= 11.5


@pytest.mark.parametrize("rows", [50, 40_000])
def test_epoch_seconds_give_the_exact_slope_to_nine_digits(rows):
    x = 1_700_000_000 + np.arange(rows)
    y = 3 * np.arange(rows) + np.random.default_rng(1).integers(-50, 50, rows)
    xs, ys = x.tolist(), y.tolist()
    products = rows * sum(a * b for a, b in zip(xs, ys, strict=True)) - sum(xs) * sum(ys)
    exact = Fraction(products, rows * sum(a * a for a in xs) - sum(xs) ** 2)
    assert fit(pd.DataFrame({"t": x, "y": y}), y="y", x="t").slope == approx(
        float(exact), rel=1e-11
    )
