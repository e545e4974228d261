"""The texts to copy: Python lines, the sentence for a paper, and the formula's spelling."""

import re
from datetime import date, datetime

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from lr_core import DataError, fit, forecast, hold_out, read_table
from lr_core.present import formula_inputs, paper_sentence, python_lines, spreadsheet_formula
from lr_core.table.steps import Edit, KeepCategories, KeepRange, NewColumn, Summarise, prepare
from tests.present.exports.samples import AWKWARD, monthly, sales


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Saves a frame in the working folder, and reads it as a visitor would."""
    monkeypatch.chdir(tmp_path)

    def save(frame, **reading):
        frame.to_csv("it's mine.csv", index=False)
        return read_table("it's mine.csv", **reading)

    return save


def run(lines):
    variables = {}
    exec(lines, variables)
    return variables


@pytest.mark.parametrize(
    "choices",
    [
        {"x": "Spend"},
        {"x": ["Spend", "Shop", "Day"], "shape": "exponential", "weights": "Trust"},
        {"x": "Spend", "shape": "polynomial", "degree": 3, "intercept": False, "weights": "1/x"},
        {"x": "Spend", "shape": "power", "leave_out": np.array([3, 8])},
    ],
    ids=str,
)
def test_the_python_lines_get_the_same_coefficients(saved, choices):
    line = fit(saved(sales()), "Sales", **choices)
    pd.testing.assert_frame_equal(run(python_lines(line))["line"].coefficients, line.coefficients)


def test_the_python_lines_repeat_the_reading_and_every_step(saved):
    reading = {"types": {"Trust": "text"}, "missing": ("South",)}
    steps = [
        Edit(2, "Spend", np.float64(4.5)),
        Edit(5, "Sales", None),
        Edit(8, "Day", datetime(2024, 2, 1, 9, 30)),
        KeepRange("Day", pd.Timestamp("2024-01-04"), date(2024, 6, 1)),
        KeepCategories("Shop", ("North", "East")),
        NewColumn("Half", "Spend", "/", 2.0),
        Summarise("Day", "mean", "week"),
    ]
    line = fit(prepare(saved(sales(60), **reading), steps), "Sales", "Half")
    again = run(python_lines(line, reading=reading))["line"]
    pd.testing.assert_frame_equal(again.table.frame, line.table.frame)
    pd.testing.assert_frame_equal(again.coefficients, line.coefficients)


def test_the_python_lines_repeat_a_hold_out(saved):
    whole = fit(saved(sales()), "Sales", "Spend")
    train = hold_out(whole, 0.3, 7).train
    for lines in (python_lines(whole, hold_out=(0.3, 7)), python_lines(train)):
        pd.testing.assert_frame_equal(run(lines)["line"].coefficients, train.coefficients)


@pytest.mark.parametrize("name", [*AWKWARD, "'); raise SystemExit #"])
def test_any_name_is_a_literal_in_the_python_lines(saved, name):
    line = fit(saved(sales().rename(columns={"Spend": name})), "Sales", name)
    assert run(python_lines(line))["line"].choices.x == (name,)


@pytest.mark.parametrize(
    "choices",
    [
        {"time": "Month", "until": date(2024, 9, 1), "level": 0.8},
        {"time": "Month", "method": "growth", "step_percent": -5, "step_from": date(2024, 3, 1)},
        {"row_order": True, "periods": 4, "trend_change": 0.5, "step": 3, "step_from": 50},
    ],
    ids=str,
)
def test_the_python_lines_repeat_a_forecast(saved, choices):
    ahead = forecast(saved(monthly()), "Price", **choices)
    pd.testing.assert_frame_equal(run(python_lines(ahead))["ahead"].future, ahead.future)


def test_the_sentence_for_a_paper_has_the_figures_of_statsmodels():
    frame = sales(12)
    theirs = sm.OLS(frame["Sales"], sm.add_constant(frame["Trust"])).fit()
    sentence = paper_sentence(fit(frame, "Sales", "Trust")).replace("−", "-")
    pattern = r"slope of (\S+) \(95% CI (\S+) to (\S+)\); n = 12, R² = (\S+), p = (\S+)\."
    figures = [float(each) for each in re.search(pattern, sentence).groups()]
    slope = [theirs.params["Trust"], *theirs.conf_int().loc["Trust"]]
    assert figures[:3] == pytest.approx(slope, abs=0.05)
    assert figures[3:] == pytest.approx([theirs.rsquared, theirs.pvalues["Trust"]], abs=5e-4)


@pytest.mark.parametrize(
    ("choices", "said"),
    [
        ({"x": "Day"}, "per day"),
        ({"x": "Spend", "shape": "power"}, "of ln(Sales) on ln(Spend)"),
        ({"x": "Spend", "intercept": False}, "uncentred R²"),
        ({"x": "Spend", "weights": "1/x"}, "weighted by 1/x"),
        ({"x": ["Spend", "Shop"]}, "F(3, 26) = "),
    ],
)
def test_the_sentence_for_a_paper_names_the_model(choices, said):
    assert said in paper_sentence(fit(sales(), "Sales", **choices))


def test_two_points_get_no_interval_and_no_p_value():
    sentence = paper_sentence(fit(pd.DataFrame({"x": [1, 2], "y": [5, 3]}), "y", "x"))
    assert "a slope of −2; n = 2, R² = 1.000; there are too few rows" in sentence


def test_a_plain_line_has_a_plain_formula_whose_cells_are_explained():
    line = fit(sales(), "Sales", ["Spend", "Trust"])
    assert re.fullmatch(r"=[\d.]{16,} \+ [\d.]+ \* A2 [-+] [\d.]+ \* B2", spreadsheet_formula(line))
    assert formula_inputs(line) == "Put Spend in A2 and Trust in B2. The formula gives Sales."


def test_a_formula_too_long_for_a_cell_points_to_the_calculator():
    levels = [f"{place} {'long name ' * 5}" for place in range(100)]
    with pytest.raises(DataError, match="Calculator"):
        spreadsheet_formula(fit(sales(300).assign(Shop=levels * 3), "Sales", "Shop"))
