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
