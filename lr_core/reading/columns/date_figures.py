"""Numbers that stand for dates: 20240131, 202405, 2024.1 and a spreadsheet's 45296."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.columns.cell_patterns import Shapes
from lr_core.reading.columns.column import Column, unread_cells
from lr_core.reading.columns.date_formats import names_period
from lr_core.reading.columns.date_order import evenness, steps_within_a_year
from lr_core.reading.columns.date_values import as_read, dated, from_day_numbers
from lr_core.reading.columns.dates import read_dates
from lr_core.table.phrases.dates import DateNote, DateQuestion, DateReason
from lr_core.table.table import Question, Reply
from lr_core.table.vocabulary import names_dates, names_labels, names_time
from lr_core.table.years import are_years

# A year and a period, or a year, a month, a day and perhaps a time.
_PACKED = re.compile(r"\s*(?:1[89]|2[01])\d\d(?:[.,]?[0-5]?\d|[01]\d[0-3]\d(?:\d\d){0,3})\s*")
# Under a header such as Date, also 310199, 31011999 and 01.2024.
_PACKED_IF_NAMED = re.compile(r"\s*(?:\d{6}|\d{8}|\d\d?\.\d{4})\s*")
# A column of day numbers must start after 1919 and end between 1958 and 2100. This keeps
# year-and-quarter codes such as 20191 from being read as day numbers.
_FIRST_DAY, _LAST_DAYS = 7306, (21_186, 73_051)
_FEWEST_FOR_PROOF = 5


def figures_as_dates(
    cells: pa.ChunkedArray,
    shown: list[str],
    numbers: Column,
    name: str,
    order: str | None,
    forced: bool,
    day_zero: np.datetime64,
) -> Column:
    """Converts a number column to dates if `forced`, or if its name or values prove it.

    Otherwise returns the numbers, with a doubt if they could all be dates.
    """
    is_named_date = forced or names_dates(name)
    packed = sum(map(bool, map(_PACKED.fullmatch, shown if is_named_date else shown[:3])))
    if not (is_named_date or (packed and not numbers.unit)):
        return numbers
    values = np.asarray(numbers.values)
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    are_day_numbers = (
        low >= _FIRST_DAY and _LAST_DAYS[0] <= high <= _LAST_DAYS[1] and not numbers.unit
    )
    if is_named_date and are_day_numbers:
        mixed = numbers.unread and read_dates(Shapes(cells), name, order, False, False, day_zero)
        return mixed or _day_numbers(cells, numbers, day_zero)
    is_coded = packed * 2 > len(shown) or any(map(_PACKED_IF_NAMED.fullmatch, shown))
    if not (forced or (is_coded if is_named_date else all(map(_PACKED.fullmatch, shown)))):
        return numbers
    is_dotted = are_years(values)
    if is_dotted and any(re.search(r"[.,]0[1-9]", cell) for cell in shown):
        cells = pc.replace_substring_regex(cells, r"([.,][1-9])$", r"\10")  # 2024.1 is October
    dates = read_dates(Shapes(cells), name, order, True, forced=forced and is_dotted)
    if forced:
        return dates or _day_numbers(cells, numbers, day_zero)
    may_fail = 0.05 if is_named_date and not is_dotted else 0
    if not dates or dates.kind != "date" or np.mean(dates.gaps() & ~numbers.gaps()) > may_fail:
        return numbers
    is_named_period = any(names_period(name, unit) for unit in "wmq")
    is_short = is_dotted or high < 100_000
    if (is_named_period if is_short and high > 100 else is_named_date) or _are_proven(dates, name):
        return dates
    example = as_read(cells, np.asarray(dates.values), at := int(dates.gaps().argmin()))
    answers = (
        Reply("number", DateQuestion.NUMBERS),
        Reply("date", DateQuestion.DATES.format(example=example)),
    )
    text = DateQuestion.FIGURES.format(name=name, cell=cells[at].as_py().strip())
    return replace(numbers, doubt=Question(name, "types", text, answers))


def _day_numbers(cells: pa.ChunkedArray, numbers: Column, day_zero: np.datetime64) -> Column:
    values = from_day_numbers(np.asarray(numbers.values), day_zero)
    is_gap = np.isnat(values)
    unread = unread_cells(cells, np.flatnonzero(is_gap & ~numbers.gaps()), DateReason.NOT_REAL)
    remarks: dict[str, str] = {DateNote.DAY_NUMBERS: as_read(cells, values, int(is_gap.argmin()))}
    return Column("date", values, numbers.unread + unread, remarks=remarks)


def _are_proven(dates: Column, name: str) -> bool:
    """Whether the values are too date-like for chance, so that no date-like header is needed."""
    if dates.question or (names_labels(name) and not names_time(name)):
        return False
    values = pd.unique(dated(np.delete(np.asarray(dates.values), list(dates.other_periods))))
    if len(dates.date_order or "ymd") == 3:
        return len(values) >= (1 if names_time(name) else _FEWEST_FOR_PROOF)
    # Periods (weeks, months, quarters) must be evenly spaced and cross a year's end.
    turns_a_year = np.ptp(values.astype("M8[Y]")) > np.timedelta64(0)
    is_regular = evenness(values) and steps_within_a_year(np.sort(values))
    return bool(len(values) >= _FEWEST_FOR_PROOF and turns_a_year and is_regular)
