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
    calendar_days,
    dated,
    has_times,
    is_in_order,
    month_and_day,
    time_spans,
    week_remarks,
    week_starts,
)
from lr_core.reading.columns.month_names import month_number, month_numbers
from lr_core.reading.columns.times import SECONDS_IN
from lr_core.table.notes import Reason
from lr_core.table.phrases.dates import DateNote, DateReason
from lr_core.table.vocabulary import names_part, names_years
from lr_core.table.years import are_years
from lr_core.wording import listing

Columns = Mapping[str, Column]
# A column's name and its figures, as whole numbers. A cell that is no such part has -1.
Part = tuple[str, np.ndarray]

_COLUMNS_SEARCHED = 20
_MOST_LEVELS = 110
_RANGES = {"quarter": (1, 4), "month": (1, 12), "week": (1, 53), "day": (1, 31)}
_RANGES |= {"day of year": (1, 366), "hour": (0, 24), "minute": (0, 59)}
_ROMAN = {"I": "1", "II": "2", "III": "3", "IV": "4"}


def with_joined_date(columns: Columns) -> dict[str, Column]:
    columns = {name: _with_year_from_column(name, columns) for name in columns}
    searched = dict(list(columns.items())[:_COLUMNS_SEARCHED])
    has_dates = any(column.kind == "date" for column in columns.values())
    if not has_dates and "Date" not in columns and (dates := _from_parts(searched)):
        columns, searched = {"Date": dates, **columns}, {"Date": dates, **searched}
    if "Date and time" not in columns and (joined := _with_clock(searched)):
        name, moments = joined
        # With a date beside them, there is no need to ask whether the times pass midnight.
        clock = replace(columns[name], question=None)
        columns = {"Date and time": moments, **columns, name: clock}
    return dict(columns)


def _with_year_from_column(name: str, columns: Columns) -> Column:
    """Gives dates without a year, such as Mar 10, the year from another column."""
    column = columns[name]
    for year_name, year in _years(columns) if DateNote.MD in column.remarks else ():
        if names_years(year_name):
            dates = calendar_days(year, *month_and_day(np.asarray(column.values)))
            made = _date_column(dates, columns, [year_name, name])
            return replace(made, unread=column.unread + made.unread)
    return column


def _from_parts(columns: Columns) -> Column | None:
    names = list(columns)
    for year_name, year in _years(columns):
        month = _part(columns, "month")
        is_beside = month and abs(names.index(month[0]) - names.index(year_name)) == 1
        if not (names_years(year_name) or is_beside):
            continue
        if made := _finest_dates(columns, (year_name, year), month):
            # Filling blank years from above is safe only if the dates come out in order.
            if not is_in_order(dated(np.asarray(made.values))):
                np.asarray(made.values)[columns[year_name].gaps()] = NO_MOMENT
            return made
    return None


def _finest_dates(columns: Columns, years: Part, month: Part | None) -> Column | None:
    name, year = years
    if month and (day := _part(columns, "day")):
        return _date_column(
            calendar_days(year, month[1], day[1]), columns, [name, month[0], day[0]]
        )
    if day := _part(columns, "day of year"):
        new_year = calendar_days(year, 1, 1)
        dates = new_year + (day[1] - 1).astype("m8[D]")
        dates[dates.astype("M8[Y]") != new_year] = NO_MOMENT
        return _date_column(dates, columns, [name, day[0]])
    if week := _part(columns, "week"):
        dates, last = week_starts(year, week[1]), week[1].max()
        # Accept them as calendar weeks only if they reach 52 or are evenly spaced. The weeks of a
        # treatment or of a month are not.
        if last >= 52 or (evenness(dates) and not (month and last <= 6)):
            return _date_column(dates, columns, [name, week[0]], week_remarks(dates))
    if month:
        return _date_column(calendar_days(year, month[1], 1), columns, [name, month[0]])
    if quarter := _part(columns, "quarter"):
        return _date_column(calendar_days(year, 3 * quarter[1] - 2, 1), columns, [name, quarter[0]])
    return None


def _years(columns: Columns) -> Iterator[Part]:
    for name in sorted(columns, key=names_years, reverse=True):
        column = columns[name]
        if column.kind == "number" and not column.unit and are_years(column.values[0]):
            # The year is often written only beside its first month.
            year = pd.Series(column.values).ffill().to_numpy()
            # Amounts can lie in the range of years, so require a year's name or consecutive years.
            is_meant = names_years(name) or set(np.diff(np.unique(year))) == {1}
            if is_meant and are_years(year) and not (year % 1).any():
                yield name, year.astype(int)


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
        # A thirteenth month or a fifth quarter often stands for the whole year.
        if fits.mean() > 0.75 and np.nanmax(values) <= last + 1:
            return name, np.where(fits, values, -1).astype(int)
    return None


def _figures_in(levels: list[str], part: str, is_named: bool) -> list[int | None]:
    """Month names, and codes such as Q1 or W05."""
    if part == "month" and not any(re.search(r"\d", level) for level in levels):
        english = sum(map(bool, map(month_number, levels)))
        months = month_numbers(levels) if is_named or (english and 2 < len(levels) < 14) else {}
        known = [months.get(level) or month_number(level) for level in levels]
        return known if is_named or len(set(known) - {None}) > 1 else [None]
    pattern = r"\D*(\d{1,4})\D*" if is_named else r"Q(\d)"
    if not (is_named or part == "quarter"):
        return [None]
    codes = (re.fullmatch(pattern, _ROMAN.get(level, level)) for level in levels)
    return [int(code[1]) if code else None for code in codes]


def _with_clock(columns: Columns) -> tuple[str, Column] | None:
    """Joins a time-of-day column to the nearest date column. Returns its name and the result.

    The column needs a name such as Time or Hour, since 5:30 could also be a duration.
    """
    names = list(columns)
    dates = [name for name in names if columns[name].kind == "date"]
    for name, column in columns.items() if dates else ():
        if not (names_part(name, "clock") or names_part(name, "hour")):
            continue
        date_name = min(dates, key=lambda other: abs(names.index(other) - names.index(name)))
        days, parts = np.asarray(columns[date_name].values), [date_name, name]
        if has_times(days) or columns[date_name].question:
            continue
        remarks: dict[str, str] = {}
        if column.remarks.keys() & {DateNote.CLOCK, DateNote.SIXTIETHS, DateNote.PAST_MIDNIGHT}:
            hours = column.values * SECONDS_IN[column.unit or "hours"] / 3600
            hours = hours % 24 if DateNote.PAST_MIDNIGHT in column.remarks else hours
            if np.nanmax(hours) > 24 or np.nanmin(hours) < 0:
                continue
        else:
            hour = _part({name: column}, "hour")
            if not (hour and _are_clock_hours(hour[1], columns[date_name])):
                continue
            hours = np.where(hour[1] < 0, np.nan, hour[1])
            if np.nanmin(hours) >= 1 and np.nanmax(hours) == 24:
                hours, remarks = hours - 1, {DateNote.HOURS_END: ""}
            if minute := _part(columns, "minute"):
                hours += np.where(minute[1] < 0, np.nan, minute[1] / 60)
                parts.append(minute[0])
        return name, _date_column(days + time_spans(hours * 3600), columns, parts, remarks)
    return None


def _are_clock_hours(hours: np.ndarray, dates: Column) -> bool:
    """Whether hours are times of day: some pass 12, and they recur daily or follow date parts."""
    days = np.asarray(dates.values)
    moments = len(pd.unique(days + hours.astype("m8[h]")))
    day_count, hour_count = len(pd.unique(days)), len(pd.unique(hours))
    is_full = moments >= 2 * day_count and moments * 2 >= day_count * hour_count
    return bool((is_full or DateNote.MADE in dates.remarks) and hours.max() > 12)


def _date_column(
    dates: np.ndarray, columns: Columns, parts: list[str], also: dict | None = None
) -> Column:
    is_blank = np.any([columns[name].gaps() for name in parts], axis=0)
    failed = np.flatnonzero(np.isnat(dates) & ~is_blank)
    unread = Unread(failed, [Reason(DateReason.NOT_REAL)], np.zeros_like(failed))
    remarks = {DateNote.MADE: listing(f"“{name}”" for name in parts)} | (also or {})
    return Column("date", dates.astype("M8[us]"), (unread,) if len(failed) else (), remarks=remarks)
