"""The history, outlook and track record of a total, from those of its groups."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lr_core.analysis.forecasting.history import FEWEST_VALUES, History
from lr_core.analysis.forecasting.methods import METHODS
from lr_core.analysis.forecasting.outlook import Bounds, Outlook, Parts
from lr_core.analysis.forecasting.result import Forecast
from lr_core.analysis.forecasting.track_record import TrackRecord, track_record
from lr_core.numerics.arrays import Flags, Floats
from lr_core.numerics.distributions import t_multiplier

# With fewer past misses than this, the groups are taken to move as one.
FEWEST_MISSES = 3
# The misses of a few origins measure the correlation only roughly, so a total's tails are heavy.
MOST_DEGREES = 10


class Together:
    """Sums the groups, or averages them. Their histories all end in the same period."""

    def __init__(self, groups: Sequence[Forecast], whole: History, trusted: Flags) -> None:
        self._groups, self._mean = groups, whole.repeats == "mean"
        size = max(len(group._history.values) for group in groups)
        self.trusted = trusted[-size:]
        self._values = _stacked([group._history.values for group in groups], size)
        self._starts = np.array([size - len(group._history.values) for group in groups])
        started = self._starts[:, None] <= np.arange(size)
        lacking = (started & np.isnan(self._values)).sum(axis=0)
        unknown = lacking > started.sum(axis=0) / 2
        unknown[[0, -1]] = False
        values = np.where(unknown, np.nan, self._joined([g._history.values for g in groups], size))
        # The periods in which some group's value is taken from its neighbours.
        self.bridged: Flags = (lacking > 0) & ~unknown
        self.history = replace(whole, first=whole.last - size + 1, values=values)
        self._periods = whole.clock.index(self.history.first + np.arange(size)).values.tolist()
        self._degrees = min(MOST_DEGREES, *(g._outlook.degrees_of_freedom for g in groups))
        even = any(group._outlook.bounds == "even" for group in groups)
        self._bounds: Bounds = "even" if even else "floored"
        # The groups whose own track record could not serve at some origin of the total's.
        self.rerun_plainly: set[int] = set()

    def record(self, records: Sequence[TrackRecord]) -> tuple[TrackRecord, float]:
        """The total's track record, and the correlation of the groups' misses in it."""
        first = self._groups[0]
        trials = [self._by_origin(record) for record in records]
        multiplier = t_multiplier(first.level, self._degrees)
        periods: list[np.ndarray] = [np.empty(0)]
        misses: list[Floats] = [np.empty((4, 0))]

        def rerun(known: int, ahead: int) -> Outlook:
            runs = np.array([self._run(g, own, known, ahead) for g, own in enumerate(trials)])
            started = self._starts < known
            weight = 1 / started.sum() if self._mean else 1
            estimates, spreads = weight * runs[:, 0], weight * runs[:, 1] / multiplier
            so_far = np.hstack(misses)[:, np.concatenate(periods) < known]
            missed = weight * self._values[:, known : known + ahead] - estimates
            periods.append(known + np.arange(ahead))
            misses.append(_moments(missed[started], spreads[started]))
            spread = _spread_of_sum(spreads, _correlation(so_far))
            estimate = estimates.sum(axis=0)
            return Outlook(
                estimate, spread, 0, self._degrees, self._bounds, Parts(estimate, 0 * estimate)
            )

        brief, among = first.request.is_steered, first.request.values_of_all_groups
        record = track_record(
            self.history, rerun, len(first.periods), first.level, brief=brief, among=among
        )
        return record, _correlation(np.hstack(misses))

    def outlook(self, correlation: float) -> Outlook:
        outlooks = [group._outlook for group in self._groups]
        weight, ahead = 1 / len(outlooks) if self._mean else 1, len(outlooks[0].estimate)
        spreads = weight * np.array([_spreads_as_amounts(each) for each in outlooks])
        spread = _spread_of_sum(spreads, correlation)
        lopsided = any(each.means is not None for each in outlooks)
        size = len(self.history.values)
        votes = np.zeros(size)
        for start, each in zip(self._starts, outlooks, strict=True):
            votes[start + np.array(each.unusual, dtype=int)] += 1
        return Outlook(
            weight * np.sum([each.estimate for each in outlooks], axis=0),
            spread[:-1],
            float(spread[-1]),
            self._degrees,
            self._bounds,
            self._parts([each.parts for each in outlooks], size + ahead),
            unusual=tuple(np.flatnonzero(votes > len(outlooks) / 2).tolist()),
            means=weight * np.sum([e.expected for e in outlooks], axis=0) if lopsided else None,
        )

    def _parts(self, parts: list[Parts], whole_size: int) -> Parts:
        sizes = np.array([len(each.trend) for each in parts])
        # Of a very long history, a method uses only the end.
        size = int(sizes[sizes < whole_size - self._starts].min(initial=whole_size))
        drivers = [np.zeros(len(e.trend)) if e.drivers is None else e.drivers for e in parts]
        driven = any(each.drivers is not None for each in parts)
        return Parts(
            self._joined([each.trend for each in parts], size),
            self._joined([each.season for each in parts], size),
            tuple(sorted({cycle for each in parts for cycle in each.cycles})),
            any(each.trending for each in parts),
            self._joined(drivers, size) if driven else None,
        )

    def _joined(self, series: list[Floats], size: int) -> Floats:
        stacked = _stacked([_bridged(each) for each in series], size)
        present = np.maximum(np.isfinite(stacked).sum(axis=0), 1)
        return np.nansum(stacked, axis=0) / (present if self._mean else 1)

    def _by_origin(self, record: TrackRecord) -> dict[object, Floats]:
        """Estimates and half-widths, by the last period known."""
        trials = record.trials
        estimate, low, high = (trials[name].to_numpy() for name in ("estimate", "low", "high"))
        both, codes = np.array([estimate, (high - low) / 2]), trials.index.codes[0]
        origins = trials.index.levels[0].values.tolist()
        return {origin: both[:, codes == code] for code, origin in enumerate(origins)}

    def _run(self, group: int, trials: dict[object, Floats], known: int, ahead: int) -> Floats:
        """A group's estimates and half-widths from one origin, tried anew only if need be."""
        tried = trials.get(self._periods[known - 1])
        if tried is not None and tried.shape[1] == ahead:
            return tried
        values, own = self._values[group, :known], self._groups[group]
        seen = np.flatnonzero(np.isfinite(values))
        if len(seen) < FEWEST_VALUES:
            return np.full((2, ahead), values[seen[-1]] if len(seen) else 0.0)
        self.rerun_plainly.add(group)
        used = slice(seen[0], seen[-1] + 1)
        reach, cycles = ahead + known - used.stop, self.history.clock.cycles
        outlook = METHODS[own.method].run(values[used], reach, cycles, self.trusted[used])
        low, high = outlook.band(own.level)
        return np.array([outlook.estimate, (high - low) / 2])[:, -ahead:]


def _stacked(series: list[Floats], size: int) -> Floats:
    """Lined up by their ends, with NaN before each starts."""
    stacked = np.full((len(series), size), np.nan)
    for row, values in zip(stacked, series, strict=True):
        row[-len(values) :] = values[-size:]
    return stacked


def _bridged(values: Floats) -> Floats:
    seen = np.flatnonzero(np.isfinite(values))
    if len(seen) == len(values):
        return values
    return np.interp(np.arange(len(values)), seen, values[seen])


def _spreads_as_amounts(outlook: Outlook) -> Floats:
    """Those of the periods, and then that of their total."""
    spreads = np.append(outlook.spread, outlook.total_spread)
    sizes = np.append(outlook.expected, outlook.expected.sum())
    return spreads * sizes if outlook.bounds == "log" else spreads


def _moments(misses: Floats, spreads: Floats) -> Floats:
    """By period: the square of the sum and the sum of the squares, of misses and of spreads."""
    known = np.isfinite(misses)
    both = np.where(known, [misses, spreads], 0)
    return np.vstack([both.sum(axis=1) ** 2, (both**2).sum(axis=1)])


def _correlation(moments: Floats) -> float:
    """The one correlation between all groups that explains the size of their sum's misses.

    It takes no matrix of pairs. A negative one is not relied on.
    """
    misses_joint, spreads_joint, misses_apart, spreads_apart = moments.sum(axis=1)
    if moments.shape[1] < FEWEST_MISSES or not misses_apart or spreads_joint <= spreads_apart:
        return 1.0
    excess = (misses_joint / misses_apart - 1) / (spreads_joint / spreads_apart - 1)
    return float(np.clip(excess, 0, 1))


def _spread_of_sum(spreads: Floats, correlation: float) -> Floats:
    apart, joint = (spreads**2).sum(axis=0), spreads.sum(axis=0) ** 2
    return np.sqrt(apart + correlation * (joint - apart))
