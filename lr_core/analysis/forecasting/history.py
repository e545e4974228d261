"""Rows of a table as one value for each period, with everything that was done on the way."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting import incomplete
from lr_core.analysis.forecasting.closures import every_year
from lr_core.analysis.forecasting.defaults import (
    Empty,
    Repeats,
    counts_amounts,
    group_columns,
    repeats_of,
    summarised_repeats,
    usual_empty,
)
from lr_core.analysis.forecasting.history_notes import gap_notes, named, period_note, row_notes
from lr_core.analysis.forecasting.incomplete import Ends, Rows
from lr_core.analysis.forecasting.totals import counted_twice
from lr_core.errors import DataError
from lr_core.numerics.arrays import Flags, Floats, Positions
from lr_core.table.roles import adds_up
from lr_core.table.table import Table
from lr_core.table.time.clocks import Clock, NumberClock
from lr_core.table.time.timeline import Timeline, time_cells, timeline_of
from lr_core.table.values import local_times, numbers_of
from lr_core.wording import count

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
    # Whether `repeats` is only the likelier reading, so that the user should be asked.
    repeats_in_doubt: bool = False
    # Whether a total over periods means anything. It does not for a price or a running level.
    adds_up: bool = True
    # Those of the notes that tell of repeated rows, and of periods with none.
    notes_on_repeats: tuple[str, ...] = ()
    notes_on_gaps: tuple[str, ...] = ()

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
    rows, notes = _rows(table, y, time, values, leave_out)
    timeline, clock = rows.timeline, rows.timeline.clock
    positions = clock.positions(timeline.times[rows.used])
    first, last = int(positions.min()), int(positions.max())
    _check_length(clock, first, last, time)
    periods, size = positions - first, last - first + 1
    counts = np.bincount(periods)

    summary = incomplete.summary_by(table, time)
    in_doubt, amounts = False, adds_up(table, y) is not False
    if repeats is None and summary and (y in summary.summed or y in summary.source.frame):
        repeats, in_doubt = summarised_repeats(summary, y, repeated=bool(counts.max() > 1))
    if time is not None and counts.max() > 2 and repeats != "mean":
        twice, found = counted_twice(table, y, time, group_columns(table, y, time))
        if found:
            periods, repeats = periods[~twice[rows.used]], "sum"
            rows = Rows(timeline, rows.used & ~twice, rows.blank | (rows.used & twice))
            counts = np.bincount(periods, minlength=size)
            notes += [overlap.sentence(by) for by, overlap in found.items()]
    if repeats is None and time is not None and counts.max() > 1:
        repeats, in_doubt = repeats_of(table, y, time, timeline, rows.used, periods)
    repeats = repeats or ("sum" if adds_up(table, y) else "mean")
    sums = np.bincount(periods, values[rows.used], size)
    grid: Floats = np.where(counts > 0, sums / (1 if repeats == "sum" else counts.clip(1)), np.nan)
    merged = "summed" if repeats == "sum" else "averaged"
    on_repeats = period_note(f"Repeated rows in {{}} are {merged}.", clock, first, counts > 1)
    on_gaps = []

    source = rows
    if time is not None and summary and summary.period:
        source = incomplete.source_rows(summary, y, time)
    usual = empty or usual_empty(repeats, source)
    vacant = shut = _vacant(rows, counts, first)
    if vacant.any():
        may_shut = (empty, usual) == (None, "missing") and counts_amounts(
            table, y, values[rows.used]
        )
        shut = every_year(clock, first, vacant & may_shut)
        grid[vacant if usual == "zero" else shut] = 0
        on_gaps = gap_notes(clock, first, vacant & ~shut, usual, shut)
    notes += on_repeats + on_gaps

    ends = Ends()
    if source is not rows or (repeats == "sum" and (timeline.gathered or counts.max() > 1)):
        ends = incomplete.ends_of(source, clock, first, last)
    if source is rows and not timeline.gathered and counts.max() > 1:
        ends.incomplete |= incomplete.short_ends(counts)
    notes += _mend_ends(grid, ends, clock, first, repeats)
    if summary and source is not rows and y in summary.summed:
        own = incomplete.of_groups_in(table, summary, source)
        notes += _make_alike(grid, own, clock, first, gaps_count=usual == "missing")
        if not amounts:
            notes.append(f"The summary adds up {y}, which looks like a level. Average it instead.")
    elif repeats == "sum" and counts.max() > 1 and source is rows:
        unknown = Rows(timeline, rows.used, rows.blank & np.isnan(values))
        notes += _make_alike(grid, unknown, clock, first, gaps_count=False)

    seen = np.flatnonzero(np.isfinite(grid))
    _check_enough(len(seen), y, clock.name)
    repeated = int(np.count_nonzero(counts > 1))
    return History(
        clock,
        first + int(seen[0]),
        grid[seen[0] : seen[-1] + 1],
        repeats,
        "zero" if shut.sum() > vacant.sum() / 2 else usual,
        repeated,
        int(vacant.sum()),
        tuple(notes),
        in_doubt,
        amounts and not (repeats == "mean" and repeated > len(seen) / 4),
        tuple(on_repeats),
        tuple(on_gaps),
    )


def _rows(
    table: Table, y: str, time: str | None, values: Floats, leave_out: tuple[int, ...]
) -> tuple[Rows, list[str]]:
    cells = pd.Series(np.arange(1.0, len(values) + 1)) if time is None else time_cells(table, time)
    timed, valued = pd.notna(cells.array), np.isfinite(values)
    by_hand = table.frame.index.isin(leave_out) if leave_out else np.zeros(len(values), dtype=bool)
    used = timed & valued & ~by_hand
    _check_enough(int(used.sum()), y, "row")
    if time is None:
        timeline = Timeline(NumberClock(1, 1, "row"), cells.to_numpy())
    else:
        local = local_times(table, time) if time in table.clock_shifts else None
        timeline = timeline_of(cells, used, local)
    times = timeline.times[used]
    # Rows after the last value are the future, which may hold a plan. Nothing is wrong with them.
    blank = timed & ~valued & (timeline.times <= times.max())
    notes = row_notes(table, y, time, ~timed, blank, by_hand)
    if (times[1:] < times[:-1]).any():
        notes.append(f"The rows were put in order of {time}.")
    if timeline.gathered:
        name = timeline.clock.name
        notes.append(f"{time} is not evenly spaced, so the rows are gathered by {name}.")
    return Rows(timeline, used, timed & ~used), notes


def _vacant(rows: Rows, counts: Positions, first: int) -> Flags:
    """The periods with no row at all. A row with a blank value counts as a row."""
    vacant = counts == 0
    if vacant.any():
        blank = rows.timeline.clock.positions(rows.timeline.times[rows.blank]) - first
        vacant[blank[(blank >= 0) & (blank < len(counts))]] = False
    return vacant


def _mend_ends(grid: Floats, ends: Ends, clock: Clock, first: int, repeats: Repeats) -> list[str]:
    """Handles incomplete ends: the last period always, and the first only for a sum."""
    notes = []
    for end, place in (("first", 0), ("last", len(grid) - 1)):
        if end in ends.incomplete and (end == "last" or repeats == "sum"):
            grid[place], done = np.nan, "is incomplete, and is left out"
        elif end in ends.nearly_whole and repeats == "sum":
            grid[place] /= ends.nearly_whole[end]
            done = f"is {ends.nearly_whole[end]:.0%} complete, and is scaled up to its full length"
        else:
            continue
        notes.append(f"The {end} {clock.name} ({named(clock, np.array([first + place]))}) {done}.")
    return notes


def _make_alike(grid: Floats, rows: Rows, clock: Clock, first: int, gaps_count: bool) -> list[str]:
    """Makes sums comparable: none lacks many of its rows, and none has a week too many."""
    notes = []
    if gaps_count or rows.blank.any():
        patchy = incomplete.patchy_periods(rows, clock, first, len(grid), gaps_count)
        patchy &= np.isfinite(grid)
        grid[patchy] = np.nan
        text = "Too many values are lacking for a sum in {}, so that counts as missing."
        notes += period_note(text, clock, first, patchy)
    if (scale := incomplete.to_calendar_length(rows, clock, first, len(grid))) is not None:
        grid *= scale
        notes.append(
            f"Some {clock.name}s hold more weeks than others, so each sum is scaled to the number "
            f"of days in its {clock.name}."
        )
    return notes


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
