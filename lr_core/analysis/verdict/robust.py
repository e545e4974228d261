"""Finds outliers against a robust fit that excludes them, so that none can mask another."""

import math
from dataclasses import dataclass

import numpy as np

from lr_core.analysis.shapes import ROUNDING
from lr_core.analysis.verdict.evidence import FEWEST_SPARE_ROWS, fitted_scale_y
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Floats, Positions
from lr_core.numerics.distributions import t_multiplier

# The false-alarm rate, divided among all the rows.
CHANCE = 0.005
MOST_WILD = 0.1
# A ratio of squared misses: 4 means that one row is twice as far out as the next.
APART = 4
# The robust start follows this share of the rows.
CORE = 0.8
CORE_STEPS = 2
MOST_LEARNED_ROWS = 2000
ROWS_A_COEFFICIENT = 4
MOST_COEFFICIENTS = 60
# The floor for singular values, relative to the largest, as when a level has no row left.
SHORTEST = 1e-13


@dataclass(frozen=True, eq=False)
class _Partial:
    """A least-squares fit to a subset of the rows, which may be rank-deficient."""

    coefficients: Floats
    inverse: Floats
    sigma: float
    spare_rows: int

    def losses(self, matrix: Floats, y: Floats) -> Floats:
        """What each further row would add to the sum of squared misses."""
        leverage = np.sum((self.inverse @ matrix) ** 2, axis=0)
        return (y - self.coefficients @ matrix) ** 2 / (1 + leverage)

    def limit(self, rows: int, allowance: float) -> float:
        return (allowance * self.sigma * t_multiplier(1 - CHANCE / rows, self.spare_rows)) ** 2


def can_search(line: Fit) -> bool:
    rows, width = line.scores.n, line.design.width
    spare_rows = rows - width - math.ceil(MOST_WILD * rows)
    has_rows = rows > ROWS_A_COEFFICIENT * width and spare_rows >= FEWEST_SPARE_ROWS
    return has_rows and rows * MOST_WILD > 1 and width <= MOST_COEFFICIENTS


def wild_together(line: Fit, allowance: float) -> tuple[Positions, Floats]:
    """The outliers (at most a tenth of the rows), and their shares of the squared misses."""
    rows, y = line.scores.n, fitted_scale_y(line)
    root = np.broadcast_to(1 if line.sample.weights is None else np.sqrt(line.sample.weights), rows)

    def weighted(some: Positions) -> tuple[Floats, Floats]:
        inputs = {name: values[some] for name, values in line.sample.inputs.items()}
        matrix = line.solution.inverse.T @ line.design.matrix(inputs)
        return matrix * root[some], y[some] * root[some]

    learned = np.arange(rows)
    if rows > MOST_LEARNED_ROWS:
        learned = np.random.default_rng(0).choice(rows, MOST_LEARNED_ROWS, replace=False)
    rest, suspects = _split_off_outliers(*weighted(learned), rows, allowance)
    suspects, limit = learned[suspects], rest.limit(rows, allowance)
    if len(suspects) == 0 and rows <= MOST_LEARNED_ROWS:
        return suspects, np.empty(0)
    estimates = line.design.times(line.solution.inverse @ rest.coefficients, line.sample.inputs)
    squares = ((y - estimates) * root) ** 2
    if rows > MOST_LEARNED_ROWS:
        suspects = np.flatnonzero(squares > limit)
    # If all the other rows have the same y, such as zero, the suspects are real data.
    if len(suspects) == 0 or np.ptp(np.delete(y, suspects)) == 0:
        return suspects[:0], np.empty(0)
    losses, squares[suspects] = rest.losses(*weighted(suspects)), 0
    worst = np.argsort(-losses)
    ranked = np.maximum(np.r_[losses[worst], 0], squares.max())
    # Require a gap to the next largest miss, which tells errors from a long tail.
    is_apart = (ranked[:-1] > limit) & (ranked[:-1] > APART * ranked[1:])
    worst = worst[: np.flatnonzero(is_apart[: math.ceil(MOST_WILD * rows)]).max(initial=-1) + 1]
    ordinary = rest.sigma**2 * (line.solution.degrees_of_freedom - len(worst))
    return suspects[worst], losses[worst] / (ordinary + losses[worst].sum())


def _split_off_outliers(
    matrix: Floats, y: Floats, rows: int, allowance: float
) -> tuple[_Partial, Positions]:
    """Sets aside the rows farthest from a robust start, then takes back those that fit the rest."""
    suspects = np.argsort(-_robust_misses(matrix, y))[: math.ceil(MOST_WILD * len(y))]
    while True:
        rest = _partial(matrix, y, np.delete(np.arange(len(y)), suspects))
        is_wild = rest.losses(matrix[:, suspects], y[suspects]) > rest.limit(rows, allowance)
        if is_wild.all():
            return rest, suspects
        suspects = suspects[is_wild]


def _robust_misses(matrix: Floats, y: Floats) -> Floats:
    """Absolute residuals of least trimmed squares, started from central y and from central x."""
    core = math.ceil(CORE * len(y))
    outward = np.abs(matrix - np.median(matrix, axis=1, keepdims=True)).sum(axis=0)
    ends = []
    for distances in (np.abs(y - np.median(y)), outward):
        for _ in range(CORE_STEPS):
            nearest = np.argpartition(distances, core - 1)[:core]
            distances = np.abs(y - _partial(matrix, y, nearest).coefficients @ matrix)
        ends.append(distances)
    return min(ends, key=lambda misses: np.sum(np.partition(misses, core - 1)[:core] ** 2))


def _partial(matrix: Floats, y: Floats, some: Positions) -> _Partial:
    matrix, y = matrix[:, some], y[some]
    rows, lengths, turns = np.linalg.svd(matrix.T, full_matrices=False)
    inverse = turns / np.maximum(lengths, SHORTEST * lengths[0] or SHORTEST)[:, None]
    coefficients = (y @ rows * (lengths > SHORTEST * lengths[0])) @ inverse
    misses, spare_rows = y - coefficients @ matrix, len(y) - len(matrix)
    sigma = max(math.sqrt(misses @ misses / spare_rows), 100 * ROUNDING * np.abs(y).max())
    return _Partial(coefficients, inverse, sigma, spare_rows)
