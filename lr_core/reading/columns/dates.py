"""A column of cells as dates."""

import re
from collections import Counter
from dataclasses import replace
from datetime import datetime
from functools import partial

import numpy as np
import pyarrow as pa

from lr_core import wording
from lr_core.reading.cells import converted
from lr_core.reading.columns.cell_patterns import Shapes
from lr_core.reading.columns.column import ENOUGH, Column, unread_cells
from lr_core.reading.columns.date_formats import FIXED, DateShape, date_shape
from lr_core.reading.columns.date_order import days_or_months, possible_readings
from lr_core.reading.columns.date_values import (
    MICROSECONDS_A_DAY,
    NO_MOMENT,
    Dates,
    Reading,
    minutes_ahead,
    read_in_order,
    read_without_year,
    roles_in,
)
from lr_core.table.table import Answer, Question
from lr_core.table.vocabulary import names_months, names_years

_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first", "ym": "year and month"}
_ORDERS |= {"md": "month and day"}
_PERIODS = ("day", "week", "month", "quarter", "half-year", "year")
_ISO = re.compile(r"[12]\d{3}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?")
_SERIAL_ZERO = np.datetime64("1899-12-30", "us")
_LAST_SERIAL = 2_958_465
NO_YEAR = "The dates in {columns} have no year, so one was assumed: {example}."
_SHORT_YEAR = "Read {columns} as months with their year: {example}."


def plain_dates(cells: pa.ChunkedArray, shown: list[str]) -> Column | None:
    """The quick way, for ISO dates. None if any cell needs more thought."""
    if not all(map(_ISO.fullmatch, shown)):
        return None
    values = converted(cells.chunks, len(cells), pa.timestamp("us"))
    return None if values is None else Column("date", values)


def read_dates(
    shapes: Shapes, name: str, order: str | None, expected: bool, forced: bool
) -> Column | None:
    """Dates in any spelling. None if too few of the cells are such."""
    groups = list(shapes.groups(partial(date_shape, expected=expected)))
    if not forced and all(group.meaning.period == "year" for group in groups):
        return None
    if sum(len(group) for group in groups if group.meaning.could_lack_year) * 2 > sum(
        map(len, groups)
    ):
        groups = groups if expected else list(shapes.groups(partial(date_shape, expected=True)))
        readings = _short_readings(groups, len(shapes.cells), name, order)
    else:
        readings = _readings(groups, len(shapes.cells), name, order)
    reading = readings[0]
    if not forced and _are_seasons(groups):
        return _first_years(shapes, groups)
    if not forced and reading.found < ENOUGH * shapes.stated:
        return None
    values = reading.values
    open_groups = [group for group in groups if FIXED not in group.meaning.roles]
    question = _question(name, shapes, readings) if len(readings) > 1 else None
    is_dotted = bool(open_groups) and all(group.meaning.is_dotted for group in open_groups)
    proves = {"dots": "dates"} if is_dotted else {}
    remarks = _shift_zones(groups, values)
    short = [group for group in groups if group.meaning.could_lack_year]
    if example := _example(short, values):
        remarks[NO_YEAR if reading.order == "md" else _SHORT_YEAR] = example
    if open_groups and (example := _example(open_groups, values)):
        remarks[f"Dates in {{columns}} are {_ORDERS[reading.order]}: {{example}}."] = example
        if not question and _shows_order(open_groups[0].meaning, values):
            proves["date_order"] = reading.order

    is_date_shaped = np.zeros(len(values), dtype=bool)
    for group in groups:
        is_date_shaped[group.positions] = True
    failed = shapes.filled() & np.isnat(values)
    cause = f"is no date when read {_ORDERS[reading.order]}" if open_groups else "is no real date"
    unread = unread_cells(shapes.cells, np.flatnonzero(failed & is_date_shaped), cause)
    unread += unread_cells(shapes.cells, np.flatnonzero(failed & ~is_date_shaped))
    column = Column("date", values, unread, "", remarks, proves, question)
    column = replace(column, is_likely=is_dotted and reading.order == "dmy")
    return (
        column if reading.order == "md" else _in_one_period(column, shapes, groups, reading.order)
    )


def are_usual_serials(low: float, high: float) -> bool:
    """From 1920 on, and ending between 1958 and 2100. Below that, 20191 may be a quarter."""
    return low >= 7306 and 21_186 <= high <= 73_051


def serial_dates(cells: pa.ChunkedArray, numbers: Column) -> Column:
    """A spreadsheet's count of days, to the nearest second."""
    serials = numbers.values
    is_day = (serials >= 1) & (serials <= _LAST_SERIAL)
    seconds = np.rint(np.where(is_day, serials, 0) * (MICROSECONDS_A_DAY // 1_000_000))
    values = np.where(is_day, _SERIAL_ZERO + seconds.astype("m8[s]"), NO_MOMENT)
    unread = unread_cells(cells, np.flatnonzero(~is_day & ~numbers.gaps()), "is no real date")
    remarks = {}
    if is_day.any():
        first = int(is_day.argmax())
        example = f"{wording.cell(float(serials[first]))} is {_in_words(values[first])}"
        remarks["Read {columns} as a spreadsheet's day numbers: {example}."] = example
    return Column("date", values, numbers.unread + unread, remarks=remarks)


def _readings(groups: list[Dates], length: int, name: str, order: str | None) -> list[Reading]:
    offered = {way for group in groups for way in group.meaning.roles}
    orders = [order] if order in offered else [way for way in _ORDERS if way in offered]
    readings = [read_in_order(groups, way or FIXED, length) for way in orders or [FIXED]]
    most = max(reading.found for reading in readings)
    months = [reading for reading in readings if reading.order == "ym" and reading.found == most]
    if months and names_months(name):
        return months
    return possible_readings(readings, any(group.meaning.is_compact for group in groups))


def _short_readings(
    groups: list[Dates], length: int, name: str, order: str | None
) -> list[Reading]:
    """For cells such as Mar-10, which is a day or a month."""
    short = [group for group in groups if group.meaning.could_lack_year]
    days, months = read_without_year(short, length), read_in_order(groups, "ym", length)
    if order in ("md", "ym"):
        return [days if order == "md" else months]
    rival = read_in_order(short, "ym", length)
    if rival.found >= days.found and (names_months(name) or names_years(name)):
        return [months]
    return [days if way is days else months for way in days_or_months(days, rival)]


def _shows_order(shape: DateShape, values: np.ndarray) -> bool:
    """1/1/2020 says nothing about how the file's other dates are written."""
    some = values[~np.isnat(values)][:100].astype(datetime)
    return not shape.is_compact and any(when.day != when.month for when in some)


def _are_seasons(groups: list[Dates]) -> bool:
    """2009/10, 2010/11 and 2011/12 are years that straddle, not months."""
    if {group.meaning.roles.get(FIXED) for group in groups} != {"yyyymm"}:
        return False
    digits = np.concatenate([group.digits for group in groups]).astype(np.int16) - ord("0")
    starts, ends = digits[:, 2:4] @ (10, 1), digits[:, 4:6] @ (10, 1)
    return bool(((starts + 1) % 100 == ends).all() and np.ptp(starts) > 0)


def _first_years(shapes: Shapes, groups: list[Dates]) -> Column:
    years = np.full(len(shapes.cells), np.nan)
    for group in groups:
        years[group.positions] = (group.digits[:, :4] - ord("0")) @ (1000, 100, 10, 1)
    unread = unread_cells(shapes.cells, np.flatnonzero(shapes.filled() & np.isnan(years)))
    example = f"{groups[0].example} is {groups[0].example[:4]}"
    remarks = {"Read a span of two years as its first in {columns}: {example}.": example}
    return Column("number", years, unread, remarks=remarks)


def _shift_zones(groups: list[Dates], values: np.ndarray) -> dict[str, str]:
    """Clock times stay as written, unless a change of zone would bend the time between rows."""
    zoned = [(group, ahead) for group in groups if (ahead := minutes_ahead(group)) is not None]
    if not zoned:
        return {}
    offsets = np.concatenate([ahead for _, ahead in zoned])
    are_days = not (values[~np.isnat(values)].view(np.int64) % MICROSECONDS_A_DAY).any()
    if are_days or np.ptp(offsets) == 0:
        return {"Kept the times in {columns} as written, without their time zone.": ""}
    for group, ahead in zoned:
        values[group.positions] -= ahead.astype("m8[m]")
    return {"Converted {columns} to UTC, because the time zone changes between rows.": ""}


def _in_one_period(column: Column, shapes: Shapes, groups: list[Dates], order: str) -> Column:
    """Years, quarters and months stacked in one column would count the same time thrice."""
    positions: dict[str, list[np.ndarray]] = {}
    counts: Counter[str] = Counter()
    for group in groups:
        is_month = order == "ym" and roles_in(group.meaning, order) == "yyyymm"
        period = "month" if is_month else group.meaning.period
        read = group.positions[~np.isnat(column.values[group.positions])]
        positions.setdefault(period, []).append(read)
        counts[period] += len(read)
    main = max(_PERIODS, key=counts.__getitem__)
    others: dict[int, str] = {}
    unread = column.unread
    for period in positions.keys() - {main}:
        odd = np.concatenate(positions[period])
        if main == "day":
            column.values[odd] = NO_MOMENT
            unread += unread_cells(shapes.cells, odd, "is not a full date")
        elif period != "day":
            others |= dict.fromkeys(odd.tolist(), f"is a {period}, in a table of {main}s")
    return replace(column, unread=unread, other_periods=others)


def _question(name: str, shapes: Shapes, readings: list[Reading]) -> Question:
    differs = readings[0].values.view(np.int64) != readings[1].values.view(np.int64)
    shown = np.flatnonzero(differs)[:2]
    texts = [shapes.cells[int(at)].as_py().strip() for at in shown]
    answers = []
    for reading in readings:
        pairs = zip(texts, reading.values[shown], strict=True)
        examples = dict.fromkeys(f"{text} is {_in_words(value)}" for text, value in pairs)
        answers.append(Answer(reading.order, f"{_ORDERS[reading.order]}: {', '.join(examples)}"))
    ways = wording.listing((_ORDERS[reading.order] for reading in readings), "or")
    text = f"The dates in “{name}”, such as {texts[0]}, could be {ways}."
    return Question(name, "date_order", text, tuple(answers))


def _example(groups: list[Dates], values: np.ndarray) -> str | None:
    """A cell and its date; if there is one, a cell whose day is not its month."""
    firsts = [(group.example, values[group.positions[0]]) for group in groups]
    dated = [(text, value) for text, value in firsts if not np.isnat(value)]
    dated.sort(key=lambda pair: pair[1].item().day == pair[1].item().month)
    return f"{dated[0][0]} is {_in_words(dated[0][1])}" if dated else None


def _in_words(value: np.datetime64) -> str:
    return "no date" if np.isnat(value) else wording.moment(value.astype(datetime))
