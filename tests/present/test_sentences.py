import numpy as np
import pandas as pd
import pytest

from lr_core import fit, read_table
from lr_core.analysis.cases import answer
from lr_core.present import case_words, sentences

X = np.arange(1.0, 9)


def every(step):
    return pd.Timestamp("2020-01-01") + pd.to_timedelta(X * step, "D")


@pytest.mark.parametrize(
    ("name", "x", "y", "shape", "expected"),
    [
        ("Hours", X, 9 - 2.5 * X, "line", "When Hours is 1 higher, y is about 2.5 lower."),
        ("Gap", X / 1000, X, "line", "When Gap is 0.001 higher, y is about 1 higher."),
        ("Year", X + 2000, 1.92 * X, "line", "y rises by about 1.92 per year."),
        ("Date", every(1), 3 * X, "line", "y rises by about 3 per day."),
        ("Date", every(365.25 / 12), -3 * X, "line", "y falls by about 3 per month."),
        ("Date", every(365.25), 3 * X, "line", "y rises by about 3 per year."),
        ("Year", X + 2000, 1.07**X, "exponential", "y rises by about 7% per year."),
        ("Side", X, X**2, "power", "When Side is 10% higher, y is about 21% higher."),
        ("Dose", X, -((X - 5) ** 2), "polynomial", "y rises until Dose is about 5, then falls."),
        ("Hours", X, X * 0 + 4, "line", "y is 4 in every row, whatever Hours."),
        (
            "Shop",
            list("abababab"),
            [1, 4] * 4,
            "line",
            "y is highest where Shop is b: about 3 above a.",
        ),
    ],
)
def test_the_headline(name, x, y, shape, expected):
    assert (
        sentences.headline(fit(pd.DataFrame({name: x, "y": y}), "y", name, shape=shape)) == expected
    )


def test_units_read_from_the_file_are_spoken():
    line = fit(read_table(b"Rate,Cost\n1%,$10\n2%,$30\n4%,$70\n"), "Cost", "Rate")
    assert (
        sentences.headline(line)
        == "When Rate is 1 percentage point higher, Cost is about $20 higher."
    )


def test_a_nearly_perfect_r_squared_is_not_rounded_up_to_one():
    assert [sentences.r_squared_text(each) for each in (0.95295, 0.99996, 1)] == [
        "0.953",
        "0.999960",
        "1.000",
    ]


def test_a_yes_or_no_y_gets_a_rough_share_and_no_range_for_a_case():
    line = fit(pd.DataFrame({"x": X, "Passed": [0, 0, 1, 0, 1, 0, 1, 1]}), "Passed", "x")
    assert "rough share" in " ".join(sentences.remarks(line))
    assert "95% of such cases" not in case_words.range_text(line, answer(line, {"x": 4}))
