"""A date made from its parts in several columns: year, month and day, or day and time."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.columns.column import Column, Unread
from lr_core.reading.columns.date_order import evenness
from lr_core.reading.columns.date_values import (
    NO_MOMENT,
    dated,
    has_times,
    is_in_order,
    week_start,
)
from lr_core.reading.columns.month_names import month_number, month_numbers
from lr_core.reading.columns.times import SECONDS_IN
from lr_core.table.notes import Reason
from lr_core.table.phrases.dates import DateNote, DateReason
from lr_core.table.vocabulary import names_part, names_years
from lr_core.table.years import are_years
from lr_core.wording import listing

Columns = Mapping[str, Column]
# A column's name and its figures, with NaN for a cell that is no such part.
Part = tuple[str, np.ndarray]

_COLUMNS_SEARCHED = 20
_MOST_LEVELS = 110
# A thirteenth month or a fifth quarter is often the whole year, and is let pass as no date.
_RANGES = {"quarter": (1, 4), "month": (1, 12), "week": (1, 53), "day": (1, 31)}
_RANGES |= {"day of year": (1, 366), "hour": (0, 24), "minute": (0, 59)}
_ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4}


def with_joined_date(columns: Columns) -> dict[str, Column]:
    columns = {name: _in_its_year(name, columns) for name in columns}
    searched = dict(list(columns.items())[:_COLUMNS_SEARCHED])
    has_dates = any(column.kind == "date" for column in columns.values())
    if not has_dates and "Date" not in columns and (dates := _from_parts(searched)):
        columns, searched = {"Date": dates, **columns}, {"Date": dates, **searched}
    if "Date and time" not in columns and (joined := _with_clock(searched)):
        name, moments = joined
        # The dates answer whether the times run past midnight.
        clock = replace(columns[name], question=None)
        columns = {"Date and time": moments, **columns, name: clock}
    return dict(columns)


def _in_its_year(name: str, columns: Columns) -> Column:
    """Mar 10 needs no made-up year if another column has the real one."""
    column = columns[name]
    for year_name, year in _years(columns) if DateNote.MD in column.remarks else ():
        if names_years(year_name):
            days = np.asarray(column.values)
            months = days.astype("M8[M]")
            day = (days - months) / np.timedelta64(1, "D") + 1
            dates = _calendar(year, months.view(np.int64) % 12 + 1, day)
            made = _made(dates, columns, [year_name, name])
            return replace(made, unread=column.unread + made.unread)
    return column


def _from_parts(columns: Columns) -> Column | None:
    names = list(columns)
    for year_name, year in _years(columns):
        month = _part(columns, "month")
        is_beside = month and abs(names.index(month[0]) - names.index(year_name)) == 1
        if not (names_years(year_name) or is_beside):
            continue
        for dates, parts in _candidates(columns, year, month):
            # A year is carried down over blanks only in a table that runs in order.
            if not is_in_order(dated(dates)):
                dates[columns[year_name].gaps()] = NO_MOMENT
            return _made(dates, columns, [year_name, *parts])
    return None


def _candidates(
    columns: Columns, year: np.ndarray, month: Part | None
) -> Iterator[tuple[np.ndarray, list[str]]]:
    """The dates that the year makes with other columns, the finest first."""
    if month and (day := _part(columns, "day")):
        yield _calendar(year, month[1], day[1]), [month[0], day[0]]
    new_year = _calendar(year, 1, 1)
    if day := _part(columns, "day of year"):
        dates = new_year + _counted(day[1] - 1, "m8[D]")
        yield np.where(dates.astype("M8[Y]") == new_year, dates, NO_MOMENT), [day[0]]
    if week := _part(columns, "week"):
        dates = _counted(week_start(new_year.view(np.int64), week[1]), "M8[D]")
        last = np.nanmax(week[1])
        # Weeks of a treatment or of a month neither reach a year's end nor run on without a gap.
        if last >= 52 or (evenness(dates) and not (month and last <= 6)):
            yield dates, [week[0]]
    if month:
        yield _calendar(year, month[1], 1), [month[0]]
    if quarter := _part(columns, "quarter"):
        yield _calendar(year, 3 * quarter[1] - 2, 1), [quarter[0]]


def _years(columns: Columns) -> Iterator[Part]:
    for name in sorted(columns, key=names_years, reverse=True):
        column = columns[name]
        if column.kind == "number" and not column.unit and are_years(column.values[0]):
            # The year is often written only beside its first month.
            year = pd.Series(column.values).ffill().to_numpy()
            # Sales of 1850 and 2100 beside months are no years.
            is_meant = names_years(name) or set(np.diff(np.unique(year))) == {1}
            if is_meant and are_years(year) and not (year % 1).any():
                yield name, year


def _part(columns: Columns, part: str) -> Part | None:
    first, last = _RANGES[part]
    for name, column in columns.items():
        is_named = names_part(name, part)
        if column.kind == "number" and is_named and not (column.unit or column.remarks):
            values = np.asarray(column.values)
        elif column.levels and len(column.levels) <= _MOST_LEVELS:
            figures = _figures_in(column.levels, part, is_named)
            if figures.count(None) * 4 > len(figures):
                continue
            places = pc.index_in(column.values, pa.array(column.levels))
            values = pc.take(pa.array(figures, pa.float64()), places).to_numpy()
        else:
            continue
        fits = (values >= first) & (values <= last) & (values == np.floor(values))
        if fits.mean() > 0.75 and np.nanmax(values) <= last + 1:
            return name, np.where(fits, values, np.nan)
    return None


def _figures_in(levels: list[str], part: str, is_named: bool) -> list[int | None]:
    """Month names, and codes such as Q1 or W05."""
    if part == "month" and not any(re.search(r"\d", level) for level in levels):
        english = sum(map(bool, map(month_number, levels)))
        months = month_numbers(levels) if is_named or (english and 2 < len(levels) < 14) else {}
        known = [months.get(level) or month_number(level) for level in levels]
        return known if is_named or len(set(known) - {None}) > 1 else [None]
    pattern = r"\D*(\d+)\D*" if is_named else r"Q(\d)" if part == "quarter" else None
    found = [re.fullmatch(pattern, level) for level in levels] if pattern else [None]
    return [
        int(code[1][:4]) if code else _ROMAN.get(level) if is_named else None
        for code, level in zip(found, levels, strict=False)
    ]


def _calendar(year: np.ndarray, month: np.ndarray | int, day: np.ndarray | int) -> np.ndarray:
    starts = _counted((year - 1970) * 12 + month - 1, "M8[M]")
    dates = starts + _counted(np.asarray(day - 1.0), "m8[D]")
    dates[dates.astype("M8[M]") != starts] = NO_MOMENT
    return dates


def _counted(counts: np.ndarray, unit: str) -> np.ndarray:
    whole = np.where(np.isnan(counts), NO_MOMENT.view(np.int64), np.rint(counts))
    return whole.astype(np.int64).view(unit)


def _with_clock(columns: Columns) -> tuple[str, Column] | None:
    """Needs a header such as Time, since a pace of 5:30 beside a date is no time of day."""
    names = list(columns)
    dates = [name for name in names if columns[name].kind == "date"]
    for name, column in columns.items() if dates else ():
        if not (names_part(name, "clock") or names_part(name, "hour")):
            continue
        date_name = min(dates, key=lambda other: abs(names.index(other) - names.index(name)))
        days, parts = np.asarray(columns[date_name].values), [date_name, name]
        if has_times(days) or columns[date_name].question:
            continue
        counts_from_one = False
        if column.remarks.keys() & {DateNote.CLOCK, DateNote.SIXTIETHS, DateNote.PAST_MIDNIGHT}:
            hours = column.values * SECONDS_IN[column.unit or "hours"] / 3600
            hours = hours % 24 if DateNote.PAST_MIDNIGHT in column.remarks else hours
            if np.nanmax(hours) > 24 or np.nanmin(hours) < 0:
                continue
        elif (hour := _part({name: column}, "hour")) and _are_of_the_day(
            hour[1], columns[date_name]
        ):
            counts_from_one = np.nanmin(hour[1]) >= 1 and np.nanmax(hour[1]) == 24
            hours = hour[1] - counts_from_one
            if minute := _part(columns, "minute"):
                hours, parts = hours + minute[1] / 60, [*parts, minute[0]]
        else:
            continue
        made = _made(days + _counted(hours * 3.6e9, "m8[us]"), columns, parts)
        remarks = {**made.remarks, DateNote.HOURS_END: ""} if counts_from_one else made.remarks
        return name, replace(made, remarks=remarks)
    return None


def _are_of_the_day(hours: np.ndarray, dates: Column) -> bool:
    """Such hours follow the other parts of a date, or recur each day. Hours of study do not."""
    days = np.asarray(dates.values)
    moments = len(pd.unique(days + _counted(hours, "m8[h]")))
    day_count, hour_count = len(pd.unique(days)), len(pd.unique(hours))
    is_full = moments >= 2 * day_count and moments * 2 >= day_count * hour_count
    return bool((is_full or DateNote.MADE in dates.remarks) and np.nanmax(hours) > 12)


def _made(dates: np.ndarray, columns: Columns, parts: list[str]) -> Column:
    is_blank = np.any([columns[name].gaps() for name in parts], axis=0)
    failed = np.flatnonzero(np.isnat(dates) & ~is_blank)
    unread = Unread(failed, [Reason(DateReason.NOT_REAL)], np.zeros_like(failed))
    remarks: dict[str, str] = {DateNote.MADE: listing(f"“{name}”" for name in parts)}
    return Column("date", dates.astype("M8[us]"), (unread,) if len(failed) else (), remarks=remarks)
