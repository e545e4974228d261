from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from lr_core import fit, read_table
from lr_core.analysis.cases import answer
from lr_core.present import case_words, effects, equation, sentences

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
        effects.headline(fit(pd.DataFrame({name: x, "y": y}), "y", name, shape=shape)) == expected
    )


def test_units_read_from_the_file_are_spoken():
    line = fit(read_table(b"Rate,Cost\n1%,$10\n2%,$30\n4%,$70\n"), "Cost", "Rate")
    assert (
        effects.headline(line)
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


@pytest.fixture(scope="module")
def houses():
    noise, age, area, land, luck = np.random.default_rng(3).normal(size=(5, 200))
    price = 357_000 + 9e4 * area + 5e4 * land + 1e4 * age + 3e4 * luck
    return pd.DataFrame({"Noise": noise, "Age": age, "Land": land, "Area": area, "Price": price})


def test_the_headline_leads_with_the_predictors_that_matter(houses):
    line = fit(houses, "Price", ["Noise", "Age", "Land", "Area"])
    assert effects.headline(line).startswith("Price goes most with Area and Land. Together, all 4")
    assert "no clear link" in effects.effect(line, line.design.factor("Noise"))


def test_an_effect_that_could_be_zero_is_not_stated(houses):
    assert (
        effects.headline(fit(houses, "Price", "Noise"))
        == "There is no clear link between Noise and Price."
    )


@pytest.mark.parametrize("shape", ["line", "polynomial", "exponential"])
def test_the_equation_gives_the_prediction_as_shown(houses, shape):
    line = fit(houses, "Price", ["Land", "Area"], shape=shape)
    for land, area in np.random.default_rng(0).uniform(-30, 30, (100, 2)):
        shown = answer(line, {"Land": land / 10, "Area": area / 10})
        right = equation(line, shown).split(" = ")[1].replace("^", "**")
        by_hand = replace(shown, estimate=eval(right, {"exp": np.exp, **shown.case}))
        assert case_words.estimate_text(line, by_hand) == case_words.estimate_text(line, shown)


def test_rows_that_a_choice_costs_are_explained():
    frame = pd.DataFrame({"Dose": [0, 0, 1, 2, 4, 5], "y": [0, 0.1, 1, 2.2, 3.9, 5]})
    assert not sentences.rows_lost(fit(frame, "y", "Dose", leave_out=[3]))
    assert sentences.rows_lost(fit(frame, "y", "Dose", weights="1/x^2")).startswith(
        "2 rows not used: Dose is zero or negative"
    )
