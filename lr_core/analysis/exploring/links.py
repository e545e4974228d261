"""How much of y one column explains alone, for thousands of columns at once.

Each link is judged twice: its size on y itself, and its chance on y's ranks, which a few extreme
values cannot make look certain.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from lr_core.numerics.arrays import Floats, glimpse

# A bend is a line that may turn at each of these quantiles of x.
KNOTS = (0.25, 0.5, 0.75)
# A bend is preferred to the straight line if it is better by more than this chance.
BEND_CHANCE = 0.01
_BLOCK_CELLS = 100_000


class Links(NamedTuple):
    """One entry for each column."""

    explains: Floats
    # What a straight line, or the categories' means, would explain.
    straight: Floats
    chance: Floats
    # The straight line's sign. 0 for categories, and where a line explains under half as much as a
    # bend.
    direction: Floats
    rows: Floats


def targets_of(y: Floats) -> Floats:
    """y and its ranks, on one scale."""
    return _standardised(np.array([y, pd.Series(y).rank().to_numpy()]))


def of_figures(figures: Floats, targets: Floats) -> Links:
    step = max(_BLOCK_CELLS // figures.shape[1], 1)
    products = np.concatenate(
        [_products(figures[at : at + step], targets) for at in range(0, len(figures), step)]
    )
    rows = products[:, 0, 0]
    products = _without(products, 0)[0]
    totals = products[:, [-2, -1], [-2, -1]]
    direction = np.sign(products[:, 1, -2])
    left, unknowns = [], [np.zeros(len(figures))]
    for place in range(1, len(KNOTS) + 2):
        products, counts = _without(products, place, floor=1e-9 * rows)
        unknowns.append(unknowns[-1] + counts)
        left.append(_share(products[:, [-2, -1], [-2, -1]], totals))
    (line, line_on_ranks), (bend, bend_on_ranks) = left[0].T, left[-1].T
    few, many = unknowns[1], unknowns[-1]
    straight = _explained(line, few, rows)
    bends = _chance(_share(bend, line), many - few, rows - 1 - many) < BEND_CHANCE
    explains = np.where(bends, np.maximum(_explained(bend, many, rows), straight), straight)
    chances = (
        _chance(line_on_ranks, few, rows - 1 - few),
        _chance(bend_on_ranks, many, rows - 1 - many),
    )
    # Split the significance level 3:1 in favour of the line, since most links are nearly straight.
    chance = np.minimum(np.minimum(chances[0] / 0.75, chances[1] / 0.25), 1)
    return Links(explains, straight, chance, direction * (straight * 2 >= explains), rows)


def of_categories(cells: pd.Series, targets: Floats) -> Links:
    codes = pd.factorize(cells)[0]
    targets, codes = targets[:, codes >= 0], codes[codes >= 0]
    counts, rows = np.bincount(codes), np.array([float(len(codes))])
    around = targets - targets.sum(axis=1, keepdims=True) / max(len(codes), 1)
    totals = (around**2).sum(axis=1)
    between = np.array([(np.bincount(codes, each) ** 2 / counts).sum() for each in around])
    left, left_on_ranks = _share(totals - between, totals)[:, None]
    unknowns = np.array([max(len(counts) - 1.0, 0)])
    explains = _explained(left, unknowns, rows)
    chance = _chance(left_on_ranks, unknowns, rows - 1 - unknowns)
    return Links(explains, explains, chance, np.zeros(1), rows)


def _products(figures: Floats, targets: Floats) -> Floats:
    """For each column, the cross-products of: one, x, x's part past each knot, y, y's ranks."""
    is_blank = np.isnan(figures)
    x = _standardised(figures)
    ordered = np.sort(glimpse(x.T, 200).T, axis=1)
    last = np.maximum(np.isfinite(ordered).sum(axis=1, keepdims=True) - 1, 0)
    knots = np.take_along_axis(ordered, (last * np.array(KNOTS)).astype(np.intp), axis=1)
    columns = np.empty((len(x), len(KNOTS) + 4, x.shape[1]))
    columns[:, 0], columns[:, 1], columns[:, -2:] = 1, x, targets
    np.maximum(x[:, None], np.nan_to_num(knots)[:, :, None], out=columns[:, 2:-2])
    if is_blank.any():
        np.copyto(columns, 0, where=is_blank[:, None])
    return columns @ columns.transpose(0, 2, 1)


def _standardised(rows: Floats) -> Floats:
    """Each row scaled to between −1 and 1, so that no square overflows. A constant becomes zero."""
    low, high = (ends.reduce(rows, axis=1, keepdims=True) for ends in (np.fmin, np.fmax))
    reach = high / 2 - low / 2
    return (rows - (high / 2 + low / 2)) / np.where(reach > 0, reach, 1)


def _without(products: Floats, place: int, floor: Floats | float = 0) -> tuple[Floats, Floats]:
    """Regresses one column out of the cross-products, and flags where it still varied."""
    pivot = products[:, place, place]
    counts = pivot > floor
    scaled = products[:, place] / np.where(counts, pivot, np.inf)[:, None]
    return products - products[:, :, place, None] * scaled[:, None], counts.astype(float)


def _share(part: Floats, whole: Floats) -> Floats:
    return np.clip(np.divide(part, whole, out=np.ones_like(part), where=whole > 1e-12), 0, 1)


def _explained(left: Floats, unknowns: Floats, rows: Floats) -> Floats:
    """Adjusted R², with coefficients past the first penalised twice, to estimate it on new rows."""
    spare = np.maximum(rows - 1 - unknowns, 1e-9)
    charge = (rows - 1) / spare * np.maximum((rows - 2) / spare, 1)
    return np.where((spare >= 1) & (unknowns > 0), np.clip(1 - left * charge, 0, 1), 0)


def _chance(left: Floats, unknowns: Floats, spare: Floats) -> Floats:
    """The F test's p-value, from the share of the variation that is left."""
    is_testable = (unknowns > 0) & (spare > 0)
    tail = special.betainc(np.maximum(spare, 1) / 2, np.maximum(unknowns, 1) / 2, left)
    return np.where(is_testable, tail, 1)
