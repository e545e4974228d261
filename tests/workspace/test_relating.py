"""Joins and summaries by category, through saving, carrying, links and exports."""

from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from lr_core import DataError, Workspace, present, read_table
from lr_core.present.exports.account import account
from lr_core.table.second_file import SecondFile
from lr_core.table.steps import Change, Edit, Join, KeepCategories, Rename, Summarise
from lr_core.workspace import Desk, carrying, links, saving
from pages.server.visitors import Visitor

OIL = b"Date,Oil,Trader\n" + b"".join(
    b"%02d/%02d/2024,%d,Secret\n" % (day, month, month * month + day)
    for month in range(1, 10)
    for day in (2, 4, 9)
)
ORDERS = b"""Day,Shop,Units
2024-01-15,A,1
2024-01-20,B,2
2024-01-21,A,4
2024-03-13,B,8
2024-04-30,A,16
2024-04-14,B,32
2024-05-31,B,64
2024-05-31,,5
"""


def petrol(months):
    return b"Month,Petrol\n" + b"".join(b"2024-%02d,%d\n" % (n, n**3 % 17) for n in months)


@pytest.fixture
def work():
    oil = SecondFile.of(read_table(OIL, name="oil.csv", date_order="dmy"), OIL)
    steps = [Join(oil, "Month", "Date", "mean"), Change("Rise", "Oil", time="Month")]
    return Workspace.of(petrol(range(1, 8)), name="petrol.csv", steps=steps, x="Rise", y="Petrol")


def test_a_join_is_saved_with_its_file_and_replayed_on_next_months(work, tmp_path):
    (path := tmp_path / "work.bestfit").write_bytes(work.save())
    assert ZipFile(path).read("joined/1/data") == OIL
    again = Workspace.open(path)
    assert (again, again.table.notes) == (work, work.table.notes)
    later = again.with_data(petrol(range(2, 10)))
    assert later.problems == ()
    np.testing.assert_allclose(later.table.frame["Rise"], [np.nan, 5, 7, 9, 11, 13, 15, 17])


def test_joined_files_share_one_limit(work, monkeypatch):
    saved = work.save()
    monkeypatch.setattr(saving, "_MOST_JOINED_BYTES", len(OIL))
    for attempt in (work.save, lambda: Workspace.open(saved)):
        with pytest.raises(DataError, match="joined files"):
            attempt()


def test_a_joined_file_counts_as_memory_while_undo_can_bring_it_back(work):
    plain = Desk.of(replace(work, steps=()))
    before, after = (Visitor("", desk=d).file_bytes for d in (plain, plain.changed(work).undone()))
    assert after - before > len(OIL)


def test_the_copied_python_repeats_a_join(work, tmp_path, monkeypatch):
    (tmp_path / "oil.csv").write_bytes(OIL)
    (tmp_path / "petrol.csv").write_bytes(work.source.content)
    monkeypatch.chdir(tmp_path)
    work = Workspace.open(work.with_steps(Rename("Oil", "Brent")).save())
    exec(present.python_lines(work.line), found := {})
    pd.testing.assert_frame_equal(found["line"].coefficients, work.line.coefficients)


def test_the_report_tells_of_the_join_and_not_of_its_unused_columns(work):
    report = str(account(work.line, None))
    assert "Join oil.csv by Month and its Date, taking the mean" in report
    assert "7 of 7 rows matched oil.csv" in report
    assert "Trader" not in report


def test_a_link_stops_before_a_join(work):
    fresh = Workspace.of(work.source)
    work = work.with_steps(KeepCategories("Trader", ["Secret"]))
    assert links.query_of(replace(work, steps=(Edit(2, "Petrol", 1), *work.steps)), fresh) == {
        "steps": '[{"row":2,"column":"Petrol","value":1,"kind":"edit"}]'
    }


def test_a_count_has_a_zero_for_each_empty_period():
    def counts(**per):
        step = Summarise("Day", "count", "month", **per)
        return Workspace.of(ORDERS, steps=[step]).table.frame.drop(columns="Day").to_dict("list")

    assert counts() == {"Rows": [3, 0, 1, 2, 2]}
    assert counts(per="Shop") == {"Shop": ["A", "B"] * 5, "Rows": [2, 1, 0, 0, 0, 1, 1, 1, 0, 1]}


def test_a_summary_by_period_and_category_keeps_its_marks_and_can_be_forecast():
    work = Workspace.of(ORDERS, steps=[Summarise("Day", "sum", "month", per="Shop")], y="Units")
    assert work.table.frame["Units"].tolist() == [5, 2, 8, 16, 32, 64]
    assert len(work.forecast.future)
    work = Workspace.open(work.with_steps(Edit(4, "Units", 17)).leaving_out([5]).save())
    later = work.with_data(ORDERS + b"2024-02-14,A,3\n")
    assert later.table.frame["Units"].tolist() == [5, 2, 3, 8, 17, 32, 64]
    assert (later.leave_out, later.problems) == ((6,), ())


def test_a_newer_second_file_takes_the_old_ones_place(work):
    def with_file(content):
        return carrying.with_second_file(work, 0, SecondFile.of(read_table(content)))

    newer = with_file(b"Date,Oil,Trader\n2024-01-20,1,A\n2024-02-20,4,A\n2024-03-20,6,A\n")
    assert newer.table.frame["Rise"].dropna().tolist() == [3, 2]
    with pytest.raises(DataError, match="no column called “Oil”"):
        with_file(b"Date,Gas\n2024-01-20,1\n2024-02-20,4\n")
