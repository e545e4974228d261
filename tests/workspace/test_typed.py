import random
from datetime import date, datetime

import pytest

from lr_core import DataError, read_table
from lr_core.workspace.typed import Spelling, read_count

COMMAS = b"Day;Price;Units\n25/03/2024;1,5;3\n26/03/2024;2,25;4\n27/03/2024;3,5;6\n"
POINTS = b"Day,Price,Units,Mass,Wait (minutes)\n03/25/2024,1.5,3,2 kg,5\n03/26/2024,2.25,4,3 kg,7\n"


def spelling(content, column):
    return Spelling.of(read_table(content), column)


@pytest.mark.parametrize(
    ("content", "column", "text", "value"),
    [
        (COMMAS, "Price", "2291,38", 2291.38),
        (POINTS, "Price", "2291,38", 2291.38),
        (COMMAS, "Price", "1,234", 1.234),
        (COMMAS, "Units", "1.234", 1234),
        (POINTS, "Units", "1,234", 1234),
        (POINTS, "Price", "2.5e-3", 0.0025),
        (POINTS, "Price", "45%", 45),
        (b"x,Share\n1,0.25\n2,0.5\n", "Share", "45%", 0.45),
        (b"x,Lap time\n1,1:30\n2,2:45\n3,3:15\n", "Lap time", "9:15", 9.25),
        (POINTS, "Price", " ", None),
        (POINTS, "Mass", "5 kg", 5),
        (POINTS, "Wait (minutes)", "1h 25m", 85),
        (COMMAS, "Day", "04/03/2024", date(2024, 3, 4)),
        (POINTS, "Day", "04/03/2024", date(2024, 4, 3)),
        (POINTS, "Day", "2024-03-04 00:00", datetime(2024, 3, 4)),
    ],
)
def test_a_text_is_read_as_its_file_was(content, column, text, value):
    assert spelling(content, column).read(text) == value


@pytest.mark.parametrize(
    ("column", "text"),
    [("Price", "soon"), ("Mass", "5 lb"), ("Price", "9:15"), ("Day", "02/30/2024")],
)
def test_what_is_no_such_value_is_refused(column, text):
    with pytest.raises(DataError, match=text):
        spelling(POINTS, column).read(text)


def test_a_percentage_is_not_taken_for_a_change_in_units():
    price = spelling(POINTS, "Price")
    assert price.for_change(in_percent=True).read("5%") == 5
    with pytest.raises(DataError, match="percentage"):
        price.for_change().read("5%")


@pytest.mark.parametrize("mark", [None, ".", ","])
def test_a_number_reads_back_as_it_was_shown(mark):
    chance, way = random.Random(0), Spelling(decimal=mark)
    drawn = [float(f"{chance.randint(-9999, 9999)}e{chance.randint(-20, 20)}") for _ in range(300)]
    for value in [1.234, 123.456, 0.125, 1234.0, 0.0, 1.234e-7, 0.123456789012345, *drawn]:
        assert way.read(way.show(value)) == value


@pytest.mark.parametrize("order", [None, "dmy", "mdy", "ymd", "ym", "yw", "yq", "yh", "md"])
def test_a_date_reads_back_as_it_was_shown(order):
    way = Spelling("date", date_order=order)
    moments = [datetime(2024, 3, 4, 9, 5, *rest) for rest in ((), (7,), (7, 250000))]
    for value in [date(2024, 3, 4), date(1912, 12, 1), *moments]:
        assert way.read(way.show(value)) == value


def test_a_count_is_whole_and_within_its_limits():
    assert [read_count(text, 1) for text in ("1,000", "1.000", "12", "")] == [1000, 1000, 12, None]
    for text in ("0,5", "2.5", "0", "101", "few"):
        with pytest.raises(DataError, match="whole number from 1 to 100"):
            read_count(text, 1, 100)
