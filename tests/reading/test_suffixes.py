"""A column is converted in full, or stays as written with a doubt."""

import pytest
from pytest import approx

from lr_core import DataError
from lr_core.reading.columns.typed_value import read_number


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["50p", "80p", "£1.20", "£2.00"], [0.5, 0.8, 1.2, 2], "£"),
        (["$1.25", "75¢", "99c"], [1.25, 0.75, 0.99], "$"),
        (["€2,50", "80 ct", "€1,10"], [2.5, 0.8, 1.1], "€"),
        (["500.00 Cr", "40.00 Cr", "150.00 Dr"], [500, 40, -150], None),
        (["1,200.50CR", "30.25DR"], [1200.5, -30.25], None),
        (["5 kg", "300 g", "7 kg"], [5, 0.3, 7], "kg"),
        (["5 MW", "300 mW", "7 MW"], [5, 3e-7, 7], "MW"),
        (["30 min", "90 min", "2 h"], [0.5, 1.5, 2], "hours"),
    ],
)
def test_suffixes_that_convert_exactly_are_converted_with_a_note(column, cells, values, unit):
    table = column(cells)
    assert (table.frame["v"].tolist(), table.units.get("v")) == (approx(values), unit)
    assert table.notes


@pytest.mark.parametrize(
    "cells",
    [
        ["7A", "7A", "7A", "7B", "7B"],
        ["7A", "8A", "9A"],
        ["1M", "3M", "6M", "1Y", "2Y"],
        ["1M", "3M", "12M"],
        ["$5", "€300", "$7"],
        ["5 kg", "3 m", "7 kg", "2 m"],
        ["1", "2", "3+", "1", "3+", "2"],
    ],
)
def test_labels_and_mixed_units_stay_as_written(column, cells):
    assert column(cells).frame["v"].tolist() == cells


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["100m", "400m", "1500m", "5k", "10k"], [100, 400, 1500, 5000, 10_000]),
        (["5", "abs", "7", "abs", "abs", "9"], [5, None, 7, None, None, 9]),
    ],
)
def test_a_column_that_may_be_numbers_is_asked_about(column, contents, cells, values):
    (doubt,) = (table := column(cells)).doubts
    assert (contents(table)["v"], doubt.option) == (cells, "types")
    answered = column(cells, types={"v": "number"})
    assert (contents(answered)["v"], answered.doubts) == (values, ())


@pytest.mark.parametrize("values", [[9999, 18, 45, 71, 9999], [99, 1, 5, 3, 99]])
def test_nines_that_may_be_a_code_stay_until_the_user_says(column, contents, values):
    table = column(values)
    assert (contents(table)["v"], table.doubts[0].option) == (values, "codes")
    assert contents(column(values, codes={"v": "missing"}))["v"] == [None, *values[1:-1], None]
    assert column(values, codes={"v": "values"}).doubts == ()


@pytest.mark.parametrize("price", [999, 99.99])
def test_nines_under_price_are_a_price(column, price):
    prices = [price, price, 5, 6, 4.5, 7]
    table = column(prices, name="Price")
    assert (table.frame["Price"].tolist(), table.doubts) == (prices, ())


@pytest.mark.parametrize(
    ("text", "mark", "unit", "value"),
    [
        ("2291,38", ".", "", 2291.38),
        ("0,5", None, "", 0.5),
        ("2.5e-3", None, "", 0.0025),
        ("45%", None, "%", 45),
        ("1 234,5", None, "", 1234.5),
        ("(12)", None, "", -12),
        ("$5", None, "$", 5),
        ("1,234", ".", "", 1234),
        ("1,234", ",", "", 1.234),
        ("1.234", None, "", 1.234),
    ],
)
def test_a_typed_number_is_read_as_a_cell_is(text, mark, unit, value):
    assert read_number(text, mark, unit) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1,234", "could be"), ("abc", "not a number"), ("5 m", "another unit"), ("1e999", "large")],
)
def test_a_typed_number_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(DataError, match=cause):
        read_number(text, None, "kg")
