import pandas as pd
import pytest

from lr_core import DataError
from lr_core.analysis.exploring.opening import guess_x_and_y
from lr_core.table.roles import role_of
from lr_core.table.table import Table

COUNT = [1, 2, 3, 4, 5, 6]
A, B, C = [3.1, 1.2, 4.3, 1.5, 5.9, 2.6], [20, 71, 82, 18, 28, 45], [9, 4, 7, 1, 3, 3]
YEARS = list(range(2001, 2007))
DATES = pd.date_range("2024-01-01", periods=6)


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
        ({"TV": A, "Radio": C, "Sales": B}, ("TV", "Sales")),
    ],
)
def test_the_guess_of_x_and_y(columns, expected):
    assert guess_x_and_y(Table(pd.DataFrame(columns))) == expected


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        ("Year", YEARS, "time"),
        ("Column 1", YEARS, "time"),
        ("Week", COUNT, "time"),
        ("Time", A, "quantity"),
        ("YearsExperience", COUNT, "quantity"),
        ("Area", [1850, 2010, 1900, 1975, 2100, 1820], "quantity"),
        ("Name", list("abcdef"), "label"),
        ("Sex", list("mfmfmf"), "category"),
    ],
)
def test_roles(name, values, role):
    assert role_of(Table(pd.DataFrame({name: values})), name) == role


@pytest.mark.parametrize(
    ("columns", "cause"),
    [({"a": list("abc"), "b": list("def")}, "No column holds numbers"), ({"a": A}, "Only “a”")],
)
def test_a_table_without_a_pair_is_refused(columns, cause):
    with pytest.raises(DataError, match=cause):
        guess_x_and_y(Table(pd.DataFrame(columns)))
