"""Rows of a table as one value for each period, with everything that was done on the way."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting.defaults import Empty, Repeats, usual_empty, usual_repeats
from lr_core.analysis.forecasting.incomplete import (
    incomplete_ends,
    short_ends,
    source_rows,
    summary_by,
)
from lr_core.errors import DataError
from lr_core.numerics.arrays import Flags, Floats, Positions
from lr_core.table.table import Table
from lr_core.table.time.clocks import Clock, NumberClock
from lr_core.table.time.timeline import Timeline, time_cells, timeline_of
from lr_core.table.values import local_times, numbers_of
from lr_core.wording import count, listing

FEWEST_VALUES = 3
MOST_PERIODS = 10_000_000


@dataclass(frozen=True, eq=False)
class History:
    """`values` has NaN for a missing period. It starts at period `first` of the clock."""

    clock: Clock
    first: int
    values: Floats
    repeats: Repeats
    empty: Empty
    repeated_periods: int
    empty_periods: int
    notes: tuple[str, ...]
    repeats_in_doubt: bool = False
    adds_up: bool = True

    @property
    def last(self) -> int:
        return self.first + len(self.values) - 1


def history_of(
    table: Table,
    y: str,
    time: str | None,
    repeats: Repeats | None,
    empty: Empty | None,
    leave_out: tuple[int, ...] = (),
) -> History:
    """With no `time`, each row is a period."""
    values = _values(table, y)
    cells = pd.Series(np.arange(1.0, len(values) + 1)) if time is None else time_cells(table, time)
    timed, valued = cells.notna().to_numpy(), np.isfinite(values)
    by_hand = table.frame.index.isin(leave_out)
    used = timed & valued & ~by_hand
    _check_enough(int(used.sum()), y, "row")
    if time is None:
        timeline = Timeline(NumberClock(1, 1, "row"), cells.to_numpy())
    else:
        local = local_times(table, time) if time in table.clock_shifts else None
        timeline = timeline_of(cells, used, local)
    clock, times = timeline.clock, timeline.times[used]
    positions = clock.positions(times)
    first, last = int(positions.min()), int(positions.max())
    _check_length(clock, first, last, time)
    rows = np.bincount(positions - first)
    sums = np.bincount(positions - first, values[used])

    summary = summary_by(table, time)
    if repeats is None and summary and y in summary.source.frame:
        repeats = "sum" if y in summary.summed else "mean"
    repeats = repeats or ("sum" if summary and y in summary.summed else usual_repeats(table, y))
    source, source_used = timeline, used
    if time is not None and summary and summary.period:
        source, source_used = source_rows(table, y, time)
    empty = empty or usual_empty(repeats, source, source_used)
    grid = np.where(rows > 0, sums if repeats == "sum" else sums / np.maximum(rows, 1), np.nan)
    # A row with a blank says that the value is not known, which is not the same as zero.
    blank = clock.positions(timeline.times[timed & ~used]) - first
    vacant = rows == 0
    vacant[blank[(blank >= 0) & (blank < len(rows))]] = False
    if empty == "zero":
        grid[vacant] = 0

    notes = _row_notes(table, y, time, timed, valued)
    if rows_gone := table.frame.index[by_hand].tolist():
        notes.append(f"You left out row{'s' * (len(rows_gone) > 1)} {listing(rows_gone, most=6)}.")
    if (times[1:] < times[:-1]).any():
        notes.append(f"The rows were put in order of {time}.")
    if timeline.gathered:
        notes.append(f"{time} is not evenly spaced, so the rows are gathered by {clock.name}.")
    repeated, vacancies = (np.flatnonzero(flags) + first for flags in (rows > 1, vacant))
    notes += _period_notes(clock, repeated, repeats, vacancies, empty)

    partial = short_ends(rows, first, last)
    if source is not timeline or (timeline.gathered and repeats == "sum"):
        partial = incomplete_ends(source, source_used, clock, first, last)
    # A short first period spoils only a sum. A short last one is where the forecast starts.
    for end, period in partial.items():
        if end == "last" or repeats == "sum":
            grid[period - first] = np.nan
            named = _periods(clock, np.array([period]))
            notes.append(f"The {end} {clock.name} ({named}) is incomplete, and is left out.")
    seen = np.flatnonzero(np.isfinite(grid))
    _check_enough(len(seen), y, clock.name)
    grid, first = grid[seen[0] : seen[-1] + 1], first + int(seen[0])
    return History(clock, first, grid, repeats, empty, len(repeated), len(vacancies), tuple(notes))


def _values(table: Table, y: str) -> Floats:
    table.column(y)
    if table.kind(y) != "number":
        raise DataError(f"Only numbers can be forecast, and “{y}” holds none. Choose another.")
    values = numbers_of(table, y)
    largest = np.abs(values[np.isfinite(values)]).max(initial=0)
    if largest > 1e100 or 0 < largest < 1e-100:
        raise DataError(f"“{y}” holds numbers too large or small to square. Use another unit.")
    return values


def _check_enough(found: int, y: str, noun: str) -> None:
    if found < FEWEST_VALUES:
        raise DataError(
            f"A forecast needs a value of “{y}” at {FEWEST_VALUES} different times or more, and "
            f"there is one for {count(found, noun)}. Add more history."
        )


def _check_length(clock: Clock, first: int, last: int, time: str | None) -> None:
    if last - first >= MOST_PERIODS:
        start, end = (clock.label(period) for period in clock.index(np.array([first, last])))
        raise DataError(
            f"“{time or 'The table'}” runs from {start} to {end}, which is "
            f"{clock.span(last - first + 1)}; the limit is {MOST_PERIODS:,}. Look for a mistyped "
            "time, filter the rows, or summarise them into longer periods."
        )


def _row_notes(table: Table, y: str, time: str | None, timed: Flags, valued: Flags) -> list[str]:
    notes = []
    for name, lacking in ((time, ~timed), (y, timed & ~valued)):
        if total := int(lacking.sum()):
            rows = _some([str(row) for row in table.frame.index[lacking][:5]], total)
            which = f"row {rows}" if total == 1 else f"rows {rows}"
            notes.append(f"Left out {count(total, 'row')} with no value for {name} ({which}).")
    return notes


def _period_notes(
    clock: Clock, repeated: Positions, repeats: Repeats, vacant: Positions, empty: Empty
) -> list[str]:
    notes = []
    if len(repeated):
        notes.append(
            f"Repeated rows in {clock.span(len(repeated))} ({_periods(clock, repeated)}) are "
            f"{'summed' if repeats == 'sum' else 'averaged'}."
        )
    if len(vacant):
        notes.append(
            f"There is a gap, with no row, in {clock.span(len(vacant))} "
            f"({_periods(clock, vacant)}). An empty {clock.name} counts as {empty}."
        )
    return notes


def _periods(clock: Clock, positions: Positions) -> str:
    return _some([clock.label(period) for period in clock.index(positions[:3])], len(positions))


def _some(shown: list[str], total: int) -> str:
    return listing([*shown, f"{total - len(shown):,} more"] if total > len(shown) else shown)
