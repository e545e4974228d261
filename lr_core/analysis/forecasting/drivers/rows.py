"""Which period each row belongs to, and which rows lie in the future."""

from dataclasses import replace

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting.history import History
from lr_core.analysis.forecasting.request import Request
from lr_core.numerics.arrays import Positions
from lr_core.table.table import Table, kind_of
from lr_core.table.time.clocks import DAY, TickClock, ticks_of
from lr_core.table.time.timeline import time_cells
from lr_core.table.values import local_times, naive


def places_of(history: History, times: pd.Series) -> Positions:
    """Counted from the history's first period. A blank time gets −1."""
    clock, timed = history.clock, times.notna().to_numpy()
    times = times[timed]
    if kind_of(times) != "date":
        read = times.to_numpy(float)
    elif isinstance(clock, TickClock) and clock.size < DAY and clock.zone:
        if times.dt.tz is None:
            times = times.dt.tz_localize(clock.zone, ambiguous=True, nonexistent="shift_forward")
        read = ticks_of(times.dt.tz_convert(None).to_numpy())
    else:
        read = ticks_of(naive(times).to_numpy())
    places = np.full(len(timed), -1)
    places[timed] = clock.positions(read) - history.first
    return places


def row_places(table: Table, request: Request, history: History) -> Positions:
    """A row that the user left out gets −1."""
    times, clock = _times(table, request.time), history.clock
    within_days = isinstance(clock, TickClock) and clock.size < DAY
    if request.time is not None and request.time in table.clock_shifts and not within_days:
        times = local_times(table, request.time)
    return np.where(table.frame.index.isin(request.leave_out), -1, places_of(history, times))


def without_planned_rows(table: Table, request: Request) -> Table:
    """The rows after the last y hold the drivers' future. They are not gaps in the history."""
    if not request.drivers:
        return table
    times = _times(table, request.time)
    planned = (times > times[table.column(request.y).notna().to_numpy()].max()).to_numpy()
    return replace(table, frame=table.frame[~planned]) if planned.any() else table


def planned_periods(table: Table, request: Request, history: History) -> int:
    """How far past the history the rows that have no y yet give a driver's value."""
    if not request.drivers:
        return 0
    given = np.any([table.column(name).notna() for name in request.drivers], axis=0)
    planned = given & table.column(request.y).isna().to_numpy()
    if not planned.any():
        return 0
    return max(int(row_places(table, request, history)[planned].max()) + 1 - len(history.values), 0)


def _times(table: Table, time: str | None) -> pd.Series:
    if time is None:
        return pd.Series(np.arange(1.0, len(table.frame) + 1))
    return time_cells(table, time)
