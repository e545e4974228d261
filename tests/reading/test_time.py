"""Coded periods, dates in parts, damaged dates, and times of day."""

from datetime import date, datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from lr_core.errors import DataError
from lr_core.reading import read_table
from lr_core.reading.columns import month_names
from lr_core.reading.columns.cell_patterns import Shapes
from lr_core.reading.columns.dates import read_date
from lr_core.reading.columns.times import read_duration, read_times

WEEKS = [(2023, 50), (2023, 51), (2023, 52), (2024, 1), (2024, 2), (2024, 3)]
MONDAYS = [pd.Timestamp(date.fromisocalendar(year, week, 1)) for year, week in WEEKS]
QUARTERS = pd.date_range("2022-07", periods=7, freq="QS")


def read_frame(**columns):
    return read_table(pd.DataFrame(columns).to_csv(index=False).encode())


@pytest.mark.parametrize("name", ["Week", "v"])
@pytest.mark.parametrize(
    "spelling",
    [
        *("{y}-W{n:02}", "{y}W{n}", "W{n:02} {y}", "KW {n}/{y}", "Semaine {n} {y}", "S{n} {y}"),
        *("{y}-{n:02}", "{y}{n:02}", "{y}.{n:02}", "{n}/{y}", "{y} wk {n}", "{y}年第{n}周"),
    ],
)
def test_weeks_in_their_codes(column, name, spelling):
    cells = [spelling.format(y=year, n=week) for year, week in WEEKS]
    assert column(cells, name=name).column(name).tolist() == MONDAYS


@pytest.mark.parametrize("name", ["Quarter", "v"])
@pytest.mark.parametrize(
    "spelling",
    [
        "{y}{n}",
        "{y}.{n}",
        "{y}Q{n}",
        "T{n} {y}",
        "{y}-{n}",
        "{y}0{n}",
        "{n}. Quartal {y}",
        "{y} Q{n} p",
    ],
)
def test_quarters_in_their_codes(column, name, spelling):
    cells = [spelling.format(y=day.year, n=day.quarter) for day in QUARTERS]
    assert column(cells, name=name).column(name).tolist() == list(QUARTERS)


def test_the_header_tells_weeks_from_months(column):
    cells = ["2024-01", "2024-02", "2024-03"]
    assert column(cells, name="Woche").column("Woche").dt.day.tolist() == [1, 8, 15]
    assert column(cells).column("v").dt.month.tolist() == [1, 2, 3]


def test_a_month_that_lost_its_zero_is_october(column):
    months = column([1871.08, 1871.09, 1871.1, 1871.11, 1871.12, 1872.01]).column("v")
    assert months.tolist() == list(pd.date_range("1871-08", periods=6, freq="MS"))


def test_figures_that_might_be_dates_stay_and_are_asked_about(column):
    cells = [202401, 202402, 202403]
    table = column(cells)
    assert table.column("v").tolist() == cells
    assert [doubt.option for doubt in table.doubts] == ["types"]
    assert not column(cells, types={"v": "number"}).doubts
    assert column(cells, types={"v": "date"}).kind("v") == "date"


@pytest.mark.parametrize(
    "cells", [[2000.25, 2000.5, 2000.75, 2001.0], [200101, 200201, 200301, 200401, 200501]]
)
def test_other_figures_stay_numbers(column, cells):
    assert column(cells).column("v").tolist() == cells


@pytest.mark.parametrize("cell", ["2024-03-01 (est.)", "Mar 2024*", "2024M03 [2]", "1 Mar 2024 p"])
def test_a_remark_after_a_date_is_passed_over(column, cell):
    table = column([cell, cell])
    assert table.column("v").iloc[0] == pd.Timestamp("2024-03-01")
    assert "remarks" in table.notes[0]


@pytest.mark.parametrize(
    ("cells", "months"),
    [
        (["rujan 2023", "listopad 2023", "studeni 2023"], [9, 10, 11]),
        (["październik 2023", "listopad 2023", "grudzień 2023"], [10, 11, 12]),
        (["Mrz 23", "Apr 23", "Mai 23"], [3, 4, 5]),
        (["Maerz 23", "Mai 23", "Juni 23"], [3, 5, 6]),
        (["KASIM 2023", "ARALIK 2023", "OCAK 2024"], [11, 12, 1]),
        (["5 января 2024 г.", "7 марта 2024 г."], [1, 3]),
        (["जनवरी 2024", "मार्च 2024"], [1, 3]),
    ],
)
def test_one_language_explains_the_months(column, cells, months):
    assert column(cells, name="Date").column("Date").dt.month.tolist() == months


@pytest.mark.parametrize(
    "cells", [["Set-1", "Set-2"], ["Lot 12", "Lot 13"], ["Set 2023", "Set 2024"], ["Week 10"] * 2]
)
def test_labels_are_no_dates_and_load_no_language(column, monkeypatch, cells):
    monkeypatch.setattr(month_names, "_languages", None)
    assert column(cells, name="Sales 2023").column("Sales 2023").tolist() == cells


def test_a_month_on_which_languages_disagree_stays_text(column):
    assert column(["listopad 2022", "listopad 2023"], name="Date").kind("Date") == "text"


def test_day_numbers_among_dates(column):
    table = column(["03/10/2024", "45362", "03/14/2024", "45366", "99999"])
    assert table.column("v").dt.day.tolist()[:4] == [10, 11, 14, 15]
    assert list(table.unread["v"].index) == [6]


@pytest.mark.parametrize("early", ["%m/%d/%Y", "%Y-%d-%m"])
def test_half_swapped_dates_are_mended(column, early):
    days = pd.date_range("2024-03-08", "2024-03-17")
    cells = [day.strftime(early if day.day <= 12 else "%d/%m/%Y") for day in days]
    assert column(cells).column("v").tolist() == list(days)
    assert column(cells, date_order="dmy").column("v").iloc[0] == pd.Timestamp("2024-08-03")


def test_too_few_half_swapped_dates_are_asked_about(column):
    table = column(["03/11/2024", "03/12/2024", "13/03/2024", "14/03/2024"])
    assert [answer.value for answer in table.questions["v"].answers] == ["dmy", "swapped"]


def test_dates_in_no_order_are_left_alone():
    random = np.random.default_rng(0)
    for size in random.integers(4, 15, 150):
        days = pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 366, size), "D")
        assert read_frame(d=days, v=np.arange(size)).frame["d"].tolist() == list(days)


def test_dates_are_made_from_their_parts():
    years, weeks = zip(*WEEKS, strict=True)
    assert read_frame(Jahr=years, KW=weeks).column("Date").tolist() == MONDAYS
    for quarters in (QUARTERS.quarter, [f"Q{quarter}" for quarter in QUARTERS.quarter]):
        table = read_frame(Year=QUARTERS.year, Quarter=quarters, v=range(7))
        assert table.column("Date").tolist() == list(QUARTERS)
    days = pd.date_range("2024-12-29", periods=6)
    assert read_frame(YEAR=days.year, DOY=days.day_of_year).column("Date").tolist() == list(days)
    table = read_frame(Rok=[2023] * 3, Miesiąc=["październik", "listopad", "grudzień"], v=[5, 3, 4])
    assert table.column("Date").dt.month.tolist() == [10, 11, 12]


@pytest.mark.parametrize("first", [0, 1])
def test_hours_join_their_date(first):
    hours = pd.date_range("2024-02-28", periods=72, freq="h")
    joined = read_frame(Date=hours.date, Hour=hours.hour + first)
    parts = read_frame(YEAR=hours.year, MO=hours.month, DY=hours.day, HR=hours.hour + first)
    for table in (joined, parts):
        assert table.column("Date and time").tolist() == list(hours)


def test_measurements_make_no_date():
    study = read_frame(Date=pd.date_range("2024-03-01", periods=4), Hour=[2, 5, 14, 3])
    trial = read_frame(Year=[2020] * 4 + [2021] * 4, Week=[1, 2, 3, 4] * 2, v=range(8))
    assert list(study.frame) == ["Date", "Hour"]
    assert list(trial.frame) == ["Year", "Week", "v"]


@pytest.mark.parametrize(
    ("name", "cells", "values", "unit"),
    [
        ("v", ["9:15 PM", "10 pm", "12:30 p.m."], [21.25, 22, 12.5], "hours"),
        ("v", ["0:30:00", "25:00:00"], [0.5, 25], "hours"),
        ("v", ["0:00:05", "0:00:07.5"], [5, 7.5], "seconds"),
        ("v", ["1h 30m", "45m", "2h"], [1.5, 0.75, 2], "hours"),
        ("v", ["4:31.5", "1:03.0", "58.5"], [4.525, 1.05, 0.975], "minutes"),
        ("v", ["58:30", "1:02:15"], [58.5, 62.25], "minutes"),
        ("v", ["9:15", "10:15:36"], [9.25, 10.26], "hours"),
        ("Pace", ["5:30", "5:15"], [5.5, 5.25], "minutes"),
        ("Uhrzeit", ["9:00", "9:15"], [9, 9.25], "hours"),
        ("Time", ["9:00", "9:15"], [9, 9.25], None),
        ("Time", ["23:00", "23:30", "0:00", "0:30"], [23, 23.5, 24, 24.5], "hours"),
        ("Time", ["0:30", "0:00", "23:30", "23:00"], [24.5, 24, 23.5, 23], "hours"),
    ],
)
def test_times_are_numbers(column, name, cells, values, unit):
    table = column(cells, name=name)
    assert table.column(name).tolist() == pytest.approx(values)
    assert table.units.get(name) == unit


def test_ratios_stay_text(column):
    cells = ["1:10", "1:20", "1:40"]
    assert column(cells).column("v").tolist() == cells


def test_times_that_may_pass_midnight_are_asked_about(column):
    cells = ["18:00", "22:00", "2:00"]
    assert "Time" in column(cells, name="Time").questions
    assert column(cells, name="Time", types={"Time": "number"}).column("Time").iloc[2] == 2
    moments = column(cells, name="Time", types={"Time": "date"}).column("Time")
    assert moments.diff().iloc[2] == pd.Timedelta(hours=4)


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("04/03/2024", "dmy"),
        ("3/4/24", "mdy"),
        ("2024-03-04", "mdy"),
        ("20240304", "dmy"),
        (" 4 März 2024", None),
        ("2024-W10", None),
    ],
)
def test_a_typed_date_is_read_as_a_file_s_is(text, order):
    assert read_date(text, order) == datetime(2024, 3, 4)


@pytest.mark.parametrize(
    "text", ["04/03/2024", "", "soon", "2024-02-30", "Mar 10", "12", "2024-77"]
)
def test_a_typed_date_in_doubt_is_refused(text):
    with pytest.raises(DataError, match="Write it like"):
        read_date(text, None)


def test_a_typed_duration_is_in_the_unit_of_its_column():
    assert read_duration("1h 30m", "minutes") == 90
    assert read_duration("4:30", "minutes") == read_duration("4:30", "hours") == 4.5
    assert read_duration("4.5", "hours") is read_duration("4:75", "hours") is None


def test_one_written_date_among_day_numbers(column):
    table = column([*range(45352, 45369), "18/03/2024"], name="Date")
    assert table.column("Date").dt.day.tolist() == list(range(1, 19))


def test_a_year_and_one_figure_may_be_months_or_quarters(column):
    answers = column([20241, 20242, 20243], types={"v": "date"}).questions["v"].answers
    assert [answer.value for answer in answers] == ["ym", "yq"]


def test_a_week_53_that_iso_lacks_makes_us_weeks(column):
    years, weeks = [2022, 2022, 2023, 2023, 2023, 2024, 2024], [52, 53, 1, 2, 53, 1, 2]
    starts = "2022-12-18 2022-12-25 2023-01-01 2023-01-08 2023-12-31 2024-01-01 2024-01-07"
    coded = column([f"{y} W{n}" for y, n in zip(years, weeks, strict=True)], name="Date")
    for table in (coded, read_frame(Year=years, Week=weeks)):
        assert table.column("Date").dt.strftime("%Y-%m-%d").tolist() == starts.split()
        assert any("as in the US" in note for note in table.notes)


def test_a_week_53_that_iso_has_stays_iso(column):
    table = column(["2020-W53", "2021-W01"])
    assert table.column("v").dt.strftime("%Y-%m-%d").tolist() == ["2020-12-28", "2021-01-04"]


def test_names_joined_to_a_year_load_no_language(read, monkeypatch):
    monkeypatch.setattr(month_names, "_languages", None)
    names = ["Oak2004", "Elm2004", "Ash2000", "Fir2000"]
    assert read_frame(tree=names, v=range(4)).column("tree").tolist() == names
    assert list(read(",".join(names), "1,2,3,4", "5,6,7,9").frame) == names


def test_cells_with_different_units_of_time_are_durations():
    def times(*cells):
        return read_times(Shapes(pa.chunked_array([cells])), "v", None)

    durations = times("6 min", "30 min", "1 h", "1.5 h")
    assert (durations.values.tolist(), durations.unit) == ([0.1, 0.5, 1, 1.5], "hours")
    assert times("5 min", "10 min") is times("1D", "3M") is times("5 min", "1 h", "2 kg") is None
