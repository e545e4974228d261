"""What comes back at the same time every year, such as a shop's winter break."""

import numpy as np

from lr_core.numerics.arrays import Flags, Positions
from lr_core.table.time.clocks import DAY, Clock, MonthClock, NumberClock, TickClock


def every_year(clock: Clock, first: int, flagged: Flags) -> Flags:
    """Those flagged periods whose time of year is flagged in each of two years or more.

    `flagged` starts at period `first`. Gaps that may have met by chance do not count.
    """
    none = np.zeros(len(flagged), dtype=bool)
    periods = np.arange(first - 1, first + len(flagged) + 1)
    around = _time_of_year(clock, periods) if flagged.sum() > 1 else None
    if around is None:
        return none
    places = around[1:-1]
    # Two whole seasons have one break between them, and start and stop where it does.
    gap = np.flatnonzero(flagged)
    if np.ptp(gap) < len(gap) and (places[gap[[-1, 0]]] == around[[0, -1]]).all():
        return flagged if not np.isin(places[~flagged], places[gap]).any() else none
    years, hits = np.bincount(places), np.bincount(places, flagged)
    yearly = ((years > 1) & (hits == years))[places]
    stray = np.mean(flagged & ~yearly)
    by_chance = np.sum(stray ** years[years > 1])
    return yearly if by_chance < 0.05 or yearly.sum() >= 0.6 * flagged.sum() else none


def _time_of_year(clock: Clock, positions: Positions) -> Positions | None:
    if isinstance(clock, TickClock) and clock.size >= DAY:
        dates = clock.index(positions)
        if clock.size == DAY:
            return np.asarray(dates.month * 31 + dates.day)
        return np.minimum(np.asarray(dates.day_of_year) - 1, 363) // (clock.size // DAY)
    numbered = isinstance(clock, NumberClock) and clock.unit in ("quarter", "month", "week")
    if (numbered or isinstance(clock, MonthClock)) and clock.cycles.lengths:
        return positions % round(clock.cycles.lengths[0])
    return None
