"""Each predictor's share of R², and the p-value of its effect.

Both come from the solver's triangular factor, so neither reads a row.
"""

import numpy as np
from scipy import special

from lr_core.model.design import Design
from lr_core.model.factors import Factor
from lr_core.numerics.arrays import Floats
from lr_core.numerics.distributions import f_p_value
from lr_core.numerics.solver import Solution

MOST_EXACT = 14
MOST_ORDERINGS = 1000
# The operations allowed. A QR reduction costs the cube of the triangle's width.
BUDGET = 2e9


def lmg_shares(design: Design, solution: Solution) -> Floats:
    """What each factor adds to R², averaged over the orders in which the terms could enter."""
    if solution.total_squares == 0:
        return np.zeros(len(design.factors))
    first = int(design.intercept)
    columns = solution.triangle[first:, first:]
    # The triangle of [terms | y] with the intercept taken out, and y scaled so that squares are R².
    y = np.r_[columns @ solution.coefficients[first:], np.sqrt(solution.residual_squares)]
    triangle = np.c_[np.pad(columns, ((0, 1), (0, 0))), y / np.sqrt(solution.total_squares)]
    own = [np.arange(at.start, at.stop) - first for at in design.places.values()]
    widths = np.sort([len(each) for each in own])
    if len(own) <= MOST_EXACT and widths.cumsum()[::-1] ** 3 @ 2 ** np.arange(len(own)) <= BUDGET:
        return _over_every_subset(triangle, own)
    return _over_random_orders(triangle, own)


def effect_p_value(design: Design, solution: Solution, factor: Factor) -> float:
    """The F test of dropping the factor. For one column it is that coefficient's t test."""
    own = design.places[factor.column]
    # A curve's effect includes each group's own slope on it.
    others = [at for names, at in design.term_places.items() if factor.column in names[1:]]
    place = np.r_[(own, *others)]
    contrasts = np.eye(len(place))
    if factor.is_category and factor.width == len(factor.levels):  # no level is the baseline
        contrasts = np.diff(contrasts, axis=0)
    return contrast_p_value(solution, place, contrasts) if len(contrasts) else 1.0


def contrast_p_value(solution: Solution, place: slice | np.ndarray, contrasts: Floats) -> float:
    """The p-value of the F test that `contrasts` of the coefficients at `place` are all zero."""
    spread = np.asarray(np.linalg.qr((contrasts @ solution.inverse[place]).T, "r"))
    whitened = np.linalg.solve(spread.T, contrasts @ solution.coefficients[place])
    added = float(whitened @ whitened)
    if solution.sigma == 0:  # in a perfect fit, any effect above rounding error is certain
        return float(added <= 1e-24 * solution.total_squares)
    f = added / len(contrasts) / solution.sigma**2
    return f_p_value(f, len(contrasts), solution.degrees_of_freedom)


def _over_every_subset(triangle: Floats, own: list[np.ndarray]) -> Floats:
    # The widest go first, while there are few triangles to reduce.
    order = np.argsort([-len(each) for each in own], kind="stable")
    stack = _reordered(triangle, own, order)[None]
    for factor in order:
        width = len(own[factor])
        without = np.asarray(np.linalg.qr(stack[:, :, width:], "r"))
        stack = np.concatenate([without, stack[:, width:, width:]])
    # Bit k of a position says whether that subset holds the k-th factor of `order`.
    unexplained, subsets = stack.ravel() ** 2, np.arange(len(stack))
    shares = np.empty(len(own))
    for bit, factor in enumerate(order):
        before = subsets[subsets >> bit & 1 == 0]
        weights = 1 / (len(own) * special.comb(len(own) - 1, np.bitwise_count(before)))
        shares[factor] = weights @ (unexplained[before] - unexplained[before | 1 << bit])
    return np.maximum(shares, 0)


def _over_random_orders(triangle: Floats, own: list[np.ndarray]) -> Floats:
    random, shares = np.random.default_rng(0), np.zeros(len(own))
    pairs = int(np.clip(BUDGET / len(triangle) ** 3, 4, MOST_ORDERINGS)) // 2
    widths = np.array([len(each) for each in own])
    for _ in range(pairs):
        drawn = random.permutation(len(own))
        for order in (drawn, drawn[::-1]):  # an order and its reverse err in opposite ways
            added = _reordered(triangle, own, order)[:-1, -1] ** 2
            shares += np.bincount(order.repeat(widths[order]), added)
    return shares / (2 * pairs)


def _reordered(triangle: Floats, own: list[np.ndarray], order: np.ndarray) -> Floats:
    columns = np.concatenate([*(own[factor] for factor in order), [-1]])
    return np.asarray(np.linalg.qr(triangle[:, columns], "r"))
