"""Whether the first and last periods hold only part of their rows."""

import numpy as np

from lr_core.analysis.forecasting.clocks import MonthClock, TickClock
from lr_core.analysis.forecasting.timeline import Timeline, timeline_of
from lr_core.numerics.arrays import Flags
from lr_core.table.steps import Summarise
from lr_core.table.table import Table
from lr_core.table.values import naive


def summary_by(table: Table, time: str | None) -> Summarise | None:
    """The step that rolled this time column up into periods, if one did."""
    last = next((step for step in reversed(table.steps) if isinstance(step, Summarise)), None)
    return last if last and last.by == time and table.summarised_from else None


def source_rows(table: Table, y: str, time: str) -> tuple[Timeline, Flags]:
    """The times that a summary was made from, and which of them have a value."""
    source = table.summarised_from or table
    cells = naive(source.frame[time])
    used = cells.notna().to_numpy()
    if y in source.frame.columns:
        used = used & source.frame[y].notna().to_numpy()
    return timeline_of(cells, used), used


def periods_just_outside(rows: Timeline, used: Flags, periods: Timeline) -> tuple[int, int] | None:
    """Which of `periods` a row before the first, and one after the last, would have fallen in.

    If that is a period that has rows already, the data starts or stops partway through it.
    """
    if not isinstance(rows.clock, MonthClock | TickClock):
        return None
    times = rows.times[used]
    ends = np.array([times.min(), times.max()])
    if rows.gathered:
        # With no beat to go by, only a silence longer than nine in ten is a sign.
        silence = int(np.quantile(np.diff(np.unique(times)), 0.9))
        outside = ends + np.array([-silence, silence])
    else:
        outside = rows.clock.starts(rows.clock.positions(ends) + np.array([-1, 1]))
    before, after = periods.clock.positions(outside)
    return int(before), int(after)
