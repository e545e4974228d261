import io

import pandas as pd
import pytest
from pytest import approx

from lr_core import DataError, fit, read_table
from lr_core.analysis import bulk, calibration
from lr_core.present import results_csv

FILE = b"Dose,Kind,Signal\n1,a,3\n2,a,5\n3,b,17\n4,b,19\n5,a,\n,a,4\n"


@pytest.fixture
def line():
    return fit(read_table(FILE), "Signal", ["Dose", "Kind"])


def test_a_bad_row_gets_a_note_and_the_others_their_answers(line):
    found = bulk.predict_rows(line, read_table(b"kind;DOSE\nb;2\nc;2\na;9\na;\n"))
    assert list(found.estimate.dropna()) == approx([15, 19], abs=1e-12)
    assert list(found.note) == [
        "",
        "Kind is not a fitted category",
        "Outside the data",
        "Dose has no value",
    ]


def test_a_row_that_the_reader_left_out_is_listed_with_its_reason(line):
    rows = read_table(b"Item,Kind,Dose\nTea,a,1\nJam,b,2\nBun,a,4\nTotal,,7\n")
    found = bulk.predict_rows(line, rows)
    assert list(found.Item.dropna()) == ["Tea", "Jam", "Bun"]
    ((row, why),) = bulk.not_predicted(found).items()
    assert (row, "total" in why.lower()) == (5, True)


def test_answers_that_are_predicted_again_keep_the_old_ones_apart(line):
    given = pd.DataFrame({"Dose": [1], "Kind": "a", "estimate": 0.5, "Signal (estimate)": 0.25})
    frame, figures = bulk.headed(bulk.predict_rows(line, given), "Signal")
    assert frame[list(given)].equals(given)
    assert frame[figures[0]].tolist() == approx([3])


def test_rows_without_the_inputs_are_refused_by_name(line):
    with pytest.raises(DataError, match="no column called “Kind”"):
        bulk.predict_rows(line, read_table(b"Dose,Other\n1,2\n3,4\n"))


def test_rows_of_the_file_with_x_but_no_y_are_predicted(line):
    assert bulk.predict_unanswered(line).estimate.to_dict() == approx({6: 11}, abs=1e-12)


def test_unknowns_in_the_file_and_pasted_readings_get_their_x():
    line = fit(read_table(b"Dose,Signal\n1,3\n2,5\n3,7\n,4\n,21\n"), "Signal", "Dose")
    own = calibration.read_off_unknowns(line)
    assert own.estimate.to_dict() == approx({5: 1.5, 6: 10}, abs=1e-12)
    assert list(own.note) == ["", "Outside the standards"]
    pasted = calibration.read_off_pasted(line, read_table(b"3,5\n6,25\n", separator="\t"))
    assert list(pasted.estimate) == approx([1.25, 2.625], abs=1e-12)


def test_the_exported_rows_carry_the_unknowns_x():
    line = fit(read_table(b"Dose,Signal\n1,3\n2,5\n3,7\n,4\n"), "Signal", "Dose")
    rows = pd.read_csv(io.BytesIO(results_csv(line)), index_col="Row")
    assert rows["Dose from Signal"].dropna().to_dict() == approx({5: 1.5}, abs=1e-12)
