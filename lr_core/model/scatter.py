"""`weights="estimated"`: learns from the misses how the scatter changes."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from lr_core.model.design import Design, Inputs
from lr_core.numerics.arrays import Floats, glimpse
from lr_core.numerics.solver import Solution

MOST_ROWS = 20_000
# Each knot is learned from about this many rows, up to this many knots.
ROWS_A_KNOT, MOST_KNOTS, FEWEST_ROWS_A_KNOT = 25, 6, 4
# The outer knots lie at this quantile from each end, so that one far row cannot place them.
END = 0.01
# The largest ratio allowed between two rows' weights.
WIDEST_RATIO = 1e8
# A squared miss is capped at this many variances, so that an outlier is not taken for scatter.
LARGEST_SQUARE = 10.0
# For a normal miss, the fourth power of the mean of √|miss|, over the variance.
ROOT_MEAN = 0.457


@dataclass(frozen=True, eq=False)
class Scatter:
    """A model of log variance: piecewise linear in one driver, and flat past the end knots.

    The driver is an input, or else the first fit's estimate.
    """

    column: str | None
    coefficients: Floats
    knots: Floats
    log_variances: Floats

    def driver(self, design: Design, inputs: Inputs) -> Floats:
        if self.column is None:
            return design.times(self.coefficients, inputs)
        return inputs[self.column]

    def variance(self, design: Design, inputs: Inputs) -> Floats:
        return np.exp(np.interp(self.driver(design, inputs), self.knots, self.log_variances))


def learn_scatter(
    design: Design, solution: Solution, inputs: Inputs, y: Floats, weights: Floats | None
) -> Scatter:
    """Fits a Scatter to the residuals, choosing its driver by AIC. `y` is on the fitted scale."""
    inputs = {name: glimpse(values, MOST_ROWS) for name, values in inputs.items()}
    matrix = design.matrix(inputs)
    estimates = solution.coefficients @ matrix
    own_weights = 1.0 if weights is None else glimpse(weights, MOST_ROWS)
    # Rows with high leverage have smaller residuals, so scale those back up.
    room = np.maximum(1 - own_weights * solution.leverage(matrix), 0.05)
    squares = (glimpse(y, MOST_ROWS) - estimates) ** 2 / room
    squares = np.maximum(squares / (squares.mean() or 1), 1 / WIDEST_RATIO)

    count = int(np.clip(len(squares) // ROWS_A_KNOT + 2, 2, MOST_KNOTS))
    # With few rows, also try more knots: a calibration's scatter can span orders of magnitude.
    counts = {count, max(count, min(len(squares) // FEWEST_ROWS_A_KNOT, 4))}
    drivers: dict[str | None, Floats] = {
        each.column: inputs[each.column] for each in design.factors
    }
    if len(drivers) > 1:
        drivers[None] = estimates
    best: tuple[float, Scatter] | None = None
    for (column, values), count in product(drivers.items(), sorted(counts)):
        is_category = column is not None and design.factor(column).is_category
        shares = np.linspace(END, 1 - END, count)
        knots = np.unique(values if is_category else np.quantile(values, shares, method="nearest"))
        log_variances, misfit = _fit_log_variances(
            _knot_weights(values, knots.astype(float)), squares
        )
        cost = misfit + 2 * len(knots)
        if best is None or cost < best[0]:
            best = cost, Scatter(column, solution.coefficients, knots.astype(float), log_variances)
    assert best is not None
    return best[1]


def _knot_weights(values: Floats, knots: Floats) -> Floats:
    """The linear interpolation weights, with a row for each knot and a column for each value."""
    return np.array([np.interp(values, knots, one) for one in np.eye(len(knots))])


def _fit_log_variances(nearness: Floats, squares: Floats) -> tuple[Floats, float]:
    """The knots' log variances, by Fisher scoring for normal misses, and the misfit (−2 log L).

    Each knot also gets a pseudo-row of its neighbourhood's average size, so that a few misses that
    happen to be tiny cannot take all the weight.
    """
    shares = nearness / nearness.sum(axis=1, keepdims=True)
    rough = (shares @ squares**0.25) ** 4 / ROOT_MEAN
    usual = shares @ np.minimum(squares, LARGEST_SQUARE * rough @ nearness)
    usual = np.sqrt(usual * np.convolve(np.pad(usual, 1, "reflect"), [0.5, 0, 0.5], "valid"))
    padded, sizes = np.hstack([nearness, np.eye(len(nearness))]), np.r_[squares, usual]
    inverse, logs = np.linalg.inv(padded @ padded.T), np.log(usual)
    for _ in range(30):
        step = inverse @ (padded @ (np.minimum(sizes * np.exp(-logs @ padded), LARGEST_SQUARE) - 1))
        logs = logs + np.clip(step, -1, 1)
        if np.abs(step).max() < 1e-4:
            break
    logs = np.maximum(logs, logs.max() - np.log(WIDEST_RATIO))
    each = logs @ nearness
    scaled = squares * np.exp(-each)
    beyond = LARGEST_SQUARE * np.log(np.maximum(scaled / LARGEST_SQUARE, 1))
    return logs, float(np.sum(each + np.minimum(scaled, LARGEST_SQUARE) + beyond))
