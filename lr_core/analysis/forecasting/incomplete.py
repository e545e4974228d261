"""Periods that hold only part of their rows, or more than their share of them."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting.closures import every_year
from lr_core.numerics.arrays import Flags, Floats, Positions
from lr_core.table.table import Summary, Table
from lr_core.table.time.clocks import WEEK, Clock, MonthClock, TickClock, ticks_of
from lr_core.table.time.spacing import DateClock, distinct
from lr_core.table.time.timeline import Timeline, timeline_of
from lr_core.table.values import categories_of, local_times

# A period with less than this share of its rows is not like the others.
MOSTLY = 0.9
# An end that lacks no more than this share of its days is kept, and made up to full length.
LITTLE = 0.05


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows that periods are made of. `blank` are those with a time and no value."""

    timeline: Timeline
    used: Flags
    blank: Flags

    @cached_property
    def times(self) -> np.ndarray:
        """Those with a value, sorted, each once."""
        return distinct(self.timeline.times[self.used])

    @cached_property
    def are_events(self) -> bool:
        """Whether no one number of rows is usual for a period."""
        positions = self.timeline.clock.positions(self.timeline.times[self.used])
        sizes = np.unique(positions, return_counts=True)[1]
        return bool(np.bincount(sizes).max() < 0.75 * len(sizes))

    @property
    def beat(self) -> DateClock | None:
        """The rows' own regular spacing (daily, weekly…) as a clock, or None if irregular."""
        clock = self.timeline.clock
        return clock if isinstance(clock, DateClock) and not self.timeline.gathered else None


@dataclass(eq=False)
class Ends:
    """By "first" and "last": the periods to leave out, and the share present of those kept."""

    incomplete: set[str] = field(default_factory=set)
    nearly_whole: dict[str, float] = field(default_factory=dict)


def summary_by(table: Table, time: str | None) -> Summary | None:
    """The summary that gathered this time column into periods, if one did."""
    return table.summary if table.summary and time in table.summary.keys else None


def source_rows(summary: Summary, y: str, time: str) -> Rows:
    """The rows that a summary was made from. They are worked out once for all its groups."""
    source, key = summary.source, ("source_rows", y, time)
    if key not in source.learned:
        cells = local_times(source, time)
        used = timed = cells.notna().to_numpy()
        if y in source.frame.columns:
            used = timed & source.frame[y].notna().to_numpy()
        source.learned[key] = Rows(timeline_of(cells, used), used, timed & ~used)
    rows: Rows = source.learned[key]
    return rows


def of_groups_in(table: Table, summary: Summary, rows: Rows) -> Rows:
    """Those of a summary's `rows` whose group is still in `table`."""
    per = summary.keys.columns[-1]
    if len(summary.keys.columns) < 2 or len(table.frame) == len(summary.keys):
        return rows
    codes, levels = categories_of(summary.source, per)
    wanted = set(categories_of(table, per)[1])
    kept = np.flatnonzero(np.array([*(level in wanted for level in levels), False])[codes])
    if not rows.used[kept].any():
        return rows
    timeline = Timeline(rows.timeline.clock, rows.timeline.times[kept], rows.timeline.gathered)
    return Rows(timeline, rows.used[kept], rows.blank[kept])


def ends_of(rows: Rows, clock: Clock, first: int, last: int) -> Ends:
    """Which of the clock's periods `first` and `last` the rows start or stop partway into."""
    ends = Ends()
    if not isinstance(clock, DateClock) or not isinstance(rows.timeline.clock, DateClock):
        return ends
    clock = _from_its_start(clock, rows)
    times = rows.times
    for end, period, time, way in (("first", first, times[0], -1), ("last", last, times[-1], 1)):
        if clock.positions(np.array([time]))[0] != period:
            continue
        if rows.beat is None:
            # Irregular rows: an end is incomplete only if its gap exceeds 90% of the other gaps.
            silence = int(np.quantile(np.diff(times), 0.9)) if len(times) > 1 else 0
            lacking = float(clock.last_by(time + way * silence) == period)
        else:
            lacking = _share_beyond(rows.beat, times, clock, period, way)
        if lacking > LITTLE or (not lacking and _cut_short(times, clock, time, way)):
            ends.incomplete.add(end)
        elif lacking:
            ends.nearly_whole[end] = 1 - lacking
    return ends


def _from_its_start(clock: DateClock, rows: Rows) -> DateClock:
    """A summary's week holds the rows from its Monday on, and not the rows nearest to it."""
    if isinstance(clock, TickClock) and clock != rows.timeline.clock:
        return replace(clock, early=0)
    return clock


def _share_beyond(beat: DateClock, times: np.ndarray, clock: DateClock, at: int, way: int) -> float:
    """The share of period `at`'s beats that lie beyond the rows, and are not closed each year."""
    if beat == clock:
        return 0.0
    start, stop = _first_beats(beat, clock, np.array([at, at + 1]))
    edge = int(beat.positions(times[[-1 if way > 0 else 0]])[0])
    beyond = np.arange(edge + 1, stop) if way > 0 else np.arange(start, edge)
    if 0 < len(beyond) <= (stop - start) / 4:
        dates = pd.DatetimeIndex(beat.starts(beyond).view("datetime64[us]"))
        other_year = ticks_of((dates - pd.DateOffset(years=way)).to_numpy())
        spanned = (times[0] < other_year) & (other_year < times[-1])
        beyond = beyond[~spanned | np.isin(beat.positions(other_year), beat.positions(times))]
    return len(beyond) / max(int(stop - start), 1)


def _first_beats(beat: DateClock, clock: DateClock, periods: Positions) -> Positions:
    """The first beat that starts in each of the clock's periods."""
    starts = clock.starts(periods)
    beats = beat.positions(starts)
    return beats + (beat.starts(beats) < starts)


def _cut_short(times: np.ndarray, clock: DateClock, time: int, way: int) -> bool:
    """Whether other periods had a good part of their rows beyond this point, as after 10:00."""
    near = times[-20_000:] if way > 0 else times[:20_000]
    periods = clock.positions(near)
    own = clock.positions(np.array([time]))[0]
    starts = clock.starts(periods)
    along = (near - starts) / (clock.starts(periods + 1) - starts)
    beyond = way * along[periods != own] > (way * along[periods == own]).max()
    if not beyond.any():
        return False
    a_period = len(beyond) / len(distinct(periods[periods != own]))
    # A period that got its usual number of rows has only closed early.
    fewer = np.count_nonzero(periods == own) < MOSTLY * a_period
    return bool(fewer and beyond.mean() > 1 - MOSTLY and beyond.mean() * a_period >= 5)


def short_ends(rows: Positions) -> set[str]:
    """The ends that have fewer rows than nearly all the other periods have."""
    usual = int(np.median(rows))
    if usual < 2 or len(rows) < 4 or np.mean(np.abs(rows[1:-1] - usual) <= usual / 20) < 0.9:
        return set()
    return {end for end, found in (("first", rows[0]), ("last", rows[-1])) if found < 0.95 * usual}


def patchy_periods(rows: Rows, clock: Clock, first: int, size: int, gaps_count: bool) -> Flags:
    """The periods whose sum lacks much that the others have, unless it does so every year.

    Blank rows are lacking. So are days with no row, if `gaps_count`.
    """
    if isinstance(clock, DateClock):
        clock = _from_its_start(clock, rows)

    def tally(times: np.ndarray) -> Positions:
        places = clock.positions(times) - first
        return np.bincount(places[(places >= 0) & (places < size)], minlength=size)

    times, beat = rows.timeline.times, rows.beat
    valued = tally(times[rows.used])
    share = valued / np.maximum(valued + tally(times[rows.blank]), 1)
    if gaps_count and beat is not None and isinstance(clock, DateClock):
        beats = np.diff(_first_beats(beat, clock, first + np.arange(size + 1)))
        filled = tally(beat.starts(distinct(beat.positions(rows.times))))
        # One day's holiday is a fifth of a working week, and no fault in the data.
        share = np.minimum(share, (filled + (beats > 4) * (filled > 0)) / np.maximum(beats, 1))
    seen = valued > 0
    usual = np.median(share[seen]) if seen.any() else 0.0
    patchy = seen & (share < MOSTLY * usual)
    if patchy.sum() > seen.sum() / 4:
        patchy = seen & (share < usual / 2)
    return patchy & ~every_year(clock, first, patchy | ~seen)


def to_calendar_length(rows: Rows, clock: Clock, first: int, size: int) -> Floats | None:
    """For weeks summed by month: the factors that scale four or five weeks to the month's days."""
    beat = rows.beat
    if not (isinstance(clock, MonthClock) and isinstance(beat, TickClock) and beat.size >= WEEK):
        return None
    periods = first + np.arange(size + 1)
    beats = np.diff(_first_beats(beat, clock, periods))
    return np.diff(clock.starts(periods)) / (beats * beat.size) if beats.all() else None


def unfinished_rows(table: Table, y: str) -> tuple[list[int], str] | None:
    """The last period's rows of sums, and the period's name, if the data stop partway into it."""
    summary = table.summary
    if summary is None or summary.period is None or y not in summary.summed:
        return None
    time = summary.keys.columns[0]
    dates = table.frame[time]
    dates = dates[dates.notna() & table.frame[y].notna()]
    if dates.nunique() < 3:
        return None
    periods = timeline_of(dates, np.ones(len(dates), dtype=bool))
    positions = periods.clock.positions(periods.times)
    first, last = int(positions.min()), int(positions.max())
    if "last" not in ends_of(source_rows(summary, y, time), periods.clock, first, last).incomplete:
        return None
    return dates.index[positions == last].tolist(), summary.period
