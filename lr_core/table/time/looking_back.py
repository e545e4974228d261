"""For each row, the row that lies some periods before it in the same series."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.numerics.arrays import Flags, Positions
from lr_core.table.table import Table
from lr_core.table.time.clocks import Clock, NumberClock
from lr_core.table.time.spacing import NEARLY_ALL, OFTEN, distinct, sparse_clock
from lr_core.table.time.timeline import Timeline, time_cells, timeline_of
from lr_core.table.values import categories_of, local_times
from lr_core.table.years import are_years
from lr_core.wording import cell, listing


@dataclass(frozen=True, eq=False)
class Earlier:
    # For each row, the earlier row's place in the table, or -1.
    places: Positions
    # None if rows were counted, and not periods.
    clock: Clock | None


def earlier_rows(table: Table, periods: int, time: str | None, by: str | None) -> Earlier:
    """Finds each row's row `periods` earlier. With no `time`, the row order is the time.

    A row with a blank time or group has none.
    """
    size = len(table.frame)
    groups = np.zeros(size, np.int32) if by is None else categories_of(table, by)[0]
    cells = pd.Series(np.arange(size)) if time is None else time_cells(table, time)
    used = (groups >= 0) & cells.notna().to_numpy()
    times = cells.array.asi8 if cells.dtype.kind == "M" else cells.to_numpy()
    order = np.flatnonzero(used)
    order = order[np.argsort(times[order], kind="stable")]
    order = order[np.argsort(groups[order], kind="stable")]
    follows = np.diff(groups[order]) == 0
    gaps, clock = np.ones(len(follows), np.int64), None
    if time is not None and follows.any():
        if (repeats := follows & (np.diff(times[order]) == 0)).any():
            raise _repeated(
                table, time, by, order, repeats, cell(cells.iloc[order[repeats.argmax()]])
            )
        local = local_times(table, time) if time in table.clock_shifts else None
        line = _timeline(cells, used, local)
        if by is not None and np.mean(_gaps(line, order)[follows] == 1) < OFTEN:
            # Groups that report on different days look more frequent together than any one is, so
            # use the largest group's clock.
            line = _timeline(cells, used & (groups == np.bincount(groups[used]).argmax()), local)
        steps = _gaps(line, order)
        repeats = follows & (steps == 0)
        if _is_regular(line, used, repeats):
            if repeats.any():
                raise _repeated(table, time, by, order, repeats, f"one {line.clock.name}")
            gaps, clock = steps, line.clock
    places = np.full(size, -1)
    if len(order) and abs(periods) < 2**31:
        # Number all groups on one rising scale, with more than `periods` between groups.
        far = abs(periods) + 1
        counts = np.concatenate([[0], np.where(follows, np.minimum(gaps, far), far).cumsum()])
        found = np.minimum(np.searchsorted(counts, counts - periods), len(counts) - 1)
        places[order] = np.where(counts[found] == counts - periods, order[found], -1)
    return Earlier(places, clock)


def _timeline(cells: pd.Series, used: Flags, local: pd.Series | None) -> Timeline:
    """Like `timeline_of`, but a sparse series keeps its gaps instead of getting longer periods."""
    line = timeline_of(cells, used, local)
    known = distinct(line.times[used])
    if line.gathered and (sparse := sparse_clock(known)):
        return Timeline(sparse, line.times)
    if isinstance(clock := line.clock, NumberClock) and are_years(known) and not (known % 1).any():
        size = int(np.gcd.reduce(np.diff(known).astype(int)))
        return Timeline(replace(clock, origin=known[0], size=size), line.times)
    return line


def _gaps(line: Timeline, order: Positions) -> Positions:
    return np.diff(line.clock.positions(line.times[order]))


def _is_regular(line: Timeline, used: Flags, repeats: Flags) -> bool:
    """Whether times are regular. Uneven dates count if no two share a calendar period."""
    if not isinstance(clock := line.clock, NumberClock):
        return not (line.gathered and repeats.any())
    turns = np.diff(distinct(line.times[used])) / clock.size
    return bool(np.mean(np.abs(turns - np.maximum(turns.round(), 1)) < 0.2) >= NEARLY_ALL)


def _repeated(
    table: Table, time: str, by: str | None, order: Positions, repeats: Flags, when: str
) -> DataError:
    first = int(repeats.argmax())
    rows = listing(table.frame.index[np.sort(order[first : first + 2])])
    cure = (
        "If the table holds several series, name the column that tells them apart (by=). "
        "Otherwise summarise"
        if by is None
        else f"They have the same “{by}” too, so summarise"
    )
    return DataError(
        f"Rows {rows} share {when} in “{time}”, so there is no single row before. {cure} the "
        "table by period first."
    )
