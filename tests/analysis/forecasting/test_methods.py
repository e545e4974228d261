from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from lr_core import DataError, read_table
from lr_core.analysis.forecasting import METHODS, forecast
from lr_core.analysis.forecasting.season import short_history_notes

DATA = Path(__file__).parents[3] / "data"
PATTERN = np.array([-9, -7, -2, 0, 3, 8, 12, 10, 2, -3, -8, -6.0])


def series(values, step="MS"):
    dates = pd.date_range("2001-01-01", periods=len(values), freq=step)
    return pd.DataFrame({"When": dates, "Value": values})


def noise(count, seed=0):
    return np.random.default_rng(seed).normal(size=count)


def estimates(values, periods, step="MS", **choices):
    return forecast(series(values, step), "Value", periods=periods, **choices).future["estimate"]


def test_the_straight_line_gives_the_oil_examples_textbook_answer():
    ahead = forecast(read_table(DATA / "oil_prices.csv"), "Price", until=2018, method="line")
    assert list(ahead.future.columns) == ["estimate", "low", "high"]
    assert ahead.future.loc[2018].tolist() == approx([75.22, 70.066, 80.374], abs=5e-4)


@pytest.mark.parametrize("method", METHODS)
def test_the_straight_line_stands_beside_every_method(method):
    ahead = forecast(read_table(DATA / "oil_prices.csv"), "Price", periods=8, method=method)
    assert ahead.line[[2001, 2018]].tolist() == approx([42.58, 75.22], abs=1e-9)


def test_the_lines_total_has_the_range_of_statsmodels_contrast():
    values = 20 + np.arange(30) + noise(30)
    values[[4, 11]] = np.nan
    design = sm.add_constant(np.arange(36.0))
    model = sm.OLS(values, design[:30], missing="drop").fit()
    contrast = model.t_test(design[30:].sum(axis=0))
    reach = 2.055529 * np.sqrt(contrast.sd.item() ** 2 + 6 * model.scale)  # t for 26, from a table
    expected = contrast.effect.item() + np.array([0, -reach, reach])
    total = forecast(series(values), "Value", periods=6, method="line").total
    assert list(total) == approx(expected, rel=1e-7)


def test_steady_growth_is_statsmodels_line_through_the_logarithms():
    values = 50 * np.exp(0.04 * np.arange(25) + 0.05 * noise(25))
    design = sm.add_constant(np.arange(29.0))
    expected = sm.OLS(np.log(values), design[:25]).fit().get_prediction(design[25:]).summary_frame()
    future = forecast(series(values), "Value", periods=4, method="growth").future
    wanted = np.exp(expected[["mean", "obs_ci_lower", "obs_ci_upper"]].to_numpy())
    assert future.to_numpy() == approx(wanted, rel=1e-9)


def test_steady_growth_refuses_a_zero():
    with pytest.raises(DataError, match="above zero"):
        estimates([3.0, 0, 4, 5], 2, method="growth")


def test_same_as_last_time_has_a_random_walks_range():
    future = forecast(series([-1.0, 1, -1, 1, -1]), "Value", periods=4, method="same").future
    assert future["estimate"].tolist() == [-1] * 4
    assert (future["high"] + 1).tolist() == approx(2.776445 * 2 * np.sqrt([1, 2, 3, 4]), rel=1e-6)


@pytest.mark.parametrize(
    "rule",
    [
        lambda t: 7.0 + 0 * t,
        lambda t: 0.0 * t,
        lambda t: 10.0 * t - 55,
        lambda t: 100 * 1.03**t,
        lambda t: 100 + 2 * t + PATTERN[t % 12],
    ],
    ids=["constant", "zeros", "line", "growth", "line and season"],
)
def test_a_series_without_noise_is_continued_exactly(rule):
    assert estimates(rule(np.arange(50)), 14).tolist() == approx(rule(np.arange(50, 64)), rel=1e-6)


def test_a_season_that_grows_with_the_level_is_followed():
    t = np.arange(108)
    truth = (100 + 5 * t) * (1 + PATTERN[t % 12] / 30)
    assert estimates(truth[:96] + noise(96), 12).tolist() == approx(truth[96:], rel=0.02)


def test_a_season_is_found_across_missing_periods():
    truth = 100 + PATTERN[np.arange(84) % 12]
    values = truth[:72] + 0.2 * noise(72)
    values[[6, 7, 18, 30, 31, 32, 50, 66]] = np.nan
    assert estimates(values, 12).tolist() == approx(truth[72:], abs=0.6)


def test_hours_follow_both_the_day_and_the_week():
    t = np.arange(168 * 6)
    truth = 100 + 20 * np.sin(t * np.pi / 12) - 30 * (t // 24 % 7 > 4)
    ahead = forecast(series(truth[:-168] + noise(840), "h"), "Value", periods=168)
    assert ahead.cycles == (24, 168)
    assert np.abs(ahead.future["estimate"] - truth[-168:]).mean() < 1.5


def test_a_day_that_is_always_closed_is_forecast_near_zero():
    values = np.where(np.arange(140) % 7 == 6, 0, 100 + 5 * noise(140))
    future = forecast(series(values, "D"), "Value", periods=7).future
    assert future["estimate"].tolist() == approx([100] * 6 + [0], abs=4)
    assert future["low"].iloc[-1] == 0


def test_a_yearly_peak_in_weekly_figures_returns():
    values = 100 + noise(143) + 30 * (np.arange(143) % 52 == 50)
    assert estimates(values, 20, "W").argmax() == 154 - 143


def test_a_season_is_found_in_numbered_rows():
    frame = pd.DataFrame({"Value": 100 + PATTERN[np.arange(60) % 12] + noise(60)})
    future = forecast(frame, "Value", periods=12, row_order=True).future
    assert future["estimate"].tolist() == approx(100 + PATTERN, abs=2.5)


def test_a_wandering_price_is_seldom_given_a_season():
    walks = (series(100 + noise(60, seed).cumsum()) for seed in range(100))
    assert sum(bool(forecast(walk, "Value").cycles) for walk in walks) <= 10


def test_the_forecast_starts_from_the_latest_level():
    values = np.r_[np.full(40, 100.0), np.full(10, 50.0)] + noise(50)
    assert estimates(values, 1).item() == approx(50, abs=4)


def test_trend_and_season_add_up_to_the_estimate():
    ahead = forecast(pd.read_csv(DATA / "co2_monthly.csv"), "CO2", "Month")
    together = ahead.parts.sum(axis=1)
    assert together[ahead.periods].tolist() == approx(ahead.future["estimate"].tolist())
    assert together[ahead.history.index].tolist() == approx(ahead.history.tolist(), abs=1)
    assert ahead.parts["season"][ahead.periods].idxmax().month in (4, 5)


def test_a_season_that_grows_with_the_trend_is_forecast_two_years_ahead():
    months = np.arange(144)
    values = 120 * 1.01**months * (1 + PATTERN[months % 12] / 50) * (1 + 0.03 * noise(144))
    past, future = values[:120], values[120:]
    # The noise alone is a miss of 2.4%, and repeating the last year is one of about 16%.
    assert np.abs(estimates(past, 24) / future - 1).mean() < 0.05


@pytest.mark.parametrize("method", ["anchored", "same"])
def test_a_series_never_negative_gets_nothing_negative(method):
    values = np.maximum(60 - 2 * np.arange(30) + 3 * noise(30), 0)
    ahead = forecast(series(values), "Value", periods=24, method=method)
    assert ahead.future.min().min() == 0
    assert ahead.total.low >= 0


def test_only_the_straight_line_goes_below_zero_with_a_remark():
    ahead = forecast(series([50.0, 41, 29, 21, 9]), "Value", periods=3, method="line")
    assert ahead.future["estimate"].iloc[-1] < 0
    assert "below zero in Jun 2001" in ahead.notes[-1]


def test_a_series_that_has_been_negative_is_not_clipped():
    assert estimates(10 - np.arange(20.0), 1).item() == approx(-10)


@pytest.mark.parametrize("unit", [1e-60, 1e-3, 1e60])
def test_the_unit_does_not_matter(unit):
    values = 100 + PATTERN[np.arange(50) % 12] + noise(50).cumsum()
    plain, scaled = (forecast(series(values * each), "Value") for each in (1, unit))
    assert scaled.future.to_numpy() / unit == approx(plain.future.to_numpy(), rel=1e-9)


def test_a_longer_forecast_starts_with_the_shorter_one():
    frame = series(100 + PATTERN[np.arange(50) % 12] + noise(50).cumsum())
    short, long = (forecast(frame, "Value", periods=periods).future for periods in (3, 30))
    assert long[:3].to_numpy() == approx(short.to_numpy(), rel=1e-12)


@pytest.mark.parametrize(
    "make",
    [
        lambda random: 100 + random.normal(size=72),
        lambda random: 100 + random.normal(size=72).cumsum(),
        lambda random: (100 + PATTERN[np.arange(72) % 12]) * random.lognormal(0, 0.03, 72),
        lambda random: random.poisson(0.5, 72) * 1.0,
    ],
    ids=["noise", "walk", "season", "rare sales"],
)
def test_ranges_hold_about_as_often_as_they_claim(make):
    random, held, total_held = np.random.default_rng(1), [], []
    for _ in range(120):
        values = make(random)
        ahead = forecast(series(values[:60]), "Value", periods=12, level=0.9)
        held.append(pd.Series(values[60:], ahead.periods).between(*ahead.future.T.to_numpy()[1:]))
        total_held.append(ahead.total.low <= values[60:].sum() <= ahead.total.high)
    assert np.mean(held) == approx(0.9, abs=0.06)
    assert np.mean(total_held) == approx(0.9, abs=0.08)


def test_the_totals_range_is_narrower_than_the_sum_of_the_bounds():
    ahead = forecast(series(100 + noise(60)), "Value", periods=12)
    estimate, low, high = ahead.future.sum()
    assert ahead.total.estimate == approx(estimate)
    assert ahead.total.high - ahead.total.low < 0.7 * (high - low)


ANY_VALUE = st.sampled_from([0.0, 1.0, np.nan]) | st.floats(-1e6, 1e6).map(lambda x: round(x, 6))


@given(st.lists(ANY_VALUE, max_size=40), st.booleans(), st.sampled_from(["QS", "MS", "D"]))
def test_any_series_gets_finite_nested_ranges(values, never_negative, step):
    values = np.array([2.0, 1.0, *values, 3.0])
    ahead = forecast(series(np.abs(values) if never_negative else values, step), "Value")
    inner, outer = ahead.band(0.5), ahead.future
    ladder = np.array([outer["low"], inner["low"], inner["estimate"], inner["high"], outer["high"]])
    assert np.isfinite(ladder).all()
    assert (np.diff(ladder, axis=0) >= 0).all()


def test_a_start_near_zero_is_not_taken_for_explosive_growth():
    assert estimates([0.001, 1, 900], 1).item() < 3 * 900


@pytest.mark.parametrize(
    ("step", "turn", "counts"),
    [
        ("D", 7, [12, 13, 14]),
        ("MS", 12, [20, 23, 24]),
        ("W", 52.18, [90, 103, 104]),
        ("D", 365.25, [600, 729, 730]),
    ],
)
def test_a_season_needs_less_than_two_whole_turns(step, turn, counts):
    for count in counts:
        truth = 900 - 500 * np.cos(2 * np.pi * np.arange(count + round(turn)) / turn)
        found = estimates(truth[:count] + 20 * noise(count), round(turn), step)
        assert found.tolist() == approx(truth[count:], abs=100)


def test_a_wandering_price_is_seldom_given_a_season_by_a_year_and_a_half():
    walks = (series(100 + noise(18, seed).cumsum()) for seed in range(100))
    assert sum(bool(forecast(walk, "Value").cycles) for walk in walks) <= 10


@pytest.mark.parametrize(
    ("count", "words"), [(13, ["13 months is too short"]), (20, ["only 20 months"]), (24, [])]
)
def test_a_history_under_two_turns_gets_a_remark(count, words):
    ahead = forecast(series(100 + PATTERN[np.arange(count) % 12]), "Value")
    notes = short_history_notes(ahead.clock, count, ahead.cycles)
    assert all(part in note for part, note in zip(words, notes, strict=True))


def test_the_total_of_steady_growth_is_a_mean():
    logs = np.random.default_rng(0).normal(3, 0.8, 4000)
    rows = pd.DataFrame({"Sales": np.exp(logs)})
    ahead = forecast(rows, "Sales", periods=10, method="growth", row_order=True)
    assert ahead.total.estimate == pytest.approx(10 * np.exp(3 + 0.8**2 / 2), rel=0.06)
