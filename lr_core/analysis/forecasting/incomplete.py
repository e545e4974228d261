"""Whether the first and last periods hold only part of their rows."""

import numpy as np

from lr_core.numerics.arrays import Flags, Positions
from lr_core.table.table import Summary, Table
from lr_core.table.time.clocks import Clock, MonthClock, TickClock
from lr_core.table.time.spacing import distinct
from lr_core.table.time.timeline import Timeline, timeline_of
from lr_core.table.values import local_times


def summary_by(table: Table, time: str | None) -> Summary | None:
    """The summary that gathered this time column into periods, if one did."""
    return table.summary if table.summary and time in table.summary.keys else None


def source_rows(table: Table, y: str, time: str) -> tuple[Timeline, Flags]:
    """The times that a summary was made from, and which of them have a value."""
    source = table.summarised_from or table
    cells = local_times(source, time)
    used = cells.notna().to_numpy()
    if y in source.frame.columns:
        used = used & source.frame[y].notna().to_numpy()
    return timeline_of(cells, used), used


def incomplete_ends(
    rows: Timeline, used: Flags, clock: Clock, first: int, last: int
) -> dict[str, int]:
    """Those of the clock's periods `first` and `last` that had room for one more row."""
    if not isinstance(rows.clock, MonthClock | TickClock):
        return {}
    times = rows.times[used]
    ends = np.array([times.min(), times.max()])
    if rows.gathered:
        # With no beat to go by, only a silence longer than nine in ten is a sign.
        silence = int(np.quantile(np.diff(distinct(times)), 0.9))
        outside = ends + np.array([-silence, silence])
    else:
        outside = rows.clock.starts(rows.clock.positions(ends) + np.array([-1, 1]))
    periods = zip(("first", "last"), (first, last), outside, strict=True)
    return {end: period for end, period, time in periods if clock.last_by(time) == period}


def _steady_rows(rows: Positions) -> int:
    """How many rows nearly every period has, if that is several. Otherwise 0."""
    usual = int(np.median(rows))
    alike = np.mean(np.abs(rows[1:-1] - usual) <= usual / 20) if len(rows) > 3 else 0
    return usual if usual > 1 and alike >= 0.9 else 0


def short_ends(rows: Positions, first: int, last: int) -> dict[str, int]:
    """Those of the periods `first` and `last` with fewer rows than all the others have."""
    ends = (("first", first, rows[0]), ("last", last, rows[-1]))
    return {end: period for end, period, found in ends if found < 0.95 * _steady_rows(rows)}


def unfinished_row(table: Table, y: str) -> tuple[int, str] | None:
    """The last row of sums by period, and the period's name, if the data stop partway into it."""
    summary = table.summary
    if summary is None or summary.period is None or y not in summary.summed:
        return None
    time = summary.keys.columns[0]
    dates = table.frame[time].dropna()
    if len(dates) < 3:
        return None
    periods = timeline_of(dates, np.ones(len(dates), dtype=bool))
    positions = periods.clock.positions(periods.times)
    source, used = source_rows(table, y, time)
    ends = int(positions.min()), int(positions.max())
    if used.sum() < 3 or "last" not in incomplete_ends(source, used, periods.clock, *ends):
        return None
    return int(dates.idxmax()), summary.period
