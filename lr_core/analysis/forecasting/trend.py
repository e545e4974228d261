"""The anchored trend of a series without a season: a level, and a slope that leads on from it."""

from dataclasses import dataclass

import numpy as np

from lr_core.analysis.forecasting.smoothing import fading_sums, shares
from lr_core.numerics.arrays import Floats
from lr_core.numerics.solver import solve_columns

# The share of each new value that the level takes up: from a long average to the last value.
PACES = np.array([0.01, 0.04, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1.0])
# No trend, a straight one and percentage growth. These prior odds favour no trend.
ODDS = np.array([1, 0.1, 0.05])[:, None]
# Between absolute misses, which ignore rare sales, and squared ones, which one outlier decides.
MISS_POWER = 1.5
# The recent slope looks this many times further back than the level does.
SLOPE_MEMORY = 2.5
# A recent turn in the slope loses this share each period, times the pace.
FADE = 0.1
# Doubling each period. A faster rate comes from a start near zero, not from growth.
FASTEST_GROWTH = np.log(2)
# A trend is in doubt once its misses pass this share of one period's change.
CLEAN = 0.1


@dataclass(frozen=True, eq=False)
class Trend:
    path: Floats
    pace: float
    # The chances of a straight trend and of percentage growth. The rest goes to no trend.
    straight: float
    growing: float
    # After each value: the level, the time at which it stands, and the long-run slope from there.
    levels: Floats
    centres: Floats
    slopes: Floats


def anchored_trend(times: Floats, values: Floats, future: Floats) -> Trend:
    """Every pace and kind of trend counts by how well it foretold each next value."""
    ones = np.ones(len(times))
    sums = fading_sums(np.array([values, times, ones])[:, None], 1 - PACES[:, None])
    levels, centres = sums[:2] / sums[2]
    rises, runs = values[1:] - levels[:, :-1], times[1:] - centres[:, :-1]
    ratios = values[1:] / levels[:, :-1] if values.min() > 0 else np.ones_like(rises)
    slopes, rates = np.sum([rises, np.log(ratios)], axis=2) / runs.sum(axis=1)
    rates = np.minimum(rates, FASTEST_GROWTH)
    grown = levels[:, :-1] * np.expm1(np.minimum(rates[:, None] * runs, 50))
    misses = np.abs([rises, rises - slopes[:, None] * runs, rises - grown])
    typical = ((misses**MISS_POWER).sum(axis=2) / (len(values) - 1)) ** (1 / MISS_POWER)
    weights = shares(typical, len(values) - 1, ODDS)

    (_, straight, growing), by_pace = weights.sum(axis=1), weights.sum(axis=0)
    levels, centres = by_pace @ levels, by_pace @ centres
    pace, slope, rate = by_pace @ PACES, by_pace @ slopes, by_pace @ rates
    miss = (weights * typical).sum()
    doubt = miss / (miss + CLEAN * abs(slope) + 1e-15)

    # A smoothed level stands a little in the past, so each path first makes up that lag.
    lag, ahead = times[-1] - centres[-1], future - times[-1]
    # Fast growth does not last: the faster it is, the sooner it slows.
    growth = rate * (lag + _faded(ahead, doubt * abs(rate)))
    long_run = straight * slope * (lag + ahead)
    long_run += growing * levels[-1] * np.expm1(np.minimum(growth, 50))
    slopes = straight * slope + growing * rate * levels
    # Up to half of the difference between the recent and the long-run slope carries on, fading.
    turn = (straight + growing) * _recent_slope(times, values, pace) - slopes[-1]
    path = levels[-1] + long_run + doubt / 2 * turn * (lag + _faded(ahead, FADE * pace))
    return Trend(path, pace, straight, growing, levels, centres, slopes)


def _recent_slope(times: Floats, values: Floats, pace: float) -> float:
    # The floor keeps the squares of long-forgotten values within a float.
    recency = np.maximum((1 - pace / SLOPE_MEMORY) ** np.arange(len(times))[::-1], 1e-30)
    columns = np.array([np.ones(len(times)), times - times[-1]])
    return solve_columns(columns, values, recency).coefficients[1]


def _faded(ahead: Floats, fade: float) -> Floats:
    """The periods ahead, when each counts exp(−fade) times the one before."""
    return -np.expm1(-fade * ahead) / np.expm1(fade) if fade > 1e-12 else ahead
