import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lr_core.analysis.forecasting import forecast

MONTHS = pd.date_range("2019-01-01", periods=120, freq="MS")
SEASON = 1000 * (1 + 0.25 * np.sin(np.arange(120) * np.pi / 6))


def sales(count, seed=0):
    return SEASON[:count] * np.random.default_rng(seed).normal(1, 0.03, count)


def ahead_of(values, step="MS", periods=12, **choices):
    dates = pd.date_range(MONTHS[0], periods=len(values), freq=step)
    frame = pd.DataFrame({"When": dates, "Sales": values})
    return forecast(frame, "Sales", periods=periods, **choices)


@pytest.mark.parametrize("count", [30, 48, 72])
@pytest.mark.parametrize("left", [[0, 0, 0], [0.3] * 9, [0.6, 0.1, 0.15, 0.4, 0.6], [10]])
def test_an_episode_is_marked_and_leaves_the_season_as_it_was(count, left):
    values = sales(count)
    values[15 : 15 + len(left)] *= left
    ahead = ahead_of(values)
    assert set(MONTHS[15 : 15 + len(left)]) <= set(ahead.unusual)
    assert len(ahead.unusual) <= len(left) + 1
    assert ahead.future["estimate"].tolist() == approx(SEASON[count : count + 12], rel=0.08)


@pytest.mark.parametrize("slip", [10, 0.1, -1])
def test_a_typo_in_the_last_month_is_not_carried_ahead(slip):
    ahead = ahead_of(sales(48) * np.r_[np.ones(47), slip])
    assert list(ahead.unusual) == [MONTHS[47]]
    assert ahead.future["estimate"].tolist() == approx(SEASON[48:60], rel=0.05)


def test_the_month_after_a_lockdown_is_not_a_leap():
    values = sales(48)
    values[44:47] *= 0.1
    assert list(ahead_of(values).unusual) == list(MONTHS[44:47])


def test_the_user_can_say_that_a_period_is_usual():
    values = np.r_[np.random.default_rng(0).normal(100, 1, 8).tolist() * 4, 300]
    assert ahead_of(values).total.estimate == approx(1200, rel=0.02)
    overruled = ahead_of(values, usual=[MONTHS[32]])
    assert overruled.unusual.empty
    assert overruled.total.estimate > 1400


@pytest.mark.parametrize("since", [2, 3, 6, 14])
def test_a_change_of_level_is_followed(since):
    values = np.r_[np.full(48 - since, 100), np.full(since, 50)]
    ahead = ahead_of(values + np.random.default_rng(0).normal(size=48), periods=1)
    assert ahead.unusual.empty
    assert ahead.total.estimate == approx(50, abs=5)


def test_a_closed_sunday_is_no_return_to_the_old_level():
    days = np.arange(140)
    values = np.where(days < 120, 100, 300) + np.random.default_rng(0).normal(size=140)
    assert ahead_of(values * (days % 7 < 6), "D").unusual.empty


@pytest.mark.parametrize("peaks", [[50], [50, 102], [50, 103, 154]])
def test_a_yearly_peak_is_not_unusual_even_if_it_moves_by_a_week(peaks):
    values = np.random.default_rng(0).normal(100, 2, peaks[-1] + 20)
    values[peaks] *= 2
    assert ahead_of(values, "W").unusual.empty


def test_shocks_that_keep_coming_stay_within_the_range():
    values = np.random.default_rng(0).normal(100, 2, 96)
    values[[5, 14, 31, 40, 57, 70, 83, 87]] = 150
    ahead = ahead_of(values)
    assert ahead.unusual.empty
    assert ahead.future["high"].min() > 125


def test_rare_sales_are_not_unusual():
    assert ahead_of(np.isin(np.arange(60), [17, 44]) * 5.0).unusual.empty


def test_sound_series_are_seldom_marked():
    random = np.random.default_rng(0)
    sound = [sales(60, seed) for seed in range(30)]
    sound += [100 + random.normal(size=60).cumsum() for _ in range(30)]
    sound += [random.poisson(4, 60) for _ in range(30)]
    assert sum(len(ahead_of(values).unusual) > 0 for values in sound) <= 1


def test_places_count_from_the_start_of_a_long_history():
    values = np.random.default_rng(0).normal(100, 2, 3000)
    values[2900] = 1000
    assert list(ahead_of(values, "D").unusual) == [MONTHS[0] + pd.Timedelta(days=2900)]


@pytest.mark.parametrize("slope", [0, 6])
def test_a_series_that_is_exact_but_for_its_unusual_periods_still_has_a_range(slope):
    sales = 200.0 + slope * np.arange(12)
    sales[[3, 7]] -= 7
    ahead = forecast(pd.DataFrame({"Year": range(2010, 2022), "Sales": sales}), "Sales", periods=4)
    estimate, low, high = ahead.future.iloc[0]
    assert list(ahead.unusual) == [2013, 2017]
    assert estimate == pytest.approx(200 + 12 * slope, abs=0.1)
    # Two years in twelve missed by 7, which is far more than one in twenty.
    assert 4 < estimate - low < 14 and 4 < high - estimate < 14
    assert ahead.total.high - ahead.total.low > high - low
