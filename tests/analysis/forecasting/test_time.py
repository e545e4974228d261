from datetime import date

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lr_core import DataError
from lr_core.analysis.forecasting import MOST_AHEAD, forecast


def notes_on_rows(ahead):
    return tuple(note for note in ahead.notes if "too short to show a pattern" not in note)


def over(times, name="When", **choices):
    frame = pd.DataFrame({name: times, "Value": 10.0 + np.arange(len(times))})
    return forecast(frame, "Value", name, **choices)


def dates(step, count=40, start="2020-01-01", **more):
    return pd.date_range(start, periods=count, freq=step, **more)


@pytest.mark.parametrize("zone", [None, "Europe/Berlin"])
@pytest.mark.parametrize(
    ("step", "name"),
    [
        ("YS", "year"),
        ("YE", "year"),
        ("QE", "quarter"),
        ("QS-FEB", "quarter"),
        ("MS", "month"),
        ("ME", "month"),
        ("W-FRI", "week"),
        ("4W", "4-week period"),
        ("D", "day"),
        ("B", "working day"),
        ("h", "hour"),
        ("15min", "15-minute period"),
    ],
)
def test_the_step_is_found_and_the_dates_go_on_as_they_came(step, name, zone):
    times = dates(step, 50, "2020-03-28", tz=zone)  # the clocks change on the 29th
    ahead = over(times[:40], periods=10)
    assert (ahead.step_name, notes_on_rows(ahead)) == (name, ())
    assert ahead.history.index.append(ahead.periods).tolist() == times.tolist()


@pytest.mark.parametrize(
    ("times", "following"),
    [
        (dates("MS", 12) + pd.Timedelta(days=14), "2021-01-15"),
        (dates("BME", 12), "2021-01-31"),
        (dates("MS", 3, "2021-02-01"), "2021-05-01"),
        (pd.period_range("2020-01", periods=12, freq="M"), "2021-01-01"),
        (dates("MS", 12).date, "2021-01-01"),
        (dates("MS", 12).strftime("%Y-%m"), "2021-01-01"),
    ],
    ids=["mid", "last working day", "three", "Period", "date", "text"],
)
def test_months_are_months_however_they_are_dated(times, following):
    ahead = over(times, periods=1)
    assert (ahead.step_name, ahead.periods[0]) == ("month", pd.Timestamp(following))


@pytest.mark.parametrize(
    ("times", "name", "following"),
    [
        (np.arange(2001, 2011), "year", 2011),
        ([2001, 2003, 2004, 2008, 2010], "year", 2011),
        (np.arange(1900, 2000, 10), "10-year period", 2000),
        (np.round(2001 + np.arange(30) / 12, 2), "month", 2003.5),
        (2001 + np.arange(10) / 4, "quarter", 2003.5),
        (np.arange(1, 11), "period", 11),
        (np.arange(12) / 10, "period", 1.2),
        (pd.array([5, 10, None, 20, 25], dtype="Int64"), "period", 30),
    ],
)
def test_numbers_serve_as_time(times, name, following):
    ahead = over(times, periods=1)
    assert (ahead.step_name, ahead.periods[0]) == (name, following)


def test_years_run_past_2262():
    assert over(dates("YS", 40, "2220").as_unit("ns"), periods=20).periods[-1].year == 2279


def test_holidays_are_gaps_among_working_days_and_weekends_are_not():
    ahead = over(dates("B", 60).delete([7, 30]))
    assert (ahead.step_name, ahead.empty_periods) == ("working day", 2)


def test_a_six_day_week_has_no_sundays_ahead():
    days = dates("D", 70)
    assert set(over(days[days.day_of_week < 6]).periods.day_of_week) == set(range(6))


@pytest.mark.parametrize(
    ("times", "following"),
    [
        (dates("h", 73, "2024-03-01"), "2024-03-04 01:00"),
        (dates("D", 11, "2024-03-04").delete(4), "2024-03-15"),
        (dates("D", 18, "2024-03-04").delete([4, 11]), "2024-03-22"),
        (dates("h", 30, "2024-03-04").delete([6, 7, 8, 9]), "2024-03-05 06:00"),
    ],
    ids=["ends at midnight", "one Friday", "two Fridays", "one morning"],
)
def test_a_few_missing_rows_close_no_day_or_hour(times, following):
    assert over(times, periods=1).periods[0] == pd.Timestamp(following)


def test_opening_hours_go_on_as_opening_hours():
    hours = dates("bh", 120)
    assert over(hours[:100], periods=20).periods.tolist() == hours[100:].tolist()


def test_a_logger_a_few_seconds_off_is_still_hourly():
    seconds = np.random.default_rng(0).integers(-20, 20, 60)
    ahead = over(dates("h", 60) + pd.to_timedelta(seconds, "s"))
    assert (ahead.history.index.tolist(), notes_on_rows(ahead)) == (dates("h", 60).tolist(), ())


@pytest.mark.parametrize(("rows", "name"), [(3000, "day"), (200, "week"), (60, "month")])
def test_irregular_times_get_a_step_that_they_fill(rows, name):
    seconds = np.random.default_rng(0).integers(0, 800 * 86_400, rows)
    times = pd.Timestamp("2020") + pd.to_timedelta(seconds, "s")
    assert over(times, repeats="mean").step_name == name


@pytest.mark.parametrize(
    ("times", "until", "periods"),
    [
        (dates("ME", 12), "2021-06", 6),
        (dates("ME", 12), date(2021, 6, 1), 6),
        (dates("MS", 12), 2021, 12),
        (dates("h", 48), date(2020, 1, 3), 24),
        (dates("h", 48, tz="Asia/Tokyo"), "2020-01-03 05:00", 6),
        (dates("W-MON", 4), "2020-02-16", 2),
        (dates("B", 13), "2020-01-26", 5),
        (np.arange(2001, 2011), date(2018, 3, 1), 8),
        (2001 + np.arange(24) / 12, "2003-03", 3),
    ],
)
def test_an_end_date_sets_the_periods_ahead(times, until, periods):
    assert len(over(times, until=until).future) == periods


def test_the_time_column_is_found():
    frame = pd.DataFrame({"Shop": "A", "Sales": [4.0, 6, 5, 7], "Date": dates("MS", 4)})
    assert forecast(frame, "Sales").time == "Date"
    assert forecast(frame.assign(Date=frame["Date"].dt.to_period("M")), "Sales").time == "Date"


def test_without_a_time_column_row_order_is_offered():
    frame = pd.DataFrame({"Size": [7.0, 3, 9, 4], "Sales": [2.0, 4, 6, 8]})
    with pytest.raises(DataError, match="order of the rows"):
        forecast(frame, "Sales")
    ahead = forecast(frame, "Sales", periods=2, row_order=True)
    assert ahead.future["estimate"].to_dict() == approx({5: 10, 6: 12})


@pytest.mark.parametrize(
    ("times", "choices", "cause"),
    [
        (dates("D"), {"periods": 0}, "whole number"),
        (dates("D"), {"periods": 2.5}, "whole number"),
        (dates("D"), {"periods": MOST_AHEAD + 1}, "at most 10,000 days"),
        (dates("h"), {"until": "9000"}, "at most"),
        (dates("YS"), {"periods": 9000}, "year 9999"),
        (dates("D"), {"until": "2020-01-05"}, "already runs to 9 Feb 2020"),
        (dates("D"), {"until": "03/04/2021"}, "not a date"),
        (dates("D"), {"until": "2021", "periods": 3}, "not both"),
        (np.arange(9), {"until": date(2020, 1, 1)}, "holds numbers"),
        (dates("D"), {"level": 95}, "between 0 and 1"),
        (dates("D"), {"method": "magic"}, "method must be"),
        (dates("D"), {"repeats": "max"}, "repeats must be"),
        (dates("D", 2), {}, "3 different times"),
        ([2001] * 5, {}, "same in every row"),
        (list("abcd"), {}, "holds text"),
        (dates("MS", 24).strftime("%Y%m").astype(int), {}, "may be dates"),
        (dates("h").append(pd.DatetimeIndex(["9020-01-01"])), {}, "mistyped"),
    ],
)
def test_a_bad_request_names_its_cause(times, choices, cause):
    with pytest.raises(DataError, match=cause):
        over(times, **choices)
