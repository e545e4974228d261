"""Carries steps and choices over to another file. Rows are matched by their contents."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.table.roles import columns_with
from lr_core.table.rows import RowMark, SummaryRow, row_words, rows_at
from lr_core.table.second_file import SecondFile
from lr_core.table.steps import prepare
from lr_core.table.table import Table
from lr_core.table.values import categories_of
from lr_core.wording import listing
from lr_core.workspace.recipe import ReadingChoices
from lr_core.workspace.source import Source

if TYPE_CHECKING:
    from lr_core.workspace.workspace import Workspace

NO_MATCH = "no single row of the new file holds what that row held"


def carried(old: Workspace, source: Source) -> Workspace:
    reading, lost = _reading_for(source, old.reading)
    guessed = old.guessed if not old.x else ()
    new = replace(old, source=source, reading=reading, guessed=guessed, not_carried=tuple(lost))
    new = _with_summary_rows(old, _with_file_rows(old, new))
    return replace(new, not_carried=(*new.not_carried, *_unmet_inputs(old, new)))


def with_second_file(old: Workspace, place: int, file: SecondFile) -> Workspace:
    """Replaces the second file of the join at `place`. Raises DataError if it cannot be joined."""
    join = old.steps[place].with_second_file(file)
    steps = (*old.steps[:place], join, *old.steps[place + 1 :])
    new = replace(old, steps=steps)
    if why := new.prepared.set_aside.get(place):
        raise DataError(why)
    return new


def has_like_columns(earlier: set[str], table: Table) -> bool:
    """Whether a table could be the next export of one that had the columns `earlier`."""
    return len(earlier.intersection(table.frame.columns)) >= max(0.75 * len(earlier), 1)


def _reading_for(source: Source, reading: ReadingChoices) -> tuple[ReadingChoices, list[str]]:
    """The reading choices to carry over. Answers about total rows apply to one file only."""
    rows = listing(row for row, _ in reading.rows)
    lost = [f"Your answer about row {rows} of the earlier file was not carried over."] * bool(rows)
    reading = replace(reading, rows=())
    try:
        source.read(reading)
    except DataError as error:
        reading = replace(reading, sheet=None, header_row=None, separator=None, encoding=None)
        source.read(reading)
        lost.append(f"Where and how the earlier table was read was not carried over. {error}")
    return reading, lost


def _with_file_rows(old: Workspace, new: Workspace) -> Workspace:
    """Moves corrections and left-out rows to the matching rows of the new file.

    A correction that the new file already contains is dropped.
    """
    marks = [mark for mark in _marks(old) if isinstance(mark, int)]
    if not marks:
        return new
    fixes = {
        place: step
        for place, step in old.prepared.plan
        if isinstance(step.corrects, int)
        and place not in old.prepared.set_aside
        and set(step.reads) <= set(old.as_read.frame.columns)
    }
    as_before = _matches(old.as_read, new.as_read, marks)
    mended = _matches(prepare(old.as_read, fixes.values()), new.as_read, marks) if fixes else {}
    made = {place for place, fix in fixes.items() if fix.corrects in mended.keys() - as_before}
    new = replace(new, steps=tuple(step for at, step in enumerate(new.steps) if at not in made))
    found = mended | as_before
    return _moved(new, {mark: found.get(mark) for mark in marks})


def _with_summary_rows(old: Workspace, new: Workspace) -> Workspace:
    """Carries over left-out summary rows, unless their figures have changed."""
    marks = [mark for mark in _marks(old) if isinstance(mark, SummaryRow)]
    if not marks:
        return new
    before, after = (_summary_rows(work, marks) for work in (old, new))
    return _moved(
        new,
        {
            mark: mark if mark in after and _are_alike(before[mark], after[mark]) else None
            for mark in before
        },
    )


def _summary_rows(work: Workspace, marks: list[SummaryRow]) -> dict[RowMark, pd.Series]:
    steps = tuple(step for step in work.steps if not isinstance(step.corrects, SummaryRow))
    return {
        mark: stage.frame.loc[row]
        for stage in replace(work, steps=steps).table.stages
        for mark, row in rows_at(stage, marks).items()
        if row in stage.frame.index
    }


def _are_alike(before: pd.Series, after: pd.Series) -> bool:
    shared = [name for name, held in before.items() if name in after and isinstance(held, float)]
    old, new = (pd.to_numeric(row[shared], errors="coerce") for row in (before, after))
    return bool(np.allclose(old, new, rtol=1e-12, atol=0, equal_nan=True))


def _marks(work: Workspace) -> list[RowMark]:
    corrected = (step.corrects for step in work.steps if step.corrects is not None)
    return list(dict.fromkeys([*corrected, *work.left_out]))


def _moved(work: Workspace, moves: dict[RowMark, RowMark | None]) -> Workspace:
    """Applies `moves` to the row marks. Those that move to None are dropped, and reported."""
    steps, lost = [], []
    for step in work.steps:
        if step.corrects is None or step.corrects not in moves:
            steps.append(step)
        elif (row := moves[step.corrects]) is not None:
            steps.append(step.moved_to(row))
        else:
            lost.append(f"“{step.describe()}” was not carried over: {NO_MATCH}.")
    moved = [moves.get(mark, mark) for mark in work.left_out]
    if gone := [row_words(mark) for mark in work.left_out if moves.get(mark, mark) is None]:
        lost.append(f"Leaving out {listing(gone)} was not carried over: {NO_MATCH}.")
    return replace(
        work,
        steps=tuple(steps),
        left_out=tuple(mark for mark in moved if mark is not None),
        not_carried=(*work.not_carried, *lost),
    )


def _matches(old: Table, new: Table, rows: list[int]) -> dict[RowMark, int]:
    """Maps old rows to equal new rows, on all shared columns, or else on those but row counters."""
    shared = [
        name
        for name in old.frame.columns
        if name in new.frame.columns and old.kind(name) == new.kind(name)
    ]
    counters = columns_with(old, "counter")
    found: dict[RowMark, int] = {}
    for columns in (shared, [name for name in shared if name not in counters]):
        wanted = [row for row in rows if row in old.frame.index and row not in found]
        if wanted and len(columns) * 2 > len(old.frame.columns):
            found |= _equal_rows(old.frame[columns], new.frame[columns], wanted)
    return found


def _equal_rows(old: pd.DataFrame, new: pd.DataFrame, rows: list[int]) -> dict[RowMark, int]:
    """Maps `rows` to equal rows of `new`. Duplicates pair in order, if both have equally many."""
    before, after = (pd.util.hash_pandas_object(frame, index=False) for frame in (old, new))
    before, after = (hashes[hashes.isin(before[rows])] for hashes in (before, after))
    later = after.groupby(after).groups
    pairs: dict[RowMark, int] = {}
    for held, earlier in before.groupby(before).groups.items():
        if len(later.get(held, ())) == len(earlier):
            pairs |= zip(earlier.tolist(), later[held].tolist(), strict=True)
    return {row: pairs[row] for row in rows if row in pairs}


def _unmet_inputs(old: Workspace, new: Workspace) -> list[str]:
    """A sentence for each scenario's category, and each column outside the model, that is gone."""
    table, words = new.table, []
    cases = {"The baseline": new.baseline} | {
        f"“{each.name}”": each.inputs for each in new.scenarios
    }
    for whose, inputs in cases.items():
        for name, value in inputs:
            is_category = name in table.columns_of("text") and name not in table.questions
            if is_category and value not in categories_of(table, name)[1]:
                words.append(f"{whose} sets {name} to “{value}”, which no row has now.")
    jobs = [
        ("the time", new.outlook.time),
        ("each point's name", new.label),
        ("what the forecast was split by", new.outlook.by),
        *(("a driver of the forecast", name) for name in new.outlook.drivers),
    ]
    for job, column in jobs:
        if column in old.table.frame.columns and column not in table.frame.columns:
            words.append(f"“{column}”, which was {job}, is not in the new file.")
    return words
