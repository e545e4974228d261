"""Digits to moments in time, under one order of day, month and year."""

from dataclasses import dataclass

import numpy as np

from lr_core.reading.columns.cell_patterns import Group
from lr_core.reading.columns.date_formats import ZONES, DateShape
from lr_core.table.years import YEARS

NO_MOMENT = np.datetime64("NaT", "us")
MICROSECONDS_A_DAY = 86_400_000_000
_MONTH_STARTS = np.arange("0000-01", "10000-02", dtype="M8[M]").astype("M8[D]").astype(np.int32)
_CENTURY_PIVOT = 50
_LAST_DAY_NUMBER = 2_958_465
# From November to January is ten months back.
_YEAR_END_STEP = 10
_MOST_MADE_UP_YEARS = 3

Dates = Group[DateShape]


@dataclass(frozen=True)
class Reading:
    """A column under one order. `values` is NaT where a cell is no date in that order."""

    order: str
    values: np.ndarray
    found: int


def read_in_order(groups: list[Dates], order: str, length: int) -> Reading:
    values = np.full(length, NO_MOMENT)
    usable = [(group, roles) for group in groups if (roles := group.meaning.roles_in(order))]
    pivot = _pivot([part(group, roles, "y") for group, roles in usable if roles.count("y") == 2])
    found = 0
    for group, roles in usable:
        days, is_real = _days(group, roles, pivot)
        moments = days.astype(np.int64) * MICROSECONDS_A_DAY
        if "H" in roles:
            clock, is_clock = _clock(group, roles)
            moments += clock
            is_real &= is_clock
        moments[~is_real] = NO_MOMENT.view(np.int64)
        values[group.positions] = moments.view("M8[us]")
        found += int(np.count_nonzero(is_real))
    return Reading(order, values, found)


def read_without_year(groups: list[Dates], length: int) -> Reading:
    """Mar 10 as a day. The year is made up, and turns where the rows run past December."""
    month, day = np.zeros((2, length), np.int32)
    for group in groups:
        month[group.positions] = group.meaning.month or 0
        day[group.positions] = part(group, "d" * len(group.meaning.roles_in("md")), "d")
    at = np.flatnonzero(month)
    month, day = month[at] - 1, day[at] - 1
    steps = np.diff(month, prepend=month[0])
    turns = np.cumsum((steps <= -_YEAR_END_STEP).astype(int) - (steps >= _YEAR_END_STEP))
    years = turns - turns.min()
    if years.max() > _MOST_MADE_UP_YEARS or not is_in_order(years * 12 + month):
        years[:] = 0
    leap_years = years[(month == 1) & (day == 28)]
    first_year = 2000 - leap_years[0] if len(leap_years) else 2001
    months_since = (first_year + years) * 12 + month
    days = _MONTH_STARTS[months_since] + day
    is_real = (day >= 0) & (days < _MONTH_STARTS[months_since + 1])
    values = np.full(length, NO_MOMENT)
    values[at[is_real]] = days[is_real].astype("M8[D]")
    return Reading("md", values, int(np.count_nonzero(is_real)))


def is_in_order(values: np.ndarray) -> bool:
    return bool((values[1:] >= values[:-1]).all() or (values[1:] <= values[:-1]).all())


def dated(values: np.ndarray) -> np.ndarray:
    return values[~np.isnat(values)]


def has_times(values: np.ndarray) -> bool:
    return bool((dated(values).view(np.int64) % MICROSECONDS_A_DAY).any())


def from_day_numbers(numbers: np.ndarray, day_zero: np.datetime64) -> np.ndarray:
    """A spreadsheet's count of days, to the nearest second."""
    is_day = (numbers >= 1) & (numbers <= _LAST_DAY_NUMBER)
    seconds = np.rint(np.where(is_day, numbers, 0) * 86_400)
    return np.where(is_day, day_zero + seconds.astype("m8[s]"), NO_MOMENT)


def week_start(new_year: np.ndarray, week: np.ndarray) -> np.ndarray:
    """In days since 1970. Week 1 starts on the Monday on or before 4 January."""
    return new_year + 3 - (new_year + 6) % 7 + 7 * (week - 1)


def minutes_ahead(group: Dates) -> np.ndarray | None:
    """How far each cell's clock is ahead of UTC, if it says."""
    shape = group.meaning
    if not (shape.zone or shape.offset_sign):
        return None
    roles = next(iter(shape.roles.values()))
    offset = part(group, roles, "Z") * 60 + part(group, roles, "z")
    return ZONES.get(shape.zone, 0) * 60 + shape.offset_sign * offset


def part(group: Dates, roles: str, role: str, most_digits: int = 6) -> np.ndarray:
    number = np.zeros(len(group), np.int32)
    for at in [at for at, letter in enumerate(roles) if letter == role][:most_digits]:
        number *= 10
        number += group.digits[:, at] - ord("0")
    return number


def _pivot(short_years: list[np.ndarray]) -> int:
    """The first two-digit year that means 19xx. An unbroken run, 49, 50, 51, is not torn apart."""
    years = set(np.unique(np.concatenate(short_years)).tolist()) if short_years else set()
    pivot = _CENTURY_PIVOT
    while pivot > 30 and {pivot - 1, pivot} <= years:
        pivot -= 1
    return pivot


def _days(group: Dates, roles: str, pivot: int) -> tuple[np.ndarray, np.ndarray]:
    """Days since 1970, and which of them exist."""
    shape = group.meaning
    year = part(group, roles, "y")
    if roles.count("y") == 2:
        year += np.where(year < pivot, 2000, 1900)
    # 7588-1 is a lot number, but 31/12/9999 is plainly a date.
    first, last = (1, 9999) if "d" in roles and not shape.is_compact else YEARS
    is_real = (year >= first) & (year <= last)
    month = np.full(len(group), shape.month or 1, np.int32)
    for role, months in (("m", 1), ("q", 3), ("h", 6)):
        if role in roles:
            month = (part(group, roles, role) - 1) * months + 1
    is_real &= (month >= 1) & (month <= 12)
    months_since = np.where(is_real, year * 12 + month - 1, 0)
    days = _MONTH_STARTS[months_since]
    if "d" in roles:
        day = part(group, roles, "d")
        days += day - 1
        is_real &= (day >= 1) & (days < _MONTH_STARTS[months_since + 1])
    if "w" in roles:
        week = part(group, roles, "w")
        days = week_start(days, week)
        is_real &= (week >= 1) & (week <= 53)
    return days, is_real


def _clock(group: Dates, roles: str) -> tuple[np.ndarray, np.ndarray]:
    """Microseconds since midnight, and which of them exist."""
    hour, minute, second, fraction = (part(group, roles, role) for role in "HMSf")
    is_real = (hour <= 24) & (minute < 60) & (second <= 60)
    if half := group.meaning.half_day:
        hour = np.where(hour > 12, hour, hour % 12 + (12 if half == "p" else 0))
    seconds = (hour * 3600 + minute * 60 + second).astype(np.int64)
    return seconds * 1_000_000 + fraction * 10 ** max(6 - roles.count("f"), 0), is_real
