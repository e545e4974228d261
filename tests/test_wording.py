from datetime import date, datetime

import pytest

from lr_core.wording import about, cell, listing, number, percent, spoken_range, with_range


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


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ((110_741_349, 95_200_000, 126_282_698), ("111 million", "95 million", "126 million")),
        ((3_173_758_510, 2.91e9, 3.44e9), ("3.17 billion", "2.91 billion", "3.44 billion")),
        ((357_417, 228_100, 486_734), ("360,000", "230,000", "490,000")),
        ((999_960, 949_960, 1_049_960), ("1 million", "950,000", "1.05 million")),
        ((5_000_012.3, 5_000_010, 5_000_014.6), ("5,000,012.3", "5,000,010.0", "5,000,014.6")),
        ((36.699, 24.794, 48.604), ("37", "25", "49")),
        ((42.2, -2958, 3042), ("42", "−3,000", "3,000")),
    ],
)
def test_a_sentence_rounds_to_what_the_range_supports(figures, expected):
    assert spoken_range(*figures) == expected


def test_an_effect_keeps_the_digits_that_its_margin_supports():
    assert [about(8.733, margin) for margin in (3, 0.9, 0.02, 0)] == ["8.7", "8.7", "8.73", "8.733"]
    assert about(110_741_349, 4e6) == "111 million"
