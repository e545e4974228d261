"""The time column: which one it is, its times as plain arrays, and its clock."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime
from numbers import Real
from typing import TypeAlias

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.numerics.arrays import Flags, glimpse
from lr_core.table.roles import columns_with
from lr_core.table.table import Table, kind_of
from lr_core.table.time.clocks import DAY, Clock, NumberClock, TickClock, ticks_of
from lr_core.table.time.spacing import (
    clock_of_days,
    clock_within_days,
    distinct,
    gathering_clock,
    number_clock,
)
from lr_core.table.values import naive
from lr_core.table.years import are_years
from lr_core.wording import cell

Moment: TypeAlias = date | np.datetime64 | pd.Period | str | float


@dataclass(frozen=True, eq=False)
class Timeline:
    clock: Clock
    # Every row's time as the clock reads it. It means nothing where the time is blank.
    times: np.ndarray
    # Whether the times are irregular, and were grouped into calendar periods.
    gathered: bool = False


def time_columns(table: Table) -> list[str]:
    """The columns that can serve as time, dates first."""
    return sorted(columns_with(table, "time"), key=lambda name: table.kind(name) != "date")


def time_cells(table: Table, name: str) -> pd.Series:
    """A column as dates or numbers, whichever way a DataFrame holds them."""
    cells = table.column(name)
    if kind_of(cells) == "date":
        return cells
    if kind_of(cells) == "number":
        return _plain_numbers(cells.astype(float))
    try:
        return pd.to_datetime(cells.astype("str"), format="ISO8601")
    except ValueError:
        raise DataError(
            f"“{name}” holds text, not dates or numbers, so it cannot serve as time. Choose "
            "another column, or use the order of the rows."
        ) from None


def timeline_of(cells: pd.Series, used: Flags, local_cells: pd.Series | None = None) -> Timeline:
    """Builds a Timeline, whose clock is inferred from the `used` rows. They must have a time.

    Days and longer periods use `local_cells`, the local times, if given.
    """
    if kind_of(cells) == "number":
        numbers = cells.to_numpy()
        return Timeline(
            number_clock(_at_least_two_times(numbers[used], cells), str(cells.name)), numbers
        )
    zone = cells.dt.tz
    ticks = ticks_of((cells.dt.tz_convert(None) if zone else cells).to_numpy())
    known = _at_least_two_times(ticks[used], cells)
    if within := clock_within_days(known):
        return Timeline(replace(within, zone=zone), ticks)
    local = ticks
    if zone or local_cells is not None:
        local = ticks_of((naive(cells) if local_cells is None else local_cells).to_numpy())
        known = distinct(local[used])
    if regular := clock_of_days(known):
        return Timeline(replace(regular, zone=zone), local)
    clock = replace(gathering_clock(known), zone=zone)
    return Timeline(clock, ticks if _in_utc(clock) else local, gathered=True)


def period_at(clock: Clock, when: Moment, *, end: bool) -> int:
    """The period in which `when` starts, or with `end` ends. `when` may be a whole year or day."""
    if isinstance(clock, NumberClock):
        time = _as_number(clock, when, end)
    else:
        moment, zone = _as_timestamp(when, end), getattr(clock, "zone", None)
        if zone and moment.tz is None:
            moment = moment.tz_localize(zone, ambiguous=True, nonexistent="shift_forward")
        if zone:
            moment = moment.tz_convert("UTC" if _in_utc(clock) else zone)
        time = ticks_of(np.array(moment.tz_localize(None).to_datetime64())).item()
    return clock.last_by(time) if end else clock.first_from(time)


def _in_utc(clock: Clock) -> bool:
    return isinstance(clock, TickClock) and clock.size < DAY


def _at_least_two_times(times: np.ndarray, cells: pd.Series) -> np.ndarray:
    known = distinct(times)
    if len(known) < 2:
        raise DataError(
            f"“{cells.name}” is the same in every row with a value, so there is no history to go "
            "by. Choose another time column, or use the order of the rows."
        )
    return known


def _plain_numbers(numbers: pd.Series) -> pd.Series:
    """Refuses numbers such as 202412 and 202501, which must be read as months or weeks first."""
    some = glimpse(numbers.to_numpy())
    some = distinct(some[np.isfinite(some)]) if np.isfinite(some).any() else some[:0]
    is_packed = any(are_years(some // scale) for scale in (100, 10_000))
    if is_packed and len(some) > 2 and (some % 100 <= 53).all() and np.ptp(some // 100):
        raise DataError(
            f"“{numbers.name}” holds numbers such as {some[0]:.0f} and {some[-1]:.0f}, which may "
            "be dates. If they are, give the column the type “date” when the file is read. If not, "
            "use the order of the rows."
        )
    return numbers.where(np.isfinite(numbers))


def _as_number(clock: NumberClock, when: Moment, end: bool) -> float:
    if isinstance(when, str) and re.fullmatch(r"\s*-?\d+(\.\d+)?\s*", when):
        when = float(when)
    if isinstance(when, Real) and np.isfinite(float(when)):
        whole_year = clock.per_year and end and float(when) % 1 == 0
        return float(when) + (clock.origin % clock.size + 1 - clock.size if whole_year else 0)
    if clock.per_year:
        moment = _as_timestamp(when, end)
        part = (moment.month - 1) * clock.per_year // 12
        return moment.year + part * clock.size + clock.origin % clock.size
    if clock.unit == "year":
        return _as_timestamp(when, end).year
    raise DataError(f"The time column holds numbers, and “{cell(when)}” is not one.")


def _as_timestamp(when: Moment, end: bool) -> pd.Timestamp:
    if isinstance(when, datetime | np.datetime64) and not pd.isna(when):
        return pd.Timestamp(when)
    text = cell(when) if isinstance(when, float) else str(when).strip()
    try:
        # Only spellings that start with the year have one reading.
        if isinstance(when, pd.Period) or re.match(r"\d{4}($|[-Qq])", text):
            period = when if isinstance(when, pd.Period) else pd.Period(text)
            return period.end_time if end else period.start_time
    except ValueError:
        pass
    raise DataError(f"“{text}” is not a date. Write it as 2024-03-31, 2024-03 or 2024.")
