"""What a driver is likely to be in the periods that nobody has planned."""

import numpy as np

from lr_core.analysis.forecasting.drivers.driver import Driver
from lr_core.analysis.forecasting.drivers.regression import LONGEST_SLOTTED, waves
from lr_core.numerics.arrays import Floats, Positions
from lr_core.numerics.distributions import f_p_value
from lr_core.numerics.solver import RepeatedColumnError, solve_columns
from lr_core.table.time.clocks import Cycles

# Enough periods for the regular price to outnumber a promotion's.
RECENT = 8
MOST_VALUES = 20_000
# A driver follows the calendar if that explains this share of it, and hardly by chance.
SEASONAL, CHANCE = 0.5, 0.001
# A driver stays where it is if each value goes this closely with the one before.
LASTING = 0.7


def usual_values(driver: Driver, cycles: Cycles) -> Floats:
    ahead = np.arange(driver.past, len(driver.values))
    places = np.flatnonzero(np.isfinite(driver.values[: driver.past]))[-MOST_VALUES:]
    known = driver.values[places]
    if np.ptp(known) == 0:
        return np.full(len(ahead), known[-1])
    if driver.only_time:
        slope = (known[-1] - known[0]) / (places[-1] - places[0])
        onward = known[-1] + slope * (ahead - places[-1])
        return np.where(driver.factor.takes(onward), onward, known[-1])
    if not driver.factor.is_category and driver.is_price:
        return np.full(len(ahead), _regular_price(known))
    if driver.factor.is_category or len(np.unique(known)) <= 3:
        return _usual_level(places, known, ahead, cycles)
    for cycle in reversed(cycles.lengths):
        if (norm := _seasonal_norm(places, known, ahead, cycle)) is not None:
            return norm
    swings = known - known.mean()
    lasting = swings[1:] @ swings[:-1] > LASTING * (swings @ swings)
    return np.full(len(ahead), known[-1] if lasting else np.median(known[-8 * RECENT :]))


def _regular_price(prices: Floats) -> float:
    """A rise is taken to stay. A dip is taken for a promotion until it outlasts earlier ones."""
    starts = np.flatnonzero(np.diff(prices, prepend=np.nan))
    lengths = np.diff(starts, append=len(prices))
    moves = np.diff(prices[starts])
    dips = lengths[1:-1][(moves[:-1] < 0) & (moves[1:] > 0)]
    longest = int(dips.max(initial=2))
    if lengths[-1] > longest:
        return prices[-1]
    recent = prices[-max(RECENT, 3 * longest) :]
    return max(float(np.quantile(recent, 0.75, method="higher")), prices[-1])


def _usual_level(places: Positions, known: Floats, ahead: Positions, cycles: Cycles) -> Floats:
    """The commonest, or each slot's own if it keeps to a timetable, as "weekend" does."""
    levels, codes = np.unique(known, return_inverse=True)
    changes = np.flatnonzero(np.diff(codes))
    if len(changes) == 1 and changes[0] < len(codes) - RECENT:  # it has switched for good
        return np.full(len(ahead), known[-1])
    overall = np.bincount(codes)
    for width in map(round, cycles.lengths):
        if width <= LONGEST_SLOTTED and len(known) >= 3 * width:
            counts = np.zeros((width, len(levels)))
            np.add.at(counts, (places % width, codes), 1)
            if len(known) - counts.max(axis=1).sum() < (len(known) - overall.max()) / 3:
                return levels[counts.argmax(axis=1)][ahead % width]
    return np.full(len(ahead), levels[overall.argmax()])


def _seasonal_norm(
    places: Positions, known: Floats, ahead: Positions, cycle: float
) -> Floats | None:
    every = np.concatenate([places, ahead])
    columns = np.vstack([np.ones(len(every)), waves(every, cycle, 2 if cycle > 7 else 3)])
    if places[-1] - places[0] + 1 < round(cycle) or len(known) < 2 * len(columns):
        return None
    try:
        fit = solve_columns(columns[:, : len(known)], known)
    except RepeatedColumnError:  # the values come from too few places in the cycle
        return None
    left, spare = fit.residual_squares / fit.total_squares, fit.degrees_of_freedom
    ratio = (1 - left) / (len(columns) - 1) / (left / spare + 1e-300)
    if 1 - left < SEASONAL or f_p_value(ratio, len(columns) - 1, spare) > CHANCE:
        return None
    return np.clip(fit.coefficients @ columns[:, len(known) :], known.min(), known.max())
