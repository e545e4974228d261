"""Gives each column its type: a sample suggests one, and every cell then has to bear it out."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.cells import Cells, as_mask, sample
from lr_core.reading.columns import missing_codes
from lr_core.reading.columns.cell_kinds import cell_kind
from lr_core.reading.columns.cell_patterns import LONGEST, Shapes, shape_of
from lr_core.reading.columns.column import MARKED_MISSING, Column, unread_cells
from lr_core.reading.columns.date_formats import date_shape
from lr_core.reading.columns.date_order import EVEN, evenness
from lr_core.reading.columns.dates import are_usual_serials, plain_dates, read_dates, serial_dates
from lr_core.reading.columns.numbers import MARK_REMARKS, plain_numbers, read_numbers
from lr_core.reading.columns.text import read_texts
from lr_core.reading.options import Options
from lr_core.table.vocabulary import names_dates, names_labels, names_time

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
    kind: str | None
    decimal: str | None
    date_order: str | None
    presume_point: bool


def type_columns(
    cells: Cells, options: Options, separator: str | None, progress: Callable[[float], None]
) -> dict[str, Column]:
    jobs = [
        _Job(
            name,
            column,
            separator,
            options.missing,
            options.chosen("types", name),
            "." if name in cells.exact else options.chosen("decimal", name),
            options.chosen("date_order", name),
            presume_point=separator == ",",
        )
        for name, column in zip(cells.table.column_names, cells.table.columns, strict=True)
    ]
    columns: list[Column] = []
    with ThreadPoolExecutor(min(2 * pa.cpu_count(), 8)) as threads:
        is_long = len(cells) >= _THREADED_FROM_ROWS
        for column in threads.map(_read, jobs) if is_long else map(_read, jobs):
            columns.append(column)
            if is_long:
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
    followed = [value for value in answers if (question.option, value) in proven]
    # Where decimals have commas, dates start with the day.
    if not followed and answers == ["dmy", "mdy"] and ("decimal", ",") in proven:
        followed = ["dmy"]
    # And where dates have dots, 1.234 may well be a thousand.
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
    given = pa.array([code.strip() for code in job.missing if code.strip()], pa.string())
    is_code = pc.is_in(pc.utf8_trim_whitespace(job.cells), given)
    unread = unread_cells(job.cells, np.flatnonzero(as_mask(is_code)), MARKED_MISSING)
    column = _typed(replace(job, cells=pc.if_else(is_code, None, job.cells)))
    if column.kind == "number":
        column = missing_codes.without_given_codes(job.cells, column, job.missing)
    return replace(column, unread=unread + column.unread)


def _typed(job: _Job) -> Column:
    if job.kind == "text":
        return read_texts(job.cells, as_typed=True)
    shown = sample(job.cells)
    if not shown and job.kind != "date":
        return Column("number", np.full(len(job.cells), np.nan))
    if shown and job.kind != "number" and (dates := plain_dates(job.cells, shown)):
        return dates
    column = plain_numbers(job.cells, shown, job.decimal, job.presume_point) or _by_shapes(
        job, shown
    )
    if column is None:
        return read_texts(job.cells)
    return _second_look(job, column) if column.kind == "number" else column


def _by_shapes(job: _Job, shown: list[str]) -> Column | None:
    kinds = [cell_kind(cell) for cell in shown]
    enough = _WORTH_TRYING * sum(kind not in ("blank", "missing") for kind in kinds)
    numbers, dates = kinds.count("number") + kinds.count("measure"), kinds.count("date")
    expected = job.kind == "date" or ("text" in kinds and names_time(job.name))
    if expected:
        texts = (cell for cell, kind in zip(shown, kinds, strict=True) if kind == "text")
        dates += sum(bool(date_shape(shape_of(cell[:LONGEST]), True)) for cell in texts)
    if job.kind is None and max(numbers, dates) < enough:
        return None
    shapes = Shapes(job.cells)
    if job.kind != "number" and dates and (dates >= enough or job.kind):
        column = read_dates(shapes, job.name, job.date_order, expected, forced=bool(job.kind))
        if column:
            return column
    return read_numbers(shapes, job.name, job.decimal, job.separator, forced=bool(job.kind))


def _second_look(job: _Job, numbers: Column) -> Column:
    """Figures may yet be dates, identifiers, or codes for "missing"."""
    low, high = missing_codes.bounds(numbers.values)
    if job.kind != "number":
        if dates := _figures_as_dates(job, numbers, low, high):
            return dates
        if remarks := missing_codes.identifier_remark(job.cells, numbers, low, high, job.name):
            return replace(read_texts(job.cells, as_typed=True), remarks=remarks)
    if job.missing is None:
        return missing_codes.without_guessed_codes(job.cells, numbers, low, high)
    return numbers


def _figures_as_dates(job: _Job, numbers: Column, low: float, high: float) -> Column | None:
    if job.kind == "date":
        are_years = 1600 <= low <= high <= 2200
        dates = read_dates(Shapes(job.cells), job.name, job.date_order, True, forced=are_years)
        return dates or serial_dates(job.cells, numbers)
    is_month_dot_year = high < 13 and bool(numbers.proves)
    if numbers.unit or not low >= 1 or not (high > 10_000 or is_month_dot_year):
        return None
    is_promised = names_dates(job.name)
    if is_promised and are_usual_serials(low, high):
        return serial_dates(job.cells, numbers)
    are_months = 180_001 <= high <= 210_012 and low >= 1800
    are_days = 18_000_101 <= low <= high <= 21_001_231
    if not (is_promised or ((are_months or are_days) and _end_like_dates(numbers.values))):
        return None
    dates = read_dates(Shapes(job.cells), job.name, job.date_order, True, forced=False)
    if dates is None or np.mean(dates.gaps() & ~numbers.gaps()) > (0.05 if is_promised else 0):
        return None
    return dates if is_promised or _speak_for_themselves(dates, are_days, job.name) else None


def _end_like_dates(values: np.ndarray) -> bool:
    """A glance that spares most columns of large numbers from being tried as dates."""
    start = values[:20]
    return bool((start[start > 10_000] % 100 <= 31).all())


def _speak_for_themselves(dates: Column, are_days: bool, name: str) -> bool:
    """Without a header that says so, digits are dates only if chance cannot explain them."""
    if dates.question:
        return False
    is_main = ~dates.gaps()
    is_main[list(dates.other_periods)] = False
    values = dates.values[is_main]
    if not are_days:  # month after month, from one year into the next
        months = np.unique(values.astype("M8[M]"))
        return evenness(values) == EVEN and len(months) >= 12 and np.ptp(months.astype("M8[Y]")) > 0
    is_identifier = names_labels(name) and not names_time(name)
    return not is_identifier and len(np.unique(values[:10_000])) >= (1 if names_time(name) else 5)
