"""The forecasting methods. Each sees only the values it is given, with NaN for a missing period."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from lr_core.analysis.forecasting.outlook import Bounds, Outlook, Parts
from lr_core.analysis.forecasting.season import IDLE, Season, find_season
from lr_core.analysis.forecasting.spread import spreads
from lr_core.analysis.forecasting.trend import anchored_trend
from lr_core.analysis.forecasting.unusual import least_spread, unusual_periods, widening
from lr_core.numerics.arrays import Flags, Floats
from lr_core.numerics.solver import solve_columns
from lr_core.table.time.clocks import Cycles

# Older values add time but no accuracy. A long cycle gets enough turns to be measured.
RECENT_VALUES = 2000
RECENT_TURNS = 6
# Real misses have heavier tails than the normal curve, however long the history.
MOST_DEGREES_OF_FREEDOM = 20


@dataclass(frozen=True)
class Method:
    title: str
    # (values, periods ahead, cycles, the periods that the user says are not unusual)
    run: Callable[[Floats, int, Cycles, Flags], Outlook]


def anchored(values: Floats, ahead: int, cycles: Cycles, trusted: Flags) -> Outlook:
    bounds, count = _bounds(values), len(values)
    values = _recent(values, max(RECENT_VALUES, int(RECENT_TURNS * max(cycles.lengths, default=0))))
    skipped = count - len(values)
    unusual = unusual_periods(values / _unit(values), cycles) & ~trusted[skipped:]
    given, values = values, np.where(unusual, np.nan, values)
    season = find_season(values / _unit(values), cycles, ahead)
    outlook = _with_season(values, season, bounds)
    if season.otherwise:
        outlook = _blend(outlook, _with_season(values, season.otherwise, bounds), season.belief)
    if not unusual.any():
        return outlook
    wider, least = widening(unusual), least_spread(given, unusual)
    return replace(
        outlook,
        spread=np.maximum(wider * outlook.spread, least),
        total_spread=max(wider * outlook.total_spread, least * ahead**0.5),
        unusual=tuple((skipped + np.flatnonzero(unusual)).tolist()),
    )


def _with_season(values: Floats, season: Season, bounds: Bounds) -> Outlook:
    past, ahead, unit = len(values), len(season.scale) - len(values), _unit(values)
    adjusted = season.taken_from(values / unit)
    seen = np.flatnonzero(np.isfinite(adjusted))
    times, adjusted = seen.astype(float), adjusted[seen]
    trend = anchored_trend(times, adjusted, np.arange(past, past + ahead, dtype=float))
    spread, total_spread = spreads(times, adjusted, trend, np.maximum(season.scale[past:], IDLE))

    path = np.concatenate([np.full(past, np.nan), trend.path])
    path[seen] = trend.levels + trend.slopes * (times - trend.centres)
    if np.any(season.alone):
        alone = np.flatnonzero(season.alone)
        path[alone] = np.interp(alone, seen, path[seen])
    whole = path * season.scale + season.shift
    if bounds == "floored":
        path, whole = np.maximum(path, 0), np.maximum(whole, 0)
    trending = bool(trend.straight + trend.growing > 0.5)
    parts = Parts(unit * path, unit * (whole - path), season.cycles, trending)
    freedom = min(max(len(seen) - 2, 1), MOST_DEGREES_OF_FREEDOM)
    return Outlook(unit * whole[past:], unit * spread, unit * total_spread, freedom, bounds, parts)


def _blend(seasonal: Outlook, plain: Outlook, belief: float) -> Outlook:
    """The mean and the variance of a future that is `seasonal` with the chance `belief`."""

    def mean(first: Floats, second: Floats) -> Floats:
        return belief * first + (1 - belief) * second

    def spread(first: Floats | float, second: Floats | float, gap: Floats) -> Floats:
        within = np.hypot(np.sqrt(belief) * first, np.sqrt(1 - belief) * second)
        return np.hypot(within, np.sqrt(belief * (1 - belief)) * gap)

    gap, likelier = seasonal.estimate - plain.estimate, seasonal if belief > 0.5 else plain
    parts = Parts(
        mean(seasonal.parts.trend, plain.parts.trend),
        mean(seasonal.parts.season, plain.parts.season),
        seasonal.parts.cycles,
        likelier.parts.trending,
    )
    return replace(
        likelier,
        estimate=mean(seasonal.estimate, plain.estimate),
        spread=spread(seasonal.spread, plain.spread, gap),
        total_spread=float(spread(seasonal.total_spread, plain.total_spread, gap.sum())),
        parts=parts,
    )


def line(values: Floats, ahead: int, cycles: Cycles, trusted: Flags) -> Outlook:
    """Least squares on the count of periods, with the textbook's prediction interval."""
    return _straight(values, ahead, lambda estimate: np.ones(ahead))


def growth(values: Floats, ahead: int, cycles: Cycles, trusted: Flags) -> Outlook:
    """The straight line through the logarithms."""

    def shares_of_total(logs: Floats) -> Floats:
        sizes = np.exp(logs - logs.max())
        return sizes / sizes.sum()

    logs = _straight(np.log(values), ahead, shares_of_total)
    with np.errstate(over="ignore"):
        trend = np.exp(logs.parts.trend)
    parts = replace(logs.parts, trend=trend)
    past, medians = np.split(trend, [len(values)])
    with np.errstate(over="ignore", divide="ignore"):
        means = medians * np.nanmean(values / past)
    return replace(logs, estimate=medians, means=means, bounds="log", parts=parts)


def same(values: Floats, ahead: int, cycles: Cycles, trusted: Flags) -> Outlook:
    """The last value, with the range of a random walk."""
    seen = np.flatnonzero(np.isfinite(values))
    shock = np.sqrt(np.mean(np.diff(values[seen]) ** 2 / np.diff(seen)))
    distances = np.arange(1.0, ahead + 1)
    trend = np.concatenate([values, np.full(ahead, values[-1])])
    return Outlook(
        trend[len(values) :],
        shock * np.sqrt(distances),
        float(shock * np.linalg.norm(distances)),
        len(seen) - 1,
        _bounds(values),
        Parts(trend, np.zeros(len(trend)), trending=False),
    )


METHODS = {
    "anchored": Method("Anchored trend", anchored),
    "line": Method("Straight line", line),
    "growth": Method("Steady percentage growth", growth),
    "same": Method("Same as last time", same),
}


def _straight(values: Floats, ahead: int, weigh: Callable[[Floats], Floats]) -> Outlook:
    """`weigh` says how much each estimate's error counts in that of the total."""
    past, seen = len(values), np.isfinite(values)
    columns = np.ones((2, past + ahead))
    columns[1] = np.arange(past + ahead) - past // 2
    used = slice(None) if seen.all() else seen
    solution = solve_columns(columns[:, :past][:, used], values[used])
    trend, future = solution.coefficients @ columns, columns[:, past:]
    weights = weigh(trend[past:])
    of_total = weights @ weights + solution.leverage((future @ weights)[:, None]).item()
    return Outlook(
        trend[past:],
        solution.sigma * np.sqrt(1 + solution.leverage(future)),
        float(solution.sigma * np.sqrt(of_total)),
        solution.degrees_of_freedom,
        "even",
        Parts(trend, np.zeros(len(trend))),
    )


def _unit(values: Floats) -> float:
    """Working near 1 makes the answer the same in any unit."""
    return np.fmax.reduce(np.abs(values)) or 1.0


def _bounds(values: Floats) -> Bounds:
    return "floored" if np.fmin.reduce(values) >= 0 else "even"


def _recent(values: Floats, most: int) -> Floats:
    """The last `most` periods, or more if a gap would leave too few values among them."""
    if len(values) <= most or np.isfinite(values[-most:]).sum() > most // 10:
        return values[-most:]
    return values[np.flatnonzero(np.isfinite(values))[-(most // 10) :][0] :]
