"""Finds periods that say nothing about the future, such as a lockdown or a typing error.

An episode starts with a leap that neither the season nor the usual scatter explains, and ends when
the values come back. A leap that they do not come back from is a change of level, and is left in.
"""

from typing import NamedTuple

import numpy as np

from lr_core.analysis.forecasting.season import places
from lr_core.numerics.arrays import Flags, Floats, Positions
from lr_core.table.time.clocks import Cycles

# Fewer values than this do not show what is usual.
FEWEST_VALUES = 10
# An unusual leap, in standard deviations of the other leaps.
FAR = 5
# The last value may be the start of a new level. Its root has to be off by this share as well,
# which is about two fifths of the value.
PLAUSIBLE_CHANGE = 0.2
# An episode longer than a year and a half, and than three periods, is a change of level.
MOST_YEARS, MOST_PERIODS = 1.5, 3
# Within this many standard deviations a value is ordinary.
NEAR = 2
# A leap of this share of an episode's, just before it, is its beginning.
SLIDE = 0.1
# An episode is over once all but this share of its depth is made up.
RECOVERED = 1 / 3
# Calm and rough times last, so a leap is also judged by this many values on each side.
NEIGHBOURS = 12
# Shocks that come more often than twice, and once more for each hundred values, are usual.
RARE_EPISODES, VALUES_AN_EPISODE = 2, 100
# In the range's floor, an episode counts as a miss of at most this share of the usual value.
LARGEST_COUNTED = 0.05


class Episode(NamedTuple):
    """From `start` up to `stop`, counted among the values that are not missing."""

    size: float
    start: int
    stop: int
    # Where its largest leap, of `size`, is.
    peak: int


def unusual_periods(values: Floats, cycles: Cycles) -> Flags:
    unusual, known = np.zeros(len(values), bool), values[np.isfinite(values)]
    # If most periods are zero, the rare sales are the series itself and are not unusual.
    if len(known) < FEWEST_VALUES or np.count_nonzero(known) <= len(known) / 2:
        return unusual
    # Larger values vary more. Roots even that out and, unlike logarithms, allow a zero.
    roots = np.sqrt(values) if known.min() >= 0 else values
    cycle = _plainest_cycle(roots, cycles)
    adjusted = roots - _rough_path(roots, cycle)
    if cycle > 1:
        # A day that is always closed shows neither a leap nor a return.
        width = round(cycle)
        adjusted[width:][(values[width:] == 0) & (values[:-width] == 0)] = np.nan
    seen = np.flatnonzero(np.isfinite(adjusted))
    if len(seen) < FEWEST_VALUES:
        return unusual

    levels, year = adjusted[seen], max(cycles.lengths, default=1)
    leaps = _leaps(levels)
    # The floor keeps rounding error from passing for a leap.
    scatter = 1.48 * _median(np.abs(leaps)) + 1e-9
    longest = min(len(seen) // 3, max(round(MOST_YEARS * year), MOST_PERIODS))
    episodes = _episodes(levels, leaps, scatter, longest)
    if abs(leaps[-1]) < PLAUSIBLE_CHANGE * abs(roots[seen[-1]] - leaps[-1]):
        episodes = [each for each in episodes if each.stop < len(seen)]
    if episodes and year > 1:
        with_season = np.full(len(values), np.nan)
        with_season[seen] = _leaps(roots[seen]) if cycle == year else leaps
        episodes = [
            each
            for each in episodes
            if not _may_be_season(with_season, seen[each.peak], leaps[each.peak], year, cycle)
        ]
    for episode in _outstanding(episodes, leaps):
        unusual[seen[episode.start] : np.append(seen, len(values))[episode.stop]] = True
    return unusual & np.isfinite(values)


def widening(unusual: Flags) -> float:
    """The factor on the range: each episode counts as one miss that is only just unusual."""
    return float(np.sqrt(1 + FAR**2 * _episodes_a_period(unusual)))


def least_spread(values: Floats, unusual: Flags) -> float:
    """A floor on the spread, for a series whose other values are too regular to give it one."""
    usual = np.flatnonzero(np.isfinite(values) & ~unusual)
    departures = values[unusual] - np.interp(np.flatnonzero(unusual), usual, values[usual])
    sizes = np.minimum(np.abs(departures), LARGEST_COUNTED * np.abs(values[usual]).mean())
    return float(sizes.mean() * np.sqrt(_episodes_a_period(unusual)))


def _episodes_a_period(unusual: Flags) -> float:
    return (np.count_nonzero(unusual[1:] & ~unusual[:-1]) + unusual[0]) / len(unusual)


def _plainest_cycle(values: Floats, cycles: Cycles) -> float:
    """The cycle whose steps are most like those a turn before, or 1 if none has come round."""
    lengths = [cycle for cycle in cycles.lengths if round(cycle) + 2 < len(values)]
    if len(lengths) < 2:
        return lengths[0] if lengths else 1
    steps = np.diff(values)

    def unlikeness(cycle: float) -> float:
        changes = np.abs(steps[round(cycle) :] - steps[: -round(cycle)])
        changes = changes[np.isfinite(changes)]
        return changes.mean() if len(changes) >= cycle else np.inf

    return min(lengths, key=unlikeness)


def _rough_path(values: Floats, cycle: float) -> Floats:
    """Trend and season from each slot's median step, which one odd turn cannot move."""
    steps = values[1:] - values[:-1]
    drift = _median(steps[np.isfinite(steps)])
    if cycle == 1:
        return drift * np.arange(len(values))
    slots, turns = places(len(values), 0, cycle)
    table = np.full((round(cycle), turns[-1] + 1), np.nan)
    table[slots[1:], turns[1:]] = steps - drift
    table.sort(axis=1)
    counts, rows = np.isfinite(table).sum(axis=1), np.arange(len(table))
    # A cautious median: the middle step nearer to zero, or zero for a slot seen only once.
    lower, upper = table[rows, (counts - 1) // 2], table[rows, counts // 2]
    usual = np.where(counts > 1, np.minimum(np.maximum(lower, 0), upper), 0)
    return np.cumsum(drift + usual[slots])


def _leaps(levels: Floats) -> Floats:
    """Each value less the median of the three before it. The first are set against the next."""
    padded = np.concatenate([levels[3:0:-1], levels])
    first, second, third = padded[:-3], padded[1:-2], padded[2:-1]
    lower, upper = np.minimum(first, second), np.maximum(first, second)
    return levels - np.minimum(np.maximum(lower, third), upper)


def _episodes(levels: Floats, leaps: Floats, scatter: float, longest: int) -> list[Episode]:
    """Every large leap that the values came back from, and one in the very last value."""
    episodes, free, depth = [], 0, 0.0
    for start in np.flatnonzero(np.abs(leaps) > FAR * scatter).tolist():
        size, sign = abs(leaps[start]), np.sign(leaps[start])
        # A value like the one before it only confirms that one's leap.
        confirms = start > 0 and sign * (levels[start] - levels[start - 1]) < size / 3
        way_back = start < free + 2 and size < -2 * sign * depth
        if start < free or confirms or way_back:
            continue
        away = size + sign * (levels[start : start + longest + 3] - levels[start])
        if len(away) == 1:
            episodes.append(Episode(size, start, start + 1, start))
        # The first values have no earlier level to be away from, so only a lone one is odd.
        elif 0 < (length := _length(away, scatter)) <= (longest if start > 2 else 1):
            peak = start + int(np.argmax(sign * leaps[start : start + length]))
            # A slide into the episode belongs to it.
            first, steep = start, max(NEAR * scatter, SLIDE * abs(leaps[peak]))
            while first > max(free, 3) and sign * leaps[first - 1] > steep:
                first -= 1
            free, depth = start + length, sign * away[:length].max()
            episodes.append(Episode(abs(leaps[peak]), first, free, peak))
    return episodes


def _length(away: Floats, scatter: float) -> int:
    """How long the values stayed away from their old level, or 0 if they have not come back."""
    back = away < RECOVERED * np.maximum.accumulate(away)
    # An episode ends only if one of the next two values is back at the old level too.
    later = np.append(back, [back[-1]] * 2)
    length = int(np.argmax(back & (later[1:-1] | later[2:])))
    while 0 < length < len(away) - 1 and away[length] - NEAR * scatter > max(away[length + 1], 0):
        length += 1
    return length


def _may_be_season(leaps: Floats, at: int, surprise: float, year: float, cycle: float) -> bool:
    """Whether the year before or after, or half of all, have a leap like it within a week."""
    slack = round(year / 52)
    others: Positions = np.round(np.arange(at % year, len(leaps) - 0.5, year)).astype(int)
    others = others[np.abs(others - at) > year / 2]
    if len(others) == 0:
        # Once a season can be tried, a leap that has not had the chance to recur may be part of it.
        return cycle == year
    around = np.clip(others[:, None] + np.arange(-slack, slack + 1), 0, len(leaps) - 1)
    largest = np.fmax.reduce(np.sign(surprise) * leaps[around], axis=1)
    alike = largest > np.fmax(abs(leaps[at]), abs(surprise)) / 2
    return bool(alike.mean() >= 0.5 or alike[np.abs(others - at) < 1.5 * year].any())


def _outstanding(episodes: list[Episode], leaps: Floats) -> list[Episode]:
    """The largest episodes, as far as they stand out from all that is left without them."""
    most = RARE_EPISODES + len(leaps) // VALUES_AN_EPISODE
    episodes = sorted(episodes, reverse=True)
    common = episodes[most].size if len(episodes) > most else 0
    episodes = [each for each in episodes[:most] if each.size > 2 * common]
    while episodes:
        rest = leaps**2
        for each in episodes:
            # The two leaps after an episode are measured from within it.
            rest[each.start : each.stop + (2 if each.stop > each.start + 1 else 0)] = np.nan
        kept = [each for each in episodes if each.size > _far(rest, each)]
        if len(kept) == len(episodes):
            break
        episodes = kept
    return episodes


def _far(squares: Floats, episode: Episode) -> float:
    """The size from which a leap is unusual. Few values leave the scatter in more doubt."""
    nearby = squares[max(episode.start - NEIGHBOURS, 0) : episode.stop + NEIGHBOURS]
    counts = [max(np.isfinite(each).sum(), 1) for each in (squares, nearby)]
    variance = max(np.nansum(squares) / counts[0], np.nansum(nearby) / counts[1])
    return FAR * np.sqrt(variance) * (1 + FAR / counts[0])


def _median(values: Floats) -> float:
    """The upper middle value, or 0 of none. Several times as quick as NumPy's on a short series."""
    return np.partition(values, len(values) // 2)[len(values) // 2] if len(values) else 0.0
