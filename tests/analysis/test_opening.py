from contextlib import suppress
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from lr_core import DataError, fit, guess_x_and_y, read_table
from lr_core.table.table import Table

COUNT = [1, 2, 3, 4, 5, 6]
A, B, C = [3.1, 1.2, 4.3, 1.5, 5.9, 2.6], [20, 71, 82, 18, 28, 45], [9, 4, 7, 1, 3, 3]
YEARS = list(range(2001, 2007))
DATES = pd.date_range("2024-01-01", periods=6)


def noise(seed, rows=120):
    return np.random.default_rng(seed).normal(size=rows)


def houses(rows=120):
    area = 120 + 30 * noise(1, rows)
    price = 2000 * area + 30_000 * noise(2, rows) + 100_000
    return pd.DataFrame(
        {"Frontage": 20 + noise(3, rows), "Price": price, "Area": area, "Porch": noise(4, rows)}
    )


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Hours": A, "Marks": B}, ("Hours", "Marks")),
        ({"Hours": COUNT, "Marks": B}, ("Hours", "Marks")),
        ({"Dose": COUNT, "Age": A, "Response": B}, ("Dose", "Response")),
        ({"Depth (m)": COUNT, "Salt": A, "Oxygen": B}, ("Depth (m)", "Oxygen")),
        ({"No.": COUNT, "Hours": A, "Marks": B}, ("Hours", "Marks")),
        ({"Pupil": COUNT, "Hours": A, "Marks": B}, ("Hours", "Marks")),
        ({"Hours": A, "Marks": B, "StudentID": [907, 113, 562, 48, 77, 301]}, ("Hours", "Marks")),
        ({"Zip code": [10001, 94103] * 3, "Size": A, "Rent": B}, ("Size", "Rent")),
        ({"No of rooms": COUNT, "Rent": B}, ("No of rooms", "Rent")),
        ({"Year": YEARS, "Price": A}, ("Year", "Price")),
        ({"id": COUNT, "Year": YEARS, "Price": A}, ("Year", "Price")),
        ({"Date": DATES, "Price": A, "Volume": B}, ("Date", "Price")),
        ({"Price": A, "Date": DATES}, ("Date", "Price")),
        ({"Batch": [7] * 6, "Hours": A, "Marks": B}, ("Hours", "Marks")),
        ({"id": COUNT, "Marks": B}, ("id", "Marks")),
        ({"Class": list("ababab"), "Marks": B}, ("Class", "Marks")),
        (
            {"Year": [2001] * 3 + [2002] * 3, "mm": [10, 11, 12, 1, 2, 3], "Rain": A},
            ("Year", "Rain"),
        ),
        ({"Date": DATES, "RECORD": range(501, 507), "Volts": A}, ("Date", "Volts")),
        ({"Marks": B, "Hours": A}, ("Hours", "Marks")),
        ({"Time": A, "Distance": B}, ("Time", "Distance")),
        ({"Price": A, "Quantity": B}, ("Price", "Quantity")),
        ({"Date": DATES, "Preis": A, "Umsatz": B, "Werbung": C}, ("Date", "Umsatz")),
        ({"TV": A, "Radio": C, "Sales": B}, ("TV", "Sales")),
    ],
)
def test_the_guess_of_x_and_y(columns, expected):
    assert guess_x_and_y(Table(pd.DataFrame(columns))) == expected


@pytest.mark.parametrize(
    ("columns", "cause"),
    [({"a": list("abc"), "b": list("def")}, "No column holds numbers"), ({"a": A}, "Only “a”")],
)
def test_a_table_without_a_pair_is_refused(columns, cause):
    with pytest.raises(DataError, match=cause):
        guess_x_and_y(Table(pd.DataFrame(columns)))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Latitude", 42 + noise(5)),
        ("Month sold", np.random.default_rng(5).integers(1, 13, 120)),
        ("Year built", np.random.default_rng(5).integers(1900, 2020, 120)),
        ("Unnamed: 0", np.tile(range(40), 3)),
        ("Store", np.tile(range(1, 41), 3)),
        ("Outcome", noise(5) > 0),
    ],
)
def test_a_column_that_measures_nothing_is_not_y(name, values):
    frame = pd.DataFrame({"a": noise(1), "b": noise(1) + noise(2), name: values * 1})
    assert guess_x_and_y(frame) == ("a", "b")


def test_an_outcome_is_found_by_its_name_and_x_by_what_it_explains():
    assert guess_x_and_y(houses()) == ("Area", "Price")


def test_x_does_not_restate_y():
    frame = houses().assign(v=lambda f: np.log(f.Price), w=lambda f: f.Price * 0.85)
    assert guess_x_and_y(frame) == ("Area", "Price")


def test_a_date_is_x_only_in_a_series():
    days = pd.date_range("2024-01-01", periods=120)
    assert guess_x_and_y(houses().assign(Date=days)) == ("Date", "Price")
    assert guess_x_and_y(houses().assign(Date=days[np.argsort(noise(6))])) == ("Area", "Price")


def test_a_choice_is_kept():
    assert guess_x_and_y(houses(), y="Area") == ("Price", "Area")
    assert guess_x_and_y(houses(), x=["Porch"]) == ("Porch", "Price")
    assert guess_x_and_y(houses(), x=["Price", "Porch", "Frontage"]) == ("Price", "Area")
    with pytest.raises(DataError, match="no column called “Cost”"):
        guess_x_and_y(houses(), y="Cost")


def test_an_outcome_is_found_in_the_middle_of_a_wide_table():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 300))).add_prefix("v")
    frame.insert(150, "Yield", frame.v3 + noise(1, 60) / 2)
    assert guess_x_and_y(frame) == ("v3", "Yield")


def test_a_long_table_is_judged_on_the_rows_that_have_a_y():
    frame = houses(50_000)
    frame.loc[100:, "Price"] = np.nan
    assert guess_x_and_y(frame, y="Price") == ("Area", "Price")


def test_a_column_with_an_open_question_is_passed_over():
    table = read_table(b"Date,Hours,Marks\n01/02/2024,1.5,20\n03/04/2024,2.5,35\n02/07/2024,4,41\n")
    assert "Date" in table.questions
    assert guess_x_and_y(table) == ("Hours", "Marks")


def fits(frame, x, y):
    with suppress(DataError):
        return bool(fit(frame, y=y, x=x))
    return False


@pytest.mark.parametrize("seed", range(60))
def test_the_guess_can_be_fitted_if_any_pair_can(seed):
    random = np.random.default_rng(seed)
    kinds = [A, B, COUNT, YEARS, DATES, [7] * 6, [0, 1] * 3, list("aabbcc"), list("abcdea")]
    names = random.permutation(["Price", "id", "Year", "Lat", "Dose", "v"])[: random.integers(2, 6)]
    frame = pd.DataFrame({str(name): kinds[random.integers(len(kinds))] for name in names})
    frame = frame.mask(random.random(frame.shape) < 0.45)
    if any(fits(frame, x, y) for x, y in permutations(frame.columns, 2)):
        assert fits(frame, *guess_x_and_y(frame))


def test_a_second_reading_of_y_is_not_x():
    frame = houses().assign(Asked=lambda f: f.Price + 15_000 * noise(7))
    assert guess_x_and_y(frame) == ("Area", "Price")
