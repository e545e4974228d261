import pandas as pd
import pytest

from lr_core.errors import DataError
from lr_core.reading import read_table


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["1.5e3", "+2", ".5", "3."], [1500, 2, 0.5, 3], None),
        (["1,234.5", "12,345,678", "9"], [1234.5, 12345678, 9], None),
        (["1.234,5", "2.000", "0,25"], [1234.5, 2000, 0.25], None),
        (["1\u00a0234,5", "2 000", "3\u202f100"], [1234.5, 2000, 3100], None),
        (["1'234.5", "12,34,567"], [1234.5, 1234567], None),
        (["0,125", "1,250"], [0.125, 1.25], None),
        (["−3.5", "–2", "4-"], [-3.5, -2, -4], None),
        (["１２．５", "3"], [12.5, 3], None),
        (["$1,200", "-$5.50", "$-3", "90104"], [1200, -5.5, -3, 90104], "$"),
        (["1.234,50 €", "12,- €"], [1234.5, 12], "€"),
        (["USD 5", "USD 7.5"], [5, 7.5], "USD"),
        ([" $(4,533.75)", " $-   ", "($2.00)"], [-4533.75, 0, -2], "$"),
        (["(1,200)", "-", "300"], [-1200, 0, 300], None),
        (["45%", "-5.5 %"], [45, -5.5], "%"),
        (["5 kg", "7.5kg", "8 Kg"], [5, 7.5, 8], "kg"),
        (["1 year", "2 years", "3 years"], [1, 2, 3], "years"),
        (["50 m2", "75 m2"], [50, 75], "m2"),
        (["300 K", "310 K"], [300, 310], "K"),
        (["300 K", "305 K", "310"], [300, 305, 310], "K"),
        (["12m", "15m"], [12, 15], "m"),
        (["1.08M", "903.42K", "950"], [1_080_000, 903_420, 950], None),
        (["79.3K", "1.5K"], [79_300, 1500], None),
        (["1.2 K", "950"], [1200, 950], None),
        (["$3m", "$1.5bn"], [3e6, 1.5e9], "$"),
        (["7.9 p", "8.1", "8.3 bd", "8.4*", "8.5 [e]"], [7.9, 8.1, 8.3, 8.4, 8.5], None),
        (["1.2m", "900k", "15m"], [1_200_000, 900_000, 15_000_000], None),
        (["0.45", "0.5", "55%"], [45, 50, 55], "%"),
        (["0.5", "1.2%", "0.8%"], [0.5, 1.2, 0.8], "%"),
        (["07", "08", "11"], [7, 8, 11], None),
        (["26000000000000000", "31500000000000000"], [2.6e16, 3.15e16], None),
    ],
)
def test_numbers_are_read_as_people_write_them(column, contents, cells, values, unit):
    table = column(cells)
    assert contents(table)["v"] == values
    assert table.units.get("v") == unit
    assert not table.questions


def test_kelvin_is_no_thousand_under_a_header_that_says_temperature(column):
    assert column(["300K", "310K"], name="Temp").frame["Temp"].tolist() == [300, 310]


@pytest.mark.parametrize(
    ("odd", "reason"),
    [
        (".", "is marked missing (“.”)"),
        ("-", "is marked missing (“-”)"),
        ("NA", "is marked missing (“NA”)"),
        ("NaN", "is marked missing (“NaN”)"),
        (": c", "is marked missing (“: c”)"),
        ("abs", "is text (“abs”)"),
        ("12 months", "is text (“12 months”)"),
        ("<0.05", "is a limit, not a value (“<0.05”)"),
        ("#DIV/0!", "is a spreadsheet error (“#DIV/0!”)"),
        ("inf", "is infinite (“inf”)"),
        ("1e999", "is too large (“1e999”)"),
        ("2,5", "has another decimal mark (“2,5”)"),
    ],
)
def test_an_odd_cell_has_its_reason(column, contents, odd, reason):
    table = column(["1.5", odd, "3.5", "", "4.5"])
    assert contents(table)["v"] == [1.5, None, 3.5, None, 4.5]
    assert table.unread["v"].to_dict() == {3: reason}


@pytest.mark.parametrize(
    "cells",
    [
        ["NA", "EU", "NA"],
        ["P01", "P02", "P03"],
        ["7b", "7c", "8d"],
        ["1st", "2nd", "3rd"],
        ["0", "0", "0", "0", "0", "1-5", "6-10", "11+"],
        ["00501", "10001", "02134"],
        ["12345678901234567891", "12345678901234567892"],
        ["7588-1", "7588-2", "7590-1"],
        ["1.2.10", "1.3.11", "2.1.12"],
        ["Co", "CO", "Co"],
        ["AABB", "aabb", "AaBb"],
    ],
)
def test_codes_and_categories_stay_as_written(column, contents, cells):
    assert contents(column(cells))["v"] == cells


def test_spellings_of_a_category_become_one(column, contents):
    cells = ["North", " North ", "NORTH", "north.", "Zu\u0308rich", "Zürich", "N/A"]
    assert contents(column(cells))["v"] == ["North"] * 4 + ["Zürich"] * 2 + [None]
    assert contents(column(cells, types={"v": "text"}))["v"][2:4] == ["NORTH", "north."]


@pytest.mark.parametrize(
    ("code", "others"),
    [
        ("-99.99", [315.7, 317.4, 316.2]),
        ("-999", [-12, 3, 25]),
        ("-99", [*range(0, 300, 25)]),
    ],
)
def test_a_repeated_far_code_is_missing(column, contents, code, others):
    table = column([code, *others, code])
    assert contents(table)["v"] == [None, *others, None]
    assert set(table.unread["v"]) == {f"is marked missing (“{code}”)"}


@pytest.mark.parametrize(
    "values",
    [
        [99, 95, 60, 99],
        [99, 80, 81, 82, 99],
        [-99, -150, 40, -99],
        [-999, 5, 6, 7],
        [-500, 5, 6, -500],
        [99.99, 9.99, 19.99, 99.99],
        [19, 29, 49, 999, 39, 59, 999, 25, 35, 79, 99, 15],
    ],
)
def test_nines_among_their_like_are_values(column, contents, values):
    assert contents(column(values))["v"] == values


def test_given_codes_replace_the_guessed_ones(column, contents):
    cells = ["-999", "5", "-1.0", "6", "-999", "skip"]
    assert contents(column(cells, missing=["-1", "skip"]))["v"] == [-999, 5, None, 6, -999, None]
    assert contents(column(cells, missing=[]))["v"][0] == -999


@pytest.mark.parametrize(
    ("separator", "cell", "point", "comma"),
    [(";", "1.234", 1.234, 1234), (";", "1,234", 1234, 1.234), ("\t", "1,234", 1234, 1.234)],
)
def test_a_mark_that_could_be_either_is_asked_about(read, separator, cell, point, comma):
    lines = [separator.join(row) for row in (("x", "y"), ("1", cell), ("2", cell))]
    table = read(*lines)
    answers = {answer.value: answer.description for answer in table.questions["y"].answers}
    by_point = "between 1 and 2" if "." in cell else point
    assert answers == {".": f"{cell} is {by_point}", ",": f"{cell} is {comma}"}
    with pytest.raises(DataError, match='decimal="'):
        table.column("y")
    assert read(*lines, decimal={"y": "."}).column("y").tolist() == [point] * 2
    assert read(*lines, decimal=",").column("y").tolist() == [comma] * 2


@pytest.mark.parametrize(
    ("lines", "first"),
    [
        (["x;y", "0,5;1.234", "1,25;2.345"], 1234),
        (["x;y", "0.5;1.234", "1.25;2.345"], 1.234),
        (["x,y", "1,1.234", "2,2.345"], 1.234),
        (["x,y", '1,"1,234"', '2,"2,345"'], 1234),
        (["x\ty", "1\t1.234", "2\t2.345"], 1.234),
    ],
)
def test_the_rest_of_the_file_settles_the_mark(read, lines, first):
    assert read(*lines).column("y").iloc[0] == first


@pytest.mark.parametrize(
    "lines", [["x\ty", "1\t980", "2\t1.250"], ["x\ty", "13.01.2024\t1.250", "14.01.2024\t2.100"]]
)
def test_a_point_is_asked_about_where_there_are_signs_of_thousands(read, lines):
    assert list(read(*lines).questions) == ["y"]


def test_a_type_can_be_chosen(column, contents):
    assert contents(column(["00501", "007"], types={"v": "number"}))["v"] == [501, 7]
    assert contents(column(["1.50", "2"], types={"v": "text"}))["v"] == ["1.50", "2"]
    assert contents(column(["a", "b", "c", "4"], types={"v": "number"}))["v"] == [None] * 3 + [4]


@pytest.mark.parametrize(
    ("usual", "late", "first", "last"),
    [
        ("7", "abs", 7, None),
        ("7", "2,5", 7, 2.5),
        ("1.234", "1.234,5", 1234, 1234.5),
        ("1,234", "1.5", 1234, 1.5),
        ("1,5", "1.234", 1.5, 1234),
        ("1.5", "inf", 1.5, None),
        ("10001", "00501", "10001", "00501"),
    ],
)
def test_one_cell_far_down_a_long_column_counts(usual, late, first, last):
    rows = f"a;{usual}\n" * 270_000 + f"a;{late}\n" + f"a;{usual}\n" * 30_000
    values = read_table(f"k;v\n{rows}".encode()).column("v")
    assert values[2] == first
    assert pd.isna(values[270_002]) if last is None else values[270_002] == last


def test_many_odd_cells_have_categorical_reasons(column):
    reasons = column(["1", "2", "."] * 2000).unread["v"]
    assert reasons.dtype == "category"
    assert reasons.index.tolist() == list(range(4, 6002, 3))


def test_one_note_covers_many_columns(read):
    table = read(";".join(f"c{at}" for at in range(300)), *[";".join(["1,5"] * 300)] * 2)
    assert table.notes == (
        "Read a comma as the decimal mark in “c0”, “c1”, “c2” and 297 more: 1,5 is 1.5.",
    )


@pytest.mark.parametrize(("other", "values"), [("7", [1.234, 2.5]), ('"7,5"', [1234, 2500])])
def test_in_a_comma_file_a_point_is_decimal_unless_another_column_says_otherwise(
    read, contents, other, values
):
    assert contents(read("a,b", f"1.234,{other}", "2.500,3"))["a"] == values


@pytest.mark.parametrize(
    ("cells", "questions", "notes"),
    [
        (["950", "1.350", "12.500"], 1, 0),
        (["950", "1.351", "12.507"], 0, 1),
        (["2", "1.125", "3.375"], 0, 0),
        (["950.000", "1.350", "12.500"], 0, 0),
        (["950", "1.350", "12.5"], 0, 0),
    ],
)
def test_hundreds_beside_three_decimals_cast_doubt_on_the_point(column, cells, questions, notes):
    table = column(cells)
    assert (len(table.questions), len(table.notes)) == (questions, notes)
