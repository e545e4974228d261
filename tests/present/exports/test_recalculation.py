"""LibreOffice works out the calculator and the copied formula, for inputs that they never saw."""

import io
import subprocess
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

from lr_core import fit
from lr_core.model.choices import SHAPES
from lr_core.present import spreadsheet_formula, workbook
from tests.present.exports.samples import sales

ANSWERS = {
    "95% low, for a new case": "low",
    "95% high, for a new case": "high",
    "95% low, for the average of such cases": "mean_low",
    "95% high, for the average of such cases": "mean_high",
}
LEVELS = ["a", "007", "1.50", 'say "hi"', "a?", "x" * 300, "=a\nb", "<r>a</r>"]


def grouped(levels):
    frame = sales(3 * len(levels)).assign(Shop=levels * 3)
    return fit(frame, "Sales", ["Spend", "Shop"])


def timed(start, step, **choices):
    return fit(
        sales().assign(Day=pd.date_range(start, periods=30, freq=step)), "Sales", "Day", **choices
    )


def spread(start, width, **choices):
    frame = sales()
    return fit(frame.assign(Spend=start + frame["Spend"] * width), "Sales", "Spend", **choices)


def estimated():
    """The scatter changes with a number, with the group, and with the estimate."""
    frame = sales(300)
    noise, centre = np.random.default_rng(1).normal(size=300), frame["Spend"] + 4 * frame["Trust"]
    sizes = {
        "Spend": frame["Spend"],
        "Shop": 1 + 5 * (frame["Shop"] == "North"),
        None: centre**2 / 99,
    }
    found, inputs = {}, {"Spend": 7.7, "Trust": 1.1, "Shop": "North"}
    for driver, size in sizes.items():
        table = frame.assign(Sales=10 * centre + size * noise)
        line = fit(table, "Sales", ["Spend", "Trust"], by="Shop", weights="estimated")
        assert line.scatter.column == driver
        found[driver] = line, inputs
    return found | {"beyond": (found["Spend"][0], inputs | {"Spend": 12.25})}


def cases():
    """By name: a fit, and the inputs to type."""
    frame, spend = sales(), {"Spend": 12.25}
    found = {}
    for shape in ("line", "polynomial", "logarithmic", "exponential", "power"):
        found[shape] = fit(frame, "Sales", "Spend", shape=shape), spend
        found[f"{shape} origin"] = fit(frame, "Sales", "Spend", shape=shape, intercept=False), spend
    for shape in ("polynomial", "exponential", "power"):
        found[f"{shape} years"] = spread(1990, 3, shape=shape, degree=5), {"Spend": 2011}
        found[f"{shape} tiny"] = spread(0, 1e-7, shape=shape, degree=3), {"Spend": 3.3e-7}
        found[f"{shape} huge"] = spread(1e6, 1, shape=shape, degree=4), {"Spend": 1e6 + 3.3}
    by_level = grouped([*LEVELS, "A", "7", "ab"])
    for place, level in enumerate(LEVELS):
        found[f"level {place}"] = by_level, spend | {"Shop": level}
    both = spend | {"Shop": "South"}
    numbered = frame.assign(Shop=np.resize([-1, 0.5, 308], len(frame)))
    for shape in SHAPES:
        found[f"{shape} separate"] = fit(frame, "Sales", "Spend", shape=shape, by="Shop"), both
    for name, (line, inputs) in estimated().items():
        found[f"estimated {name}"] = line, inputs
    return found | {
        "separate origin": (fit(frame, "Sales", "Spend", by="Shop", intercept=False), both),
        "parallel": (fit(frame, "Sales", "Spend", by="Shop", parallel=True), both),
        "numbered": (fit(numbered, "Sales", "Spend", by="Shop"), spend | {"Shop": -1.0}),
        "numbered as text": (fit(numbered, "Sales", "Spend", by="Shop"), spend | {"Shop": "308"}),
        "over x": (fit(frame, "Sales", "Spend", weights="1/x"), spend),
        "over x below zero": (fit(frame, "Sales", "Spend", weights="1/x"), {"Spend": -2}),
        "over x squared": (fit(frame, "Sales", "Spend", weights="1/x^2"), spend),
        "own weight": (fit(frame, "Sales", "Spend", weights="Trust"), spend | {"Trust": 2.5}),
        "no own weight": (fit(frame, "Sales", "Spend", weights="Trust"), spend),
        "category alone": (fit(frame, "Sales", "Shop"), {"Shop": "South"}),
        "category origin": (fit(frame, "Sales", ["Spend", "Shop"], intercept=False), both),
        "category power": (fit(frame, "Sales", ["Spend", "Shop"], shape="power"), both),
        "100 levels": (grouped([f"Store {n}" for n in range(100)]), spend | {"Shop": "Store 99"}),
        "dates": (timed("2024-01-04", "3D"), {"Day": datetime(2024, 6, 1)}),
        "dates curved": (
            timed("2024-01-04", "30D", shape="polynomial"),
            {"Day": datetime(2025, 6, 1)},
        ),
        "times": (timed("2024-01-04 09:00", "7min"), {"Day": datetime(2024, 1, 4, 10, 31, 15)}),
        "early dates": (timed("1749-01-01", "YS"), {"Day": "1760-03-31"}),
        "early times": (timed("1850-01-01", "5h"), {"Day": "1850-01-03 07:30:00"}),
        "early to late": (timed("1880-01-01", "YS"), {"Day": datetime(1905, 7, 1, 12)}),
        "two values": (
            fit(frame.assign(Sales=1.0 * (frame["Sales"] > 42)), "Sales", "Spend"),
            spend,
        ),
        "two points": (fit(frame.head(2), "Sales", "Spend"), spend),
    }


CASES = cases()
MISTYPED = {
    "unknown level": (CASES["category alone"][0], {"Shop": "S*"}),
    "blank": (CASES["line"][0], {"Spend": None}),
    "word": (CASES["line"][0], {"Spend": "lots"}),
    "no logarithm": (CASES["power"][0], {"Spend": -1}),
}


def type_into(cell, value):
    cell.value = value
    if isinstance(value, str):
        cell.data_type = "s"


def with_inputs(line, inputs):
    """openpyxl drops every stored answer when it saves, so each must be worked out afresh."""
    book = openpyxl.load_workbook(io.BytesIO(workbook(line)))
    for name, cell in book["Calculator"].iter_rows(max_col=2):
        if name.value in inputs:
            type_into(cell, inputs[name.value])
    pasted = book.create_sheet("Pasted")
    for column, name in enumerate(line.choices.inputs, 1):
        type_into(pasted.cell(2, column), inputs[name])
    pasted["A4"] = spreadsheet_formula(line)
    for name in ("Summary", "Data", "Chart data"):
        del book[name]
    return book


@pytest.fixture(scope="module")
def recalculated(program, tmp_path_factory):
    soffice, folder = program("soffice", "libreoffice"), tmp_path_factory.mktemp("books")
    for name, case in (CASES | MISTYPED).items():
        with_inputs(*case).save(folder / f"{name}.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [soffice, profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "done"]
    subprocess.run([*command, *folder.glob("*.xlsx")], check=True, capture_output=True, timeout=300)
    return lambda name: openpyxl.load_workbook(folder / "done" / f"{name}.xlsx", data_only=True)


def shown(book):
    rows = book["Calculator"].iter_rows(max_col=3, values_only=True)
    return {name: (value, remark) for name, value, remark in rows}


@pytest.mark.parametrize("name", CASES)
def test_libreoffice_gets_the_predictions_and_ranges(recalculated, name):
    line, inputs = CASES[name]
    expected, book = line.predict(inputs).iloc[0], recalculated(name)
    cells = shown(book)
    estimate, remark = cells["Predicted Sales"]
    assert estimate == pytest.approx(expected["estimate"], rel=1e-9)
    assert book["Pasted"]["A4"].value == pytest.approx(expected["estimate"], rel=1e-9)
    assert remark.startswith("Outside") == expected["outside_data"]
    ranges = {ANSWERS[title]: cells[title][0] for title in ANSWERS if title in cells}
    ends = {"two points": [], "two values": ["mean_low", "mean_high"]}.get(name, ANSWERS.values())
    assert ranges == pytest.approx({end: expected[end] for end in ends}, rel=1e-9)


@pytest.mark.parametrize("name", MISTYPED)
def test_an_input_that_the_model_cannot_take_gets_no_number(recalculated, name):
    estimate, remark = shown(recalculated(name))["Predicted Sales"]
    assert estimate == "#N/A"
    assert "is not one that this model can take" in remark


def test_the_copied_formula_refuses_an_unknown_category(recalculated):
    assert recalculated("unknown level")["Pasted"]["A4"].value == "#N/A"


def test_a_straight_line_matches_numpy_in_libreoffice(recalculated):
    frame = sales()
    expected = np.polyval(np.polyfit(frame["Spend"], frame["Sales"], 1), 12.25)
    assert shown(recalculated("line"))["Predicted Sales"][0] == pytest.approx(expected, rel=1e-12)
