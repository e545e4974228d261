"""A column of cells as dates."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from functools import partial

import numpy as np
import pyarrow as pa

from lr_core import wording
from lr_core.errors import DataError
from lr_core.reading.cells import Cells, converted
from lr_core.reading.columns.cell_patterns import Shapes
from lr_core.reading.columns.column import ENOUGH, Column, brief, unread_cells
from lr_core.reading.columns.date_formats import FIXED, ZONES, date_shape
from lr_core.reading.columns.date_order import YEAR, order_question, possible_readings, unswapped
from lr_core.reading.columns.date_values import (
    NO_MOMENT,
    DateReading,
    Dates,
    as_read,
    dated,
    from_day_numbers,
    has_times,
    part,
    week_remarks,
)
from lr_core.reading.columns.month_names import month_numbers
from lr_core.table.notes import Reason
from lr_core.table.phrases.dates import ORDER_WORDS, DateNote, DateQuestion, DateReason
from lr_core.table.vocabulary import PERIOD, folded, names_dates, names_years

_ISO = re.compile(r"[12]\d{3}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?")
_DAY_NUMBER = re.compile(r"9{5}(?:[.,]9+)?")
_DAYS_IN = {"day": 1, "week": 7, "month": 28, "quarter": 90, "half-year": 181, "year": 365}


def plain_dates(
    cells: pa.ChunkedArray, shown: list[str], name: str, order: str | None
) -> Column | None:
    """ISO dates, converted by Arrow. None if any cell is something else."""
    if not all(map(_ISO.fullmatch, shown)):
        return None
    values = converted(cells.chunks, len(cells), pa.timestamp("us"))
    return None if values is None else unswapped(Column("date", values), cells, name, order)


def read_dates(
    shapes: Shapes,
    name: str,
    order: str | None,
    expected: bool,
    forced: bool,
    day_zero: np.datetime64 = Cells.day_zero,
) -> Column | None:
    """Reads dates in any format. None if too few of the cells are dates."""
    cells = shapes.cells
    groups = _groups(shapes, name, expected, forced)
    if not forced and all(group.meaning.period() == "year" for group in groups):
        return None
    if not (forced or order) and (seasons := _seasons(shapes, groups)):
        return seasons
    readings = possible_readings(groups, len(cells), name, order)
    if not readings:
        return None
    reading, values = readings[0], readings[0].values
    is_shaped, needs_order = np.zeros((2, len(values)), dtype=bool)
    for group in groups:
        is_shaped[group.positions] = True
        needs_order[group.positions] = FIXED not in group.meaning.roles
    question = order_question(name, cells, readings) if len(readings) > 1 else None
    remarks, proves = _remarks_and_proofs(groups, reading, cells)
    if question:
        proves.pop("date_order", None)
    remarks |= _add_day_numbers(shapes, values, day_zero, (50 if names_dates(name) else 2) * YEAR)
    if not forced and len(dated(values)) < ENOUGH * shapes.stated:
        return None

    failed = shapes.filled() & np.isnat(values)
    cause = Reason(DateReason.NOT_REAL)
    if needs_order.any() and len(reading.order) == 3:
        cause = Reason(DateReason.NOT_IN_ORDER, order=ORDER_WORDS[reading.order])
    unread = unread_cells(cells, np.flatnonzero(failed & is_shaped), cause)
    unread += unread_cells(cells, np.flatnonzero(failed & ~is_shaped))
    column = Column("date", values, unread, "", remarks, proves, question)
    is_likely = "dots" in proves and reading.order == "dmy"
    column = replace(column, is_likely=is_likely, date_order=reading.order or None)
    column = _with_other_periods_marked(column, cells, groups, reading.order)
    are_days = all(group.meaning.period(reading.order) == "day" for group in groups)
    if are_days and not (question or any(group.meaning.word for group in groups)):
        column = unswapped(column, cells, name, order, needs_order)
    return _in_one_time_zone(column, groups)


def read_date(text: str, order: str | None = None) -> datetime:
    """A typed date, read as a file's would be. `order` is a column's `date_order`."""
    cell = text.strip()
    shapes = Shapes(pa.chunked_array([[cell]], pa.string()))
    order = None if re.fullmatch(r"(?:19|20)\d{6}", cell) else order
    column = read_dates(shapes, "Date", order, expected=True, forced=True)
    facts = {"cell": brief(cell), "example": "2024-03-25 or 25 Mar 2024"}
    could_lack_year = column and column.date_order in ("md", "ym") and column.date_order != order
    if column is None or column.gaps()[0] or (could_lack_year and not re.search(r"\d{4}", cell)):
        raise DataError(DateQuestion.UNREADABLE.format(**facts))
    if column.question and not column.is_likely:
        ways = (ORDER_WORDS[answer.value] for answer in column.question.answers)
        raise DataError(DateQuestion.AMBIGUOUS.format(ways=wording.listing(ways, "or"), **facts))
    return column.values[0].item()


def _groups(shapes: Shapes, name: str, expected: bool, forced: bool) -> list[Dates]:
    """The cells that are shaped like dates, with their month names looked up."""
    groups = list(shapes.groups(partial(date_shape, expected=expected, any_word=True)))
    if not expected and any(group.meaning.could_lack_year for group in groups):
        groups = list(shapes.groups(partial(date_shape, expected=True, any_word=True)))
    if any(group.meaning.period("dmy") == "day" for group in groups):  # 45362 is a day number
        groups = [g for g in groups if not (g.meaning.is_compact and g.digits.shape[1] == 5)]
    named = [group.meaning for group in groups if group.meaning.word]
    words = {shape.word for shape in named if folded(shape.word) not in PERIOD}
    # Ordinary words, such as Set, are months in some language, so look them up only with further
    # evidence of dates.
    is_named = forced or names_dates(name) or names_years(name)
    with_years = [shape for shape in named if not shape.could_lack_year]
    is_full = any(shape.period() == "day" for shape in with_years)
    is_varied = len(words) > 2 and (with_years or any(shape.month for shape in named))
    are_most = forced or sum(map(len, groups)) >= ENOUGH * shapes.stated
    months = month_numbers(words) if are_most and (is_named or is_full or is_varied) else {}
    for at, group in enumerate(groups):
        if month := months.get(group.meaning.word):
            groups[at] = replace(group, meaning=replace(group.meaning, month=month))
    return [group for group in groups if group.meaning.month or not group.meaning.word]


def _remarks_and_proofs(
    groups: list[Dates], reading: DateReading, cells: pa.ChunkedArray
) -> tuple[dict[str, str], dict[str, str]]:
    """The remarks on a reading, and what it proves about the file's other dates."""
    values = reading.values
    remarks: dict[str, str] = {}
    proves: dict[str, str] = {}
    if marked := [group for group in groups if group.meaning.has_remark]:
        remarks[DateNote.REMARK] = as_read(cells, values, marked[0].positions[0])
    if all(group.meaning.period(reading.order) == "week" for group in groups):
        remarks |= week_remarks(values)
    doubtful = [g for g in groups if FIXED not in g.meaning.roles or g.meaning.could_lack_year]
    some = [at for group in doubtful for at in group.positions[:100] if not np.isnat(values[at])]
    if not some or not reading.order:
        return remarks, proves
    # 1/1/2020 shows nothing about the order.
    telling = [at for at in some if values[at].item().day != values[at].item().month]
    shape = doubtful[0].meaning
    if reading.order != "ym" or shape.is_compact or shape.word:
        remarks[DateNote[reading.order.upper()]] = as_read(cells, values, (telling or some)[0])
    if telling and len(reading.order) == 3 and not shape.is_compact:
        proves["date_order"] = reading.order
    if all(group.meaning.is_dotted for group in doubtful):
        proves["dots"] = "dates"
    return remarks, proves


def _add_day_numbers(
    shapes: Shapes, values: np.ndarray, day_zero: np.datetime64, near: np.timedelta64
) -> dict[str, str]:
    """Fills in the cells such as 45362 that fall near the column's other dates."""
    known = dated(values)
    remarks: dict[str, str] = {}
    for group in shapes.groups(_DAY_NUMBER.fullmatch) if 0 < len(known) < shapes.stated else ():
        places = 10.0 ** (4 - np.arange(group.digits.shape[1]))
        days = from_day_numbers((group.digits - ord("0")) @ places, day_zero)
        is_near = (days > known.min() - near) & (days < known.max() + near)
        values[group.positions[is_near]] = days[is_near]
        for at in group.positions[is_near][:1]:
            remarks[DateNote.DAY_NUMBERS] = as_read(shapes.cells, values, at)
    return remarks


def _seasons(shapes: Shapes, groups: list[Dates]) -> Column | None:
    """Reads two-year seasons (2009/10, 2010/11) as their first year. None for other columns."""
    years = np.full(len(shapes.cells), np.nan)
    for group in groups:
        if group.meaning.roles.get("ym") != "yyyymm" or group.meaning.is_compact:
            return None
        years[group.positions] = starts = part(group, "yyyymm", "y")
        if ((starts + 1) % 100 != part(group, "yyyymm", "m")).any():
            return None
    if np.nanmin(years) == np.nanmax(years) or sum(map(len, groups)) < ENOUGH * shapes.stated:
        return None
    unread = unread_cells(shapes.cells, np.flatnonzero(shapes.filled() & np.isnan(years)))
    example = f"{groups[0].example} is {groups[0].example[:4]}"
    return Column("number", years, unread, remarks={DateNote.SEASONS: example})


def _in_one_time_zone(column: Column, groups: list[Dates]) -> Column:
    """Converts times to one offset if the time zone changes between rows; else keeps them."""
    ahead = np.full(len(column.values), NO_MOMENT.view("m8[us]"))
    for group in groups:
        if (shape := group.meaning).zone or shape.offset_sign:
            roles = next(iter(shape.roles.values()))
            offset = part(group, roles, "Z") * 60 + part(group, roles, "z")
            minutes = ZONES.get(shape.zone, 0) * 60 + shape.offset_sign * offset
            ahead[group.positions] = minutes.astype("m8[m]")
    offsets, local = dated(ahead), np.asarray(column.values)
    if not len(offsets):
        return column
    if (offsets == offsets[0]).all() or not has_times(local):
        return replace(column, remarks={**column.remarks, DateNote.ONE_ZONE: ""})
    values = np.where(np.isnat(ahead), local, local - (ahead - offsets[0]))
    remarks = {**column.remarks, DateNote.ZONES: ""}
    return replace(column, values=values, local=local, remarks=remarks)


def _with_other_periods_marked(
    column: Column, cells: pa.ChunkedArray, groups: list[Dates], order: str
) -> Column:
    """Marks the cells whose period differs from the column's usual one, such as years among months.

    They would count the same time twice. Among days they become unread; otherwise, if they overlap
    the rest, they are listed in `other_periods`.
    """
    values = np.asarray(column.values)
    parts = defaultdict(list)
    for group in groups:
        read = group.positions[~np.isnat(values[group.positions])]
        if len(read):
            parts[group.meaning.period(order)].append(read)
    if len(parts) < 2:
        return column
    positions = {period: np.concatenate(parts[period]) for period in _DAYS_IN if period in parts}
    main = max(positions, key=lambda period: len(positions[period]))
    usual = values[positions.pop(main)]
    others: dict[int, Reason] = {}
    unread = column.unread
    for period, odd in positions.items():
        end = values[odd].max() + np.timedelta64(_DAYS_IN[period], "D")
        if main == "day":
            values[odd] = NO_MOMENT
            unread += unread_cells(cells, odd, DateReason.NOT_FULL)
        elif period != "day" and values[odd].min() <= usual.max() and usual.min() < end:
            reason = Reason(DateReason.OTHER_PERIOD, period=period, main=main)
            others |= dict.fromkeys(odd.tolist(), reason)
    return replace(column, unread=unread, other_periods=others)
