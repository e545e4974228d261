"""A column as plain arrays: numbers, days, or the codes of its categories."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import wraps
from typing import TypeVar

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.numerics.arrays import Floats
from lr_core.table.table import Table
from lr_core.wording import MINUS, cell

DAY = np.timedelta64(1, "D")
MICROSECONDS_A_DAY = 86_400e6
# `datetime` is listed beside `date`, so that validating a stored one keeps its time.
Figure = float | datetime | date
Value = Figure | str
Fact = TypeVar("Fact")


def learned_once(learn: Callable[[Table, str], Fact]) -> Callable[[Table, str], Fact]:
    """Caches a fact about a column on its table, which is immutable."""

    @wraps(learn)
    def recall(table: Table, name: str) -> Fact:
        key = (learn.__name__, name)
        if key not in table.learned:
            table.learned[key] = learn(table, name)
        return table.learned[key]

    return recall


@dataclass(frozen=True)
class Calendar:
    """Dates as days since `origin`, so that a slope over dates is a change per day."""

    origin: pd.Timestamp
    # How far the column's clocks were ahead of UTC on that day, if it has a time zone.
    offset: timedelta = timedelta()

    def days(self, dates: pd.Series) -> Floats:
        if dates.dt.tz is not None:  # in time elapsed, whatever the clocks did
            dates = dates.dt.tz_convert(None) + self.offset
        return (dates.to_numpy() - self.origin.to_datetime64()) / DAY

    def dates(self, days: Floats) -> np.ndarray:
        """Converts days back to dates, to the millisecond. NaT for a day that is out of range."""
        near = np.where(np.abs(days) < 2e6, days, np.nan)
        offsets = (np.round(near * MICROSECONDS_A_DAY, -3)).astype("timedelta64[us]")
        return self.origin.as_unit("us").to_datetime64() + offsets


def as_cell(table: Table, column: str, value: Value) -> float | pd.Timestamp | str:
    """`value` as the column holds it."""
    kind = table.kind(column)
    if kind == "text":
        return value if isinstance(value, str) else cell(value).replace(MINUS, "-")
    if kind == "date" and isinstance(value, date):
        return pd.Timestamp(value)
    if kind == "number" and isinstance(value, int | float | np.number) and np.isfinite(value):
        return float(value)
    raise DataError(f"“{column}” holds {kind}s, and “{cell(value)}” is not one.")


def naive(dates: pd.Series) -> pd.Series:
    """Dates as the local clock shows them."""
    return dates.dt.tz_localize(None) if isinstance(dates.dtype, pd.DatetimeTZDtype) else dates


def local_times(table: Table, name: str) -> pd.Series:
    """A column with any dates in local time, by which days and months are counted."""
    cells, shifts = naive(table.column(name)), table.clock_shifts.get(name)
    return cells if shifts is None else cells + shifts.reindex(cells.index)


@learned_once
def calendar_of(table: Table, name: str) -> Calendar | None:
    """For a date column, a count of days that starts on its first day."""
    if table.kind(name) != "date":
        return None
    first = table.frame[name].min()
    if pd.isna(first):
        return Calendar(pd.Timestamp(0))
    return Calendar(first.tz_localize(None).normalize(), first.utcoffset() or timedelta())


def numbers_of(table: Table, name: str) -> Floats:
    """A number or date column as floats, with NaN for a blank."""
    column = table.column(name)
    if calendar := calendar_of(table, name):
        return calendar.days(column)
    if column.dtype == np.float64:
        return np.ascontiguousarray(column.to_numpy())
    return column.to_numpy(dtype=float, na_value=np.nan)


@learned_once
def categories_of(table: Table, name: str) -> tuple[np.ndarray, tuple[str, ...]]:
    """Each row's code (-1 for a blank), and the distinct values in sorted order."""
    column = table.column(name)
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object)
    try:
        codes, levels = pd.factorize(column, sort=True)
    except TypeError:  # a DataFrame's column of mixed types
        codes, levels = pd.factorize(column.astype("str"), sort=True)
    return codes.astype(np.int32), tuple(
        map(str if table.kind(name) == "text" else cell, levels.tolist())
    )
