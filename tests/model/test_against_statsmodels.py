"""One contract for every shape, weighting and mix of predictors."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from lr_core import fit

SHAPES = ["line", "polynomial", "logarithmic", "exponential", "power"]
WEIGHTS = [None, "w", "1/x", "1/x^2"]


def cases(rows, seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({name: random.uniform(1, 9, rows) for name in ("a", "b", "w")})
    frame["g"] = random.choice(["pear", "apple", "fig"], rows)
    frame["y"] = np.exp(1 + 0.2 * frame.a - 0.1 * frame.b + random.normal(0, 0.2, rows))
    return frame


def matrix(frame, x, shape, intercept):
    columns = [np.ones(len(frame))] * intercept
    for name in x:
        if name == "g":
            columns += [frame.g == level for level in ["apple", "fig", "pear"][intercept:]]
        elif shape == "polynomial":
            columns += [frame[name] ** power for power in (1, 2, 3)]
        else:
            columns.append(
                np.log(frame[name]) if shape in ("logarithmic", "power") else frame[name]
            )
    return np.column_stack(columns).astype(float)


def weights_of(frame, weights):
    return {None: frame.a * 0 + 1, "w": frame.w, "1/x": 1 / frame.a, "1/x^2": frame.a**-2}[weights]


def check(data, x, shape, weights, intercept):
    new, on_log = cases(7, seed=2), shape in ("exponential", "power")
    y = np.log(data.y) if on_log else data.y
    oracle = sm.WLS(
        y, matrix(data, x, shape, intercept), weights_of(data, weights), hasconst=intercept
    ).fit()
    line = fit(data, y="y", x=x, shape=shape, degree=3, weights=weights, intercept=intercept)
    back = np.exp if on_log else np.asarray

    expected = np.column_stack(
        [oracle.params, oracle.bse, oracle.conf_int(), oracle.tvalues, oracle.pvalues]
    )
    assert_allclose(line.coefficients, expected, rtol=1e-6, atol=1e-200)
    assert_allclose(line.rows.predicted, back(oracle.fittedvalues), rtol=1e-7)
    scores, misses = line.scores, data.y - back(oracle.fittedvalues)
    assert_allclose(
        [scores.rmse, scores.mae], [np.sqrt(np.mean(misses**2)), misses.abs().mean()], rtol=1e-7
    )
    assert_allclose(
        [
            scores.fitted_r_squared,
            scores.adjusted_r_squared,
            scores.residual_std_error,
            scores.f_statistic,
        ],
        [oracle.rsquared, oracle.rsquared_adj, np.sqrt(oracle.scale), oracle.fvalue],
        rtol=1e-7,
    )
    ahead = oracle.get_prediction(
        matrix(new, x, shape, intercept), weights=weights_of(new, weights).to_numpy()
    )
    ranges = ahead.summary_frame(alpha=0.1)[
        ["mean", "obs_ci_lower", "obs_ci_upper", "mean_ci_lower", "mean_ci_upper"]
    ]
    assert_allclose(line.predict(new, level=0.9).iloc[:, :5], back(ranges), rtol=1e-7)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("x", [["a"], ["a", "g", "b"]], ids=["one", "mixed"])
def test_estimates_errors_and_ranges_agree(x, shape, weights, intercept):
    check(cases(60, seed=1), x, shape, weights, intercept)


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize("x", [["a"], ["a", "g", "b"]], ids=["one", "mixed"])
def test_they_agree_over_many_blocks_of_rows(x, weights):
    check(cases(50_001, seed=3), x, "polynomial", weights, True)


def test_r_squared_of_a_log_shape_is_in_the_unit_of_y():
    data = cases(60, seed=1)
    misses = data.y - np.exp(np.polyval(np.polyfit(data.a, np.log(data.y), 1), data.a))
    expected = 1 - (misses**2).sum() / ((data.y - data.y.mean()) ** 2).sum()
    assert_allclose(
        fit(data, y="y", x="a", shape="exponential").scores.r_squared, expected, rtol=1e-9
    )


def test_a_case_with_no_weight_takes_the_harmonic_mean():
    data = cases(60, seed=1)
    line = fit(data, y="y", x="a", weights="w")
    given = line.predict({"a": 4, "w": len(data) / (1 / data.w).sum()})
    assert_allclose(line.predict({"a": 4}).iloc[:, :5], given.iloc[:, :5], rtol=1e-12)


def test_a_slope_over_dates_is_per_day():
    days = np.array([0, 3, 10, 11, 40])
    frame = pd.DataFrame(
        {"Day": pd.Timestamp("2024-02-01") + pd.to_timedelta(days, "D"), "y": [3, 1, 8, 6, 20]}
    )
    line, (slope, intercept) = fit(frame, y="y", x="Day"), np.polyfit(days, frame.y, 1)
    assert_allclose([line.slope, line.intercept], [slope, intercept], rtol=1e-12)
    assert_allclose(
        line.predict({"Day": ["2024-03-01"]}).estimate, intercept + 29 * slope, rtol=1e-12
    )


@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize("shape", SHAPES)
def test_95_percent_ranges_hold_94_to_96_percent_of_new_cases(shape, weights):
    random, held = np.random.default_rng(7), []
    for _ in range(400):
        frame = pd.DataFrame({"a": random.uniform(1, 9, 100), "w": random.uniform(1, 9, 100)})
        columns = matrix(frame, ["a"], shape, True)
        y = columns @ np.full(columns.shape[1], 0.3) + random.normal(
            0, 0.05 / np.sqrt(weights_of(frame, weights))
        )
        y = np.exp(y) if shape in ("exponential", "power") else y
        line = fit(
            frame[:40].assign(y=y[:40]), y="y", x="a", shape=shape, degree=3, weights=weights
        )
        ranges = line.predict(frame[40:])
        held.append(np.mean((ranges.low.to_numpy() <= y[40:]) & (y[40:] <= ranges.high.to_numpy())))
    assert 0.94 <= np.mean(held) <= 0.96
