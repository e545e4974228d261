import numpy as np
import pandas as pd
import pytest

from lr_core import DataError, read_table
from lr_core.table.steps import Edit, Join, NewColumn, prepare
from lr_core.table.table import as_table

NAN = np.nan
DAYS = pd.bdate_range("2019-01-01", "2023-12-31")
OIL = pd.DataFrame({"Date": DAYS, "Oil": np.random.default_rng(1).uniform(40, 90, len(DAYS))})


def joined(own, other, **choices):
    return prepare(as_table(pd.DataFrame(own)), [Join(pd.DataFrame(other), "k", **choices)])


@pytest.mark.parametrize("how", ["mean", "sum", "first", "last", "min", "max"])
@pytest.mark.parametrize(
    ("dated", "period"),
    [
        ("MS", "M"),
        ("ME", "M"),
        ("QS", "Q"),
        ("QE", "Q"),
        ("YE", "Y"),
        ("W-MON", "W"),
        ("W-FRI", "W"),
    ],
)
def test_daily_values_are_brought_to_the_first_tables_periods(dated, period, how):
    times = pd.date_range("2020-01-01", "2024-12-31", freq=dated).delete(2)[::-1]
    table = joined({"k": times}, OIL.sample(frac=1, random_state=1), other_on="Date", how=how)
    expected = OIL.groupby(OIL["Date"].dt.to_period(period))["Oil"].agg(how)
    np.testing.assert_allclose(table.frame["Oil"], expected.reindex(times.to_period(period)))


def parts_noted(own, dates, how="sum", values=1.5):
    notes = joined({"k": own}, {"k": pd.to_datetime(dates), "v": values}, how=how).notes
    return [note for note in notes if "only part" in note]


MONTHS = pd.date_range("2024-01-01", "2024-12-01", freq="MS")
WEEKS = pd.date_range("2024-01-01", periods=9, freq="W-MON")
HOLIDAYS = pd.to_datetime(["2024-01-01", "2024-01-15", "2024-02-19"])
QUARTER = pd.date_range("2024-01-01", "2024-03-31")


@pytest.mark.parametrize(
    ("own", "dates", "named"),
    [
        (MONTHS, QUARTER, None),
        (MONTHS, QUARTER[:-1], "Mar 2024"),
        (MONTHS, QUARTER[14:-9][::-1], "Jan 2024 and Mar 2024"),
        (MONTHS, QUARTER[9:20], "Jan 2024"),
        (MONTHS[1:], QUARTER[14:], None),
        (MONTHS, QUARTER[:-9].delete(range(20, 50)), "Mar 2024"),
        # 1 June and 31 August 2024 are Saturdays.
        (MONTHS, pd.bdate_range("2024-06-03", "2024-08-30"), None),
        (MONTHS, pd.bdate_range("2024-06-04", "2024-08-30"), "Jun 2024"),
        (MONTHS, pd.bdate_range("2024-01-01", "2024-02-29").difference(HOLIDAYS), None),
        (WEEKS, pd.bdate_range("2024-01-01", "2024-01-05"), None),
        (WEEKS, pd.bdate_range("2024-01-01", "2024-01-11"), "the week of 8 Jan 2024"),
        (MONTHS, pd.date_range("2024-01-07", "2024-04-28", freq="W"), None),
        (MONTHS, pd.date_range("2024-01-07", "2024-04-21", freq="W"), "Apr 2024"),
        ([2023, 2024], pd.date_range("2023-01-31", "2024-12-31", freq="ME"), None),
        ([2023, 2024], pd.date_range("2023-01-31", "2024-11-30", freq="ME"), "2024"),
        (QUARTER, pd.date_range("2024-01-01", "2024-01-03 11:00", freq="h"), "3 Jan 2024"),
        (QUARTER, MONTHS[:3], None),
        (MONTHS, ["2024-01-15", "2024-01-26", "2024-02-14", "2024-03-20"], None),
    ],
)
def test_a_note_names_the_periods_that_the_second_file_covers_in_part(own, dates, named):
    note = f"table covers only part of {named}, so the sum in “v” is of that part."
    assert parts_noted(own, dates) == ([note] if named else [])


def test_dates_with_no_values_cover_nothing():
    values = np.where(QUARTER < "2024-03-10", 1.5, NAN)
    assert "part of Mar 2024, so the mean" in parts_noted(MONTHS, QUARTER, "mean", values)[0]


def test_a_first_or_last_value_is_noted_only_at_the_end_that_changes_it():
    assert "part of Jan 2024, so" in parts_noted(MONTHS, QUARTER[14:-9], "first")[0]
    assert "part of Mar 2024, so" in parts_noted(MONTHS, QUARTER[14:-9], "last")[0]


def test_scattered_months_are_still_months():
    months = pd.date_range("2020-01-01", periods=16, freq="MS")[[0, 1, 4, 8, 10, 15]]
    table = joined({"k": months}, OIL, other_on="Date", how="mean")
    means = OIL.resample("MS", on="Date")["Oil"].mean()
    np.testing.assert_allclose(table.frame["Oil"], means[months])


def test_years_as_numbers_meet_dates():
    table = joined({"k": [2021, 2019, 2030]}, OIL, other_on="Date", how="mean")
    means = OIL.groupby(DAYS.year)["Oil"].mean()
    np.testing.assert_allclose(table.frame["Oil"], [means[2021], means[2019], NAN])
    assert table.notes[0] == "2 of 3 rows matched table, by calendar year, which gave “Oil”."


def test_each_day_gets_its_months_value_but_not_that_of_a_yearly_event():
    days = {"k": pd.to_datetime(["2021-01-05", "2021-03-31", "2021-12-25", None, "2021-03-02"])}
    months = {"k": pd.date_range("2021-01-01", periods=6, freq="MS"), "v": range(6)}
    np.testing.assert_array_equal(joined(days, months).frame["v"], [0, 2, NAN, NAN, 2])
    feasts = {"k": pd.to_datetime(["2020-12-25", "2021-12-25", "2022-12-25"]), "v": [1, 2, 3]}
    np.testing.assert_array_equal(joined(days, feasts).frame["v"], [NAN, NAN, 2, NAN, NAN])


@pytest.mark.parametrize(
    ("own", "other", "expected"),
    [
        ([" new  york", "LEEDS", "Hull", None], ["Leeds\xa0", "New York", None], [2, 1, NAN, NAN]),
        ([7, 0, 70, NAN], ["007", "70.0", "0"], [1, 3, 2, NAN]),
        (["7", "1.50", "x", "15"], [1.5, 7, 8], [2, 1, NAN, NAN]),
        ([3, 3, 1], [1.0, 2.0, 3.0], [3, 3, 1]),
    ],
)
def test_keys_match_as_people_type_them(own, other, expected):
    table = joined({"k": own}, {"k": other, "v": [1, 2, 3]})
    np.testing.assert_array_equal(table.frame["v"], expected)


def test_repeated_keys_need_how_and_text_is_kept_only_where_it_agrees():
    own, other = {"k": ["a", "b"]}, {"k": [*"aAbb"], "v": [1, 2, NAN, NAN], "t": [*"xxyz"]}
    with pytest.raises(DataError, match=r"2 rows for “a”.*how="):
        joined(own, other)
    frame = joined(own, other, how="sum").frame
    assert frame.astype(object).fillna("-").to_dict("list") == {
        "k": ["a", "b"],
        "v": [3, "-"],
        "t": ["x", "-"],
    }


def test_a_clashing_column_is_renamed_and_corrections_reach_the_right_cell():
    costs = read_table(b"Item,Price\nb,20\na,10\n", name="costs.csv")
    steps = [
        Join(costs, "Item"),
        NewColumn("Margin", "Price", "-", "Price from costs"),
        Edit(2, "Price from costs", 11),
        Edit(3, "Price", 30),
    ]
    table = prepare(read_table(b"Item,Price\na,15\nb,26\nc,9\n"), steps)
    np.testing.assert_array_equal(table.frame["Margin"], [4, 10, NAN])
    assert table.unread["Price from costs"].to_dict() == {4: "has no match in costs.csv"}


@pytest.mark.parametrize(
    ("other", "choices", "words"),
    [
        ({"k": ["z"], "v": [1]}, {}, "No value of “k”"),
        ({"k": ["a"]}, {}, "no column to add"),
        ({"j": ["a"], "v": [1]}, {}, "In table: There is no column called “k”"),
        ({"k": ["a"], "v": [1]}, {"how": "middle"}, "must be mean"),
        (OIL, {"other_on": "Date"}, "only dates or years"),
    ],
)
def test_what_cannot_be_joined_names_its_cause(other, choices, words):
    with pytest.raises(DataError, match=words):
        joined({"k": ["a", "b"]}, other, **choices)
