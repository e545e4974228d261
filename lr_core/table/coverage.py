"""Finds the periods at the ends of a series that its times cover only in part."""

import numpy as np

from lr_core.table.time.clocks import A_MONDAY, DAY, WEEK, TickClock, ticks_of
from lr_core.table.time.spacing import FEWEST_FOR_A_BEAT, DateClock, distinct, regular_clock

_DAYS = TickClock(0, DAY)
_WEEKDAYS = TickClock(A_MONDAY, DAY, open_slots=(0, 1, 2, 3, 4))


def partial_ends(ticks: np.ndarray, periods: DateClock) -> tuple[bool, bool]:
    """Whether the times start late in their first period, and stop early in their last.

    They do if that period has room for a longer gap than the series usually has.
    """
    ticks = distinct(ticks)
    if len(ticks) < FEWEST_FOR_A_BEAT:
        return False, False
    regular = regular_clock(ticks)
    beat = regular or _DAYS
    is_daily = isinstance(beat, TickClock) and beat.size == DAY and not beat.open_slots
    # A short series cannot prove that weekends are closed, but nor does it show them missing.
    if is_daily and ((ticks - A_MONDAY) % WEEK < 5 * DAY).all():
        beat = _WEEKDAYS
    steps = beat.positions(ticks)
    second_longest, longest = np.maximum(np.sort(np.diff(steps))[-2:], 1)
    # In a regular series, gaps that recur are holidays, and one alone may be an outage.
    usual = second_longest if regular else 2 * longest
    expected = ticks_of(beat.index(steps[[0, -1]] + [-usual, usual]).to_numpy())
    starts_late, stops_early = periods.positions(expected) == periods.positions(ticks[[0, -1]])
    return bool(starts_late), bool(stops_early)
