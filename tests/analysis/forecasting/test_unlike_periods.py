"""Periods that are short, patchy, long or closed."""

import numpy as np
import pandas as pd
import pytest

from lr_core.analysis.forecasting.history import history_of
from lr_core.analysis.forecasting.incomplete import unfinished_rows
from lr_core.table.steps import KeepCategories, Summarise, prepare
from lr_core.table.table import as_table

DAYS = pd.date_range("2022-01-01", "2024-12-31")
MONTH_LENGTHS = pd.date_range("2022-01-01", periods=36, freq="MS").days_in_month.to_numpy()


def history(dates, period=None, sales=1.0):
    table = as_table(pd.DataFrame({"Date": dates, "Sales": sales}))
    steps = [Summarise("Date", "sum", period)] if period else []
    return history_of(prepare(table, steps), "Sales", "Date", None, None)


@pytest.mark.parametrize("period", [None, "day"])
@pytest.mark.parametrize(("until", "days"), [("10:00", 59), ("15:00", 59), ("18:00", 60)])
def test_a_day_exported_before_closing_time_is_left_out(period, until, days):
    rng = np.random.default_rng(0)
    seconds = rng.integers(0, 60, 12_000) * 86400 + rng.integers(9 * 3600, 18 * 3600, 12_000)
    times = pd.Timestamp("2024-01-01") + pd.to_timedelta(np.sort(seconds), "s")
    assert len(history(times[times < f"2024-02-29 {until}"], period).values) == days


@pytest.mark.parametrize("period", ["week", "month"])
@pytest.mark.parametrize("blank", [True, False])
def test_a_period_that_lacks_most_of_its_days_is_missing(period, blank):
    gap = (DAYS >= "2024-11-06") & (DAYS <= "2024-11-28")
    made = history(DAYS, period, np.where(gap, np.nan, 1)) if blank else history(DAYS[~gap], period)
    assert np.nanmin(made.values) == {"week": 7, "month": 28}[period]


def test_a_holiday_that_comes_every_year_is_kept():
    made = history(DAYS[(DAYS.month != 8) | (DAYS.day > 20)], "month")
    assert made.values[7::12].tolist() == [11, 11, 11]


def test_months_of_four_and_five_weeks_are_made_alike():
    made = history(pd.date_range("2022-01-03", "2024-12-31", freq="7D"), "month", 7.0)
    assert made.values == pytest.approx(MONTH_LENGTHS)


@pytest.mark.parametrize(("period", "zeros"), [("month", 4), (None, 59 + 59)])
def test_a_shop_that_shuts_every_winter_sells_nothing_then(period, zeros):
    assert (history(DAYS[DAYS.month > 2], period).values == 0).sum() == zeros


def test_one_gap_is_a_closure_only_between_two_whole_seasons():
    seasons = DAYS[(DAYS.month > 2) & (DAYS.year > 2022)]
    assert history(seasons, "month").values[10:12].tolist() == [0, 0]
    assert np.isnan(history(seasons[31:], "month").values[9:11]).all()


def test_gaps_that_meet_by_chance_stay_missing():
    days = DAYS[:730][np.random.default_rng(0).random(730) > 0.2]
    assert not (history(days).values == 0).any()


def test_a_closed_last_day_does_not_cost_the_month():
    assert history(DAYS[(DAYS.month != 12) | (DAYS.day != 31)], "month").values[35] == 30
    once = history(DAYS[:-1], "month")
    assert once.values[35] == pytest.approx(31)
    assert "scaled up" in once.notes[0]


def shops(days_of_b):
    rows = [pd.DataFrame({"Date": DAYS[:-15], "Shop": "A"}), pd.DataFrame({"Date": days_of_b})]
    table = as_table(pd.concat(rows, ignore_index=True).fillna({"Shop": "B"}).assign(Sales=2.5))
    return prepare(table, [Summarise("Date", "sum", "month", per="Shop")])


def test_the_unfinished_period_has_a_row_for_each_group():
    assert unfinished_rows(shops(DAYS[:-15]), "Sales") == ([71, 72], "month")


def test_one_groups_patchy_month_is_missing_for_that_group_alone():
    table = shops(DAYS[:-15].delete(range(62, 85)))
    for shop, missing in (("A", []), ("B", [2])):
        own = prepare(table, [KeepCategories("Shop", (shop,))])
        values = history_of(own, "Sales", "Date", None, None).values
        assert np.flatnonzero(np.isnan(values)).tolist() == missing
