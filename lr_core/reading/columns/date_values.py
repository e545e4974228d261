"""Calendar and clock arithmetic: the parts of a date as a moment in time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from lr_core import wording
from lr_core.reading.columns.cell_patterns import Group
from lr_core.reading.columns.column import brief
from lr_core.reading.columns.date_formats import DateShape
from lr_core.table.phrases.dates import DateNote
from lr_core.table.time.clocks import DAY
from lr_core.table.years import YEARS

NO_MOMENT = np.datetime64("NaT", "us")
# In days since 1970. NumPy computes with integers several times as fast as with dates.
_MONTH_STARTS = np.arange("0000-01", "10000-02", dtype="M8[M]").astype("M8[D]").astype(np.int32)
_PART_SECONDS = {"D": 86_400, "H": 3600, "M": 60, "S": 1}
_CENTURY_PIVOT = 50
_LAST_DAY_NUMBER = 2_958_465
# A step of this many months back, as from November to January, starts a new year.
_YEAR_END_STEP = 10
_MOST_MADE_UP_YEARS = 3

Dates = Group[DateShape]


@dataclass(frozen=True)
class DateReading:
    """A column under one order. `values` is NaT where a cell is no date in that order."""

    order: str
    values: np.ndarray

    @cached_property
    def found(self) -> int:
        return len(self.values) - int(np.count_nonzero(np.isnat(self.values)))


def calendar_days(year: np.ndarray, month: np.ndarray | int, day: np.ndarray | int) -> np.ndarray:
    """NaT where there is no such day. A part that is missing is given as 0."""
    is_real = (year >= 1) & (month >= 1) & (month <= 12) & (day >= 1)
    months = np.where(is_real, year * 12 + month - 1, 0)
    days = _MONTH_STARTS.take(months) + (day - 1)
    moments = (days * np.int64(DAY)).view("M8[us]")
    moments[~is_real | (days >= _MONTH_STARTS[1:].take(months))] = NO_MOMENT
    return moments


def week_starts(year: np.ndarray, week: np.ndarray) -> np.ndarray:
    """The first day of each week, by ISO numbering.

    If any is a week 53 that its ISO year lacks, all use US numbering, in which weeks start on
    Sundays and on 1 January.
    """
    is_real = (week >= 1) & (week <= 53)
    new_year = calendar_days(year * is_real, 1, 1).astype("M8[D]")
    mondays = np.busday_offset(new_year + 3, week - 1, "backward", weekmask="Mon")
    # An ISO week belongs to the year of its Thursday.
    if not ((mondays + 3).astype("M8[Y]") > new_year).any():
        return mondays
    return np.maximum(np.busday_offset(new_year, week - 1, "backward", weekmask="Sun"), new_year)


def week_remarks(starts: np.ndarray) -> dict[str, str]:
    are_iso = np.is_busday(dated(starts).astype("M8[D]"), weekmask="Mon").all()
    return {} if are_iso else {DateNote.US_WEEKS: ""}


def clock_seconds(group: Group, roles: str, is_worded: bool = False) -> np.ndarray:
    """Each cell's time in seconds, or NaN if invalid (4:75). Worded times may overflow (1h 75m)."""
    seconds, length = np.zeros(len(group)), 1
    for role in (role for role in dict.fromkeys(roles) if role in "DHMSf"):
        figure = part(group, roles, role, float)
        if role == "H" and (half := group.meaning.half_day):
            figure = np.where(figure > 12, figure, figure % 12 + 12 * (half == "p"))
        if role in "MS" and role != roles[0] and not is_worded:
            figure[figure > (60 if role == "S" else 59)] = np.nan  # 60 is a leap second
        if role == "f":  # a fraction of the part before it
            figure /= 10.0 ** roles.count("f")
        length = _PART_SECONDS.get(role, length)
        seconds += figure * length
    return seconds


def time_spans(seconds: np.ndarray) -> np.ndarray:
    return np.rint(seconds * 1e6).astype("m8[us]")


def read_in_order(groups: list[Dates], order: str, length: int) -> DateReading:
    values = np.full(length, NO_MOMENT)
    usable = [(group, roles) for group in groups if (roles := group.meaning.roles_in(order))]
    pivot = _pivot([part(group, roles, "y") for group, roles in usable if roles.count("y") == 2])
    weekly = []
    for group, roles in usable:
        year = _years(group, roles, pivot)
        if "w" in roles:
            weekly.append((group.positions, year, part(group, roles, "w")))
            continue
        day = part(group, roles, "d") if "d" in roles else 1
        moments = calendar_days(year, _months(group, roles), day)
        if "H" in roles:
            seconds = clock_seconds(group, roles)
            moments += time_spans(np.where(seconds < 25 * 3600, seconds, np.nan))
        values[group.positions] = moments
    if weekly:  # one numbering holds for the whole column
        positions, years, weeks = map(np.concatenate, zip(*weekly, strict=True))
        values[positions] = week_starts(years, weeks)
    return DateReading(order, values)


def read_without_year(groups: list[Dates], length: int) -> DateReading:
    """Reads cells such as "Mar 10" as days of a made-up year, which advances after December."""
    month, day = np.zeros((2, length), np.int32)
    for group in groups:
        month[group.positions] = group.meaning.month or 0
        day[group.positions] = part(group, "d" * len(group.meaning.roles_in("md")), "d")
    at = np.flatnonzero(month)
    month, day = month[at], day[at]
    steps = np.diff(month, prepend=month[0])
    turns = np.cumsum((steps <= -_YEAR_END_STEP).astype(int) - (steps >= _YEAR_END_STEP))
    years = turns - turns.min()
    if years.max() > _MOST_MADE_UP_YEARS or not is_in_order(years * 12 + month):
        years[:] = 0
    leap_years = years[(month == 2) & (day == 29)]
    first_year = 2000 - leap_years[0] if len(leap_years) else 2001
    values = np.full(length, NO_MOMENT)
    values[at] = calendar_days(first_year + years, month, day)
    return DateReading("md", values)


def month_and_day(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The month and the day of each date, or 0 for NaT."""
    index = pd.DatetimeIndex(values)
    return index.month.fillna(0).to_numpy(int), index.day.fillna(0).to_numpy(int)


def as_read(cells: pa.ChunkedArray, values: np.ndarray, at: int) -> str:
    value = "no date" if np.isnat(values[at]) else wording.moment(values[at].item())
    return f"{brief(cells[int(at)].as_py() or '')} is {value}"


def is_in_order(values: np.ndarray) -> bool:
    return bool((values[1:] >= values[:-1]).all() or (values[1:] <= values[:-1]).all())


def dated(values: np.ndarray) -> np.ndarray:
    blank = np.isnat(values)
    return values[~blank] if blank.any() else values


def has_times(values: np.ndarray) -> bool:
    return bool((values > values.astype("M8[D]")).any())


def from_day_numbers(numbers: np.ndarray, day_zero: np.datetime64) -> np.ndarray:
    """Converts a spreadsheet's day numbers to datetimes, to the nearest second."""
    is_day = (numbers >= 1) & (numbers <= _LAST_DAY_NUMBER)
    seconds = np.rint(np.where(is_day, numbers, 0) * 86_400)
    return np.where(is_day, day_zero + seconds.astype("m8[s]"), NO_MOMENT)


def part(group: Group, roles: str, role: str, kind: type = np.int32) -> np.ndarray:
    """The figure that the digits with this role spell in each cell, or 0 if there are none."""
    number: np.ndarray = np.zeros(len(group), kind)
    for at in (at for at, letter in enumerate(roles) if letter == role):
        number *= 10
        number += group.digits[:, at] - ord("0")
    return number


def _pivot(short_years: list[np.ndarray]) -> int:
    """The first two-digit year that means 19xx, lowered so as not to split a run (49, 50, 51)."""
    years = set(np.unique(np.concatenate(short_years)).tolist()) if short_years else set()
    pivot = _CENTURY_PIVOT
    while pivot > 30 and {pivot - 1, pivot} <= years:
        pivot -= 1
    return pivot


def _years(group: Dates, roles: str, pivot: int) -> np.ndarray:
    """Each cell's four-digit year, or 0 where it is not a plausible year."""
    year = part(group, roles, "y")
    if roles.count("y") == 2:
        return year + np.where(year < pivot, 2000, 1900)
    # A full date with separators may have any year. Other shapes could be codes, so their year must
    # be in the usual range.
    is_plain = "d" in roles and not group.meaning.is_compact
    return year if is_plain else np.where((year >= YEARS[0]) & (year <= YEARS[1]), year, 0)


def _months(group: Dates, roles: str) -> np.ndarray | int:
    for role, months in (("m", 1), ("q", 3), ("h", 6)):
        if role in roles:
            return (part(group, roles, role) - 1) * months + 1
    return group.meaning.month or 1
