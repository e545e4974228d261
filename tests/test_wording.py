from datetime import date, datetime

import pytest

from lr_core.wording import cell, listing, number, percent, with_range


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (5.3743, "5.37"),
        (-1234567.8, "−1,234,568"),
        (0.000123456, "0.000123"),
        (2.5e-9, "2.5e−09"),
        (100.0, "100"),
    ],
)
def test_numbers(value, text):
    assert number(value) == text


def test_a_range_sets_the_digits_of_its_estimate():
    assert with_range(36.699, 24.794, 48.604) == ("36.7", "24.8", "48.6")
    assert with_range(75.22, 70.066, 80.374) == ("75.22", "70.07", "80.37")


def test_only_everything_reads_as_100_percent():
    assert [percent(share) for share in (0.953, 0.996, 0.99999, 1)] == [
        "95%",
        "99.6%",
        "over 99.9%",
        "100%",
    ]


def test_cells_and_lists():
    cells = [cell(each) for each in (2018.0, date(2020, 1, 4), datetime(2020, 1, 4, 9, 30))]
    assert cells == ["2018", "4 Jan 2020", "4 Jan 2020 09:30"]
    assert listing(range(9), most=3) == "0, 1 and 7 more"
