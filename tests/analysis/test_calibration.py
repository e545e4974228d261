import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lr_core import DataError, Workspace, fit, read_table
from lr_core.analysis import calibration
from lr_core.workspace.readings import could_be_a_list, readings_table
from lr_core.workspace.typed import Spelling

STANDARDS = pd.DataFrame({"Dose": [1.0, 10, 100, 1000], "Signal": [80.0, 520, 5400, 49_000]})


def test_each_standard_is_read_back_with_its_recovery():
    slope, intercept = np.polyfit(STANDARDS.Dose, STANDARDS.Signal, 1)
    expected = 100 * (STANDARDS.Signal - intercept) / slope / STANDARDS.Dose
    back = calibration.read_back(fit(STANDARDS, "Signal", "Dose"))
    assert back["Recovery (%)"].tolist() == approx(expected.tolist(), abs=0.05)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Sample 7\t2500", [2500]),
        ("Sample 7,2500\nSample 8,2600", [2500, 2600]),
        ("7\t2500\n8\t2600", [2500, 2600]),
        ("48 000", [48_000]),
        ("2500 4800", [2500, 4800]),
        ("2500, 4800", [2500, 4800]),
        ("2500,4800,5100", [2500, 4800, 5100]),
        ("0,25\n1,5", [0.25, 1.5]),
        ("Vial\tsignal\tDilution\nA\t900\t2", [900]),
        ("2500\n<LOD", [2500, np.nan]),
    ],
)
def test_pasted_readings_are_neither_invented_nor_lost(text, readings):
    assert readings_table(text, "Signal", Spelling()).frame.Signal.tolist() == approx(
        readings, nan_ok=True
    )


def test_a_reading_that_is_no_number_keeps_its_name_and_says_why():
    pasted = readings_table("A\t2500\nB\t<LOD", "Signal", Spelling())
    found = calibration.read_off_pasted(fit(STANDARDS, "Signal", "Dose"), pasted)
    assert found.loc[2, ["Sample", "note"]].tolist() == ["B", "The reading cannot be read (“<LOD”)"]


def test_a_comma_between_two_likely_readings_is_asked_about():
    assert could_be_a_list("2500,4800", Spelling(), (80, 49_000))
    assert not could_be_a_list("0,25", Spelling(), (0.02, 1.1))
    assert readings_table("2500,4800", "y", Spelling(), is_list=True).frame.y.tolist() == [
        2500,
        4800,
    ]


def test_a_slope_that_could_be_zero_sets_no_limit():
    line = fit(pd.DataFrame({"x": [1.0, 2, 3, 4, 5], "y": [2.0, 4, 1, 5, 4]}), "y", "x")
    found = calibration.read_off(line, pd.Series([30.0])).iloc[0]
    assert (found.low, found.high) == (-np.inf, np.inf)
    assert "sets no limit" in found.note


def test_each_unknown_is_read_off_its_own_groups_line():
    rows = b"Run,x,y\nA,1,2\nA,2,4\nA,3,6\nB,1,15\nB,2,25\nB,3,35\nB,,20\nA,,5\n"
    line = fit(read_table(rows), "y", "x", by="Run")
    assert calibration.read_off_unknowns(line).estimate.to_dict() == approx({8: 1.5, 9: 2.5})
    with pytest.raises(DataError, match="group="):
        line.solve_for_x([5])


def test_through_the_origin_waits_while_the_shape_is_exponential():
    work = Workspace.of("data/oil_prices.csv", intercept=False, shape="exponential")
    assert (work.choices.intercept, work.with_options(shape="line").choices.intercept) == (
        True,
        False,
    )
