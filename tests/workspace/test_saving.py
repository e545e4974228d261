import io
import json
import subprocess
import sys
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet
from pytest import approx

from lr_core import DataError, Scenario, Shift, Workspace, compare_scenarios
from lr_core.reading import limits
from lr_core.table.steps import Edit, KeepRange, NewColumn
from lr_core.workspace import source
from pages.server.examples import EXAMPLES, open_example

ROOT = Path(__file__).parents[2]
MESSY = (
    b"Shop report\nWhen;Shop;Units;Price\n2024-03-30T23:30+01:00;A;2;1,5\n"
    b"2024-03-31T23:30+02:00;B;abs;2,5\n2024-04-01T23:30+02:00;A;70;2,5\n"
    b"2024-04-02T23:30+02:00;B;9;3,5\nTotal;;81;10\n"
)


def repacked(saved, **changes):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(saved)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, changes.get(name.split(".")[0], lambda same: same)(old.read(name)))
    return file.getvalue()


def manifest_with(change):
    def changed(text):
        manifest = json.loads(text)
        change(manifest)
        return json.dumps(manifest)

    return repacked(Workspace.of(MESSY).save(), bestfit=changed)


@pytest.mark.parametrize("key", EXAMPLES)
def test_every_example_opens_to_the_same_results(key):
    work = open_example(key)
    y, rows = work.y, work.table.frame.index
    steps = [NewColumn("Twice", y, "*", 2.0), Edit(int(rows[1]), y, 1.5), KeepRange(y, 0.0)]
    x = work.x[0]
    value = work.table.frame[x].dropna().iloc[3]
    value = value.to_pydatetime() if isinstance(value, pd.Timestamp) else float(value)
    work = replace(work.with_steps(*steps), scenarios=(Scenario("Mine", {x: value}),))
    work = work.leaving_out([int(rows[2])])
    again = Workspace.open(work.save())
    assert again.recipe == work.recipe
    pd.testing.assert_frame_equal(again.line.coefficients, work.line.coefficients, check_exact=True)
    outcomes = (compare_scenarios(each.line, each.scenarios).outcomes for each in (work, again))
    assert next(outcomes) == next(outcomes)


def test_saving_and_opening_need_no_streamlit():
    code = (
        "import sys; from lr_core import Workspace;"
        "Workspace.open(Workspace.of('data/oil_prices.csv').save()).line;"
        "sys.exit('streamlit' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


def test_a_later_reader_cannot_change_the_table(monkeypatch):
    work = Workspace.of(MESSY)
    before, saved = work.table, work.save()
    monkeypatch.setattr(source, "read_table", None)
    again = Workspace.open(saved)
    again.source.forget()
    after = again.table
    pd.testing.assert_frame_equal(after.frame, before.frame, check_index_type=False)
    assert (after.notes, after.layout, after.spellings) == (
        before.notes,
        before.layout,
        {"Price": ","},
    )
    assert after.left_out.to_dict() == {7: "The row is a total of the other rows (“Total”)"}
    assert after.unread["Units"][4].without_cell() == "is text"
    assert after.clock_shifts["When"].dt.seconds.tolist() == [0, 3600, 3600, 3600]


def test_the_file_holds_the_data_as_they_came_and_no_class_name():
    work = Workspace.of(MESSY, steps=[Edit(4, "Units", 3)], shift=Shift("Price", 5))
    with ZipFile(io.BytesIO(work.save())) as archive:
        text = archive.read("bestfit.json").decode()
        assert archive.read("data") == MESSY
    assert not {"Edit", "Shift", "Recipe", "lr_core"} & set(text.replace(".", '"').split('"'))


def test_a_text_that_looks_like_a_date_stays_text():
    case = (("a", "2024-01-01"), ("b", date(2024, 1, 1)), ("c", datetime(2024, 1, 1)), ("d", "5"))
    again = Workspace.open(Workspace.of(MESSY, case=case).save())
    assert [(type(value), value) for _, value in again.case] == [(type(v), v) for _, v in case]


def test_format_1_opens_for_good():
    """The fitted rows lie on Sales = 10 + 2 × the month's Units."""
    work = Workspace.open(Path(__file__).parent / "format_1.bestfit")
    assert [step.describe() for step in work.steps] == [
        "Set Units in row 4 to 3",
        "Keep rows where Shop is North or South",
        "Keep Day from 1 Jan 2024",
        "New column Double = Units × 2",
        "Sum by month of Day, but average Price",
        "Set Price in the row for the month of 1 Feb 2024 to 9",
    ]
    assert (work.line.intercept, work.line.slope) == (approx(10), approx(2))
    assert (work.problems, work.leave_out, work.table.frame.Price[2]) == ((), (5,), 9)
    assert (work.scenarios, work.shift) == ((Scenario("Busy", {"Units": 20}),), Shift("Units", 5))
    assert (work.case, work.baseline) == ((("Units", 7),), (("Units", 6),))
    assert (work.forecast.method, work.forecast.periods[-1]) == ("line", pd.Timestamp("2024-09-01"))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: MESSY, "not a file that Bestfit saved"),
        (lambda: Workspace.of(MESSY).save()[:900], "damaged"),
        (lambda: repacked(Workspace.of(MESSY).save(), cells=lambda old: old[:-20]), "damaged"),
        (lambda: manifest_with(lambda its: its.update(format=99, more=1)), "newer Bestfit"),
        (
            lambda: manifest_with(lambda its: its["recipe"].update(steps=[{"kind": "run"}])),
            "damaged",
        ),
        (lambda: manifest_with(lambda its: its["table"]["columns"].pop()), "damaged"),
        (
            lambda: manifest_with(lambda its: its["table"]["notes"][0].update(wording="{rows.a}")),
            "damaged",
        ),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_refused(make, cause):
    with pytest.raises(DataError, match=cause):
        Workspace.open(make())


def test_the_readers_limits_hold_inside_the_file(monkeypatch):
    saved = Workspace.of(b"Name,x,y\n" + b"a,1,2\nb,2,5\n" * 500).save()

    def long_names(old):
        cells, file = parquet.read_table(pa.BufferReader(old)), io.BytesIO()
        parquet.write_table(cells.set_column(1, "0", pa.array(["n" * 1000] * 1000)), file)
        return file.getvalue()

    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    for change in ({"cells": long_names}, {"data": lambda _: bytes(200_000)}):
        with pytest.raises(DataError, match="limit"):
            Workspace.open(repacked(saved, **change))
    monkeypatch.setattr(limits, "MAX_ROWS", 999)
    with pytest.raises(DataError, match="more rows than the limit"):
        Workspace.open(saved)
