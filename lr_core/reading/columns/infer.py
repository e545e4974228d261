"""Gives each column its type: a sample suggests one, which is then checked on every cell."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.cells import Cells, as_mask, sample
from lr_core.reading.columns import missing_codes
from lr_core.reading.columns.cell_kinds import cell_kind
from lr_core.reading.columns.cell_patterns import LONGEST, Shapes, shape_of
from lr_core.reading.columns.cell_words import MISSING_MARK
from lr_core.reading.columns.column import Column, Unread, unread_cells
from lr_core.reading.columns.date_figures import figures_as_dates
from lr_core.reading.columns.date_formats import date_shape
from lr_core.reading.columns.dates import plain_dates, read_dates
from lr_core.reading.columns.numbers import MARK_REMARKS, plain_numbers, read_numbers
from lr_core.reading.columns.text import read_texts
from lr_core.reading.columns.times import read_times
from lr_core.reading.options import ReadOptions
from lr_core.table.phrases.numbers import NumberReason
from lr_core.table.vocabulary import names_time

# Threads pay for themselves only on long columns.
_THREADED_FROM_ROWS = 30_000
# A type is tried on the whole column if this share of the sample suggests it.
_WORTH_TRYING = 1 / 6


@dataclass(frozen=True)
class _Job:
    name: str
    cells: pa.ChunkedArray
    separator: str | None
    missing: Sequence[str] | None
    codes: str | None
    kind: str | None
    decimal: str | None
    date_order: str | None
    day_zero: np.datetime64
    presume_point: bool


def type_columns(
    cells: Cells, options: ReadOptions, separator: str | None, progress: Callable[[float], None]
) -> dict[str, Column]:
    jobs = [
        _Job(
            name,
            column,
            separator,
            options.missing,
            options.chosen("codes", name),
            options.chosen("types", name),
            "." if name in cells.exact else options.chosen("decimal", name),
            options.chosen("date_order", name),
            cells.day_zero,
            presume_point=separator == ",",
        )
        for name, column in zip(cells.table.column_names, cells.table.columns, strict=True)
    ]
    columns: list[Column] = []
    if len(cells) < _THREADED_FROM_ROWS:
        columns += map(_read, jobs)
    else:
        with ThreadPoolExecutor(min(2 * pa.cpu_count(), 8)) as threads:
            for column in threads.map(_read, jobs):
                columns.append(column)
                progress(len(columns) / len(jobs))
    proven = {proof for column in columns for proof in column.proves.items()}
    return {
        job.name: _settled(job, column, proven) for job, column in zip(jobs, columns, strict=True)
    }


def _settled(job: _Job, column: Column, proven: set[tuple[str, str]]) -> Column:
    """Answers a column's question from the rest of the file, where that can be done."""
    if (
        job.presume_point
        and column.is_likely
        and not column.question
        and ("decimal", ",") in proven
    ):
        column = _read(replace(job, presume_point=False))
    question = column.question
    if question is None:
        return column
    answers = [answer.value for answer in question.answers]
    if question.option == "types" or "swapped" in answers:
        return column
    followed = [value for value in answers if (question.option, value) in proven]
    # Where decimals have commas, dates start with the day.
    if not followed and answers == ["dmy", "mdy"] and ("decimal", ",") in proven:
        followed = ["dmy"]
    # Files with dotted dates often use the point as a thousands mark.
    is_continental = ("dots", "dates") in proven and job.separator != ","
    is_likely = column.is_likely and not (question.option == "decimal" and is_continental)
    if len(followed) != 1 and not is_likely:
        return replace(column, remarks={})
    if len(followed) == 1 and followed[0] != answers[0]:
        if question.option == "decimal":
            return _read(replace(job, decimal=followed[0]))
        return _read(replace(job, date_order=followed[0]))
    remarks = dict(column.remarks)
    if question.option == "decimal" and not (followed or remarks) and job.separator != ",":
        remarks[MARK_REMARKS[answers[0]]] = question.answers[0].description
    return replace(column, question=None, remarks=remarks)


def _read(job: _Job) -> Column:
    if not job.missing:
        return _typed(job)
    given = filter(None, map(str.strip, job.missing))
    cells, unread = _without(job.cells, given, pc.utf8_trim_whitespace(job.cells))
    column = _typed(replace(job, cells=cells))
    if column.kind == "number":
        column = missing_codes.without_given_codes(job.cells, column, job.missing)
    return replace(column, unread=unread + column.unread)


def _typed(job: _Job) -> Column:
    if job.kind == "text":
        return read_texts(job.cells, as_typed=True)
    shown = sample(job.cells)
    if not shown and job.kind != "date":
        return Column("number", np.full(len(job.cells), np.nan))
    if (
        shown
        and job.kind != "number"
        and (dates := plain_dates(job.cells, shown, job.name, job.date_order))
    ):
        return dates
    if numbers := _plain_numbers_with_gaps(job, shown):
        return _reinterpreted(job, shown, numbers)
    return _by_shapes(job, shown) or read_texts(job.cells)


def _plain_numbers_with_gaps(job: _Job, shown: list[str]) -> Column | None:
    """Reads plain numbers by the fast path, blanking marks such as n/a if needed. Else None."""
    if numbers := plain_numbers(job.cells, shown, job.decimal, job.presume_point):
        return numbers
    # A dash may be an accountant's zero.
    marks = {cell for cell in shown if MISSING_MARK.fullmatch(cell) and "-" not in cell}
    figures = [cell for cell in shown if cell not in marks]
    if not marks or set(map(cell_kind, figures)) != {"number"}:
        return None
    cells, unread = _without(job.cells, marks, job.cells)
    numbers = plain_numbers(cells, figures, job.decimal, job.presume_point)
    return numbers and replace(numbers, unread=unread)


def _without(
    cells: pa.ChunkedArray, marks: Iterable[str], trimmed: pa.ChunkedArray
) -> tuple[pa.ChunkedArray, tuple[Unread, ...]]:
    is_mark = pc.is_in(trimmed, pa.array(list(marks), pa.string()))
    unread = unread_cells(cells, np.flatnonzero(as_mask(is_mark)), NumberReason.MARKED_MISSING)
    return pc.if_else(is_mark, None, cells), unread


def _by_shapes(job: _Job, shown: list[str]) -> Column | None:
    kinds = [cell_kind(cell) for cell in shown]
    enough = _WORTH_TRYING * sum(kind not in ("blank", "missing") for kind in kinds)
    numbers, times = kinds.count("number") + kinds.count("measure"), kinds.count("clock")
    expected = job.kind == "date" or names_time(job.name)
    # Foreign month names count as text cell by cell, so also count any text shaped like a date.
    worded = (cell for cell, kind in zip(shown, kinds, strict=True) if kind in ("text", "measure"))
    dates = kinds.count("date")
    dates += sum(bool(date_shape(shape_of(cell[:LONGEST]), expected, True)) for cell in worded)
    if job.kind is None and max(numbers, dates, times) < enough:
        return None
    shapes, forced = Shapes(job.cells), bool(job.kind)
    has_units = "measure" in kinds and "date" not in kinds
    if (times > dates or has_units) and (column := read_times(shapes, job.name, job.kind)):
        return column
    if job.kind != "number" and dates and (dates >= enough or forced):
        column = read_dates(shapes, job.name, job.date_order, expected, forced, job.day_zero)
        if column:
            return column
    column = read_numbers(shapes, job.name, job.decimal, job.separator, forced=forced)
    return _reinterpreted(job, shown, column) if column and column.kind == "number" else column


def _reinterpreted(job: _Job, shown: list[str], numbers: Column) -> Column:
    """Checks a number column for dates, identifiers and missing-value codes, and converts them."""
    low, high = missing_codes.bounds(numbers.values)
    if job.kind != "number":
        numbers = figures_as_dates(
            job.cells, shown, numbers, job.name, job.date_order, bool(job.kind), job.day_zero
        )
        if numbers.kind == "date":
            return numbers
        if remarks := missing_codes.identifier_remark(job.cells, numbers, low, high, job.name):
            return replace(read_texts(job.cells, as_typed=True), remarks=remarks)
    if job.missing is None or job.codes:
        ends = (low, high)
        return missing_codes.without_guessed_codes(job.cells, numbers, ends, job.name, job.codes)
    return numbers
