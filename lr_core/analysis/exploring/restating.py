"""Finds the columns that are y in another form, and so explain nothing."""

from collections.abc import Iterable

import numpy as np

from lr_core.analysis.exploring.excerpt import Excerpt, spread_over
from lr_core.numerics.arrays import Floats
from lr_core.table.vocabulary import name_words

ROWS = 300
FEWEST_ROWS = 6
MOST_PARTS = 12
# The unexplained share of a column that still counts as restating y: in any case; if rounding
# accounts for it; if the column's name holds y's; and for a total whose parts count equally.
EXACT, ROUNDED, NAMED, NEARLY = 1e-7, 5e-3, 0.03, 1e-4

UNIT, LOGARITHM, FORM = "in another unit", "as a logarithm", "in another form"
TOTAL, PRODUCT = "inside a total", "inside a product"


def restatements(rows: Excerpt, y_name: str, suspects: Iterable[int]) -> dict[str, str]:
    """By name, how a column restates y. `suspects` are the positions to test in `rows.measured`."""
    some = spread_over(len(rows.y), ROWS)
    y, figures, found = rows.y[some], rows.figures[:, some], {}
    with np.errstate(all="ignore"):
        logs, log_y = np.log(np.where(figures > 0, figures, np.nan)), np.log(y)
        for at in suspects:
            name = rows.measured[at]
            how = _how_restated(figures[at], y, _holds_name(name, y_name))
            how = how or (TOTAL if _is_total(figures, at, y) else None)
            how = how or (PRODUCT if _is_total(logs, at, log_y) else None)
            if how:
                found[name] = how
    return found


def _holds_name(name: str, y_name: str) -> bool:
    own, ys = ("".join(name_words(each)) for each in (name, y_name))
    return min(len(own), len(ys)) > 2 and own != ys and (ys in own or own in ys)


def _how_restated(x: Floats, y: Floats, is_named: bool) -> str | None:
    """How x restates y, if they or their logarithms are linear to within rounding. Else None."""
    x, y = x[np.isfinite(x)], y[np.isfinite(x)]
    if len(x) < FEWEST_ROWS or len(np.unique(y)) < 3:
        return None
    plain_x, plain_y = (x, _rounding(x)), (y, _rounding(y))
    log_x, log_y = ((np.log(v), blur * np.mean(v**-2.0)) for v, blur in (plain_x, plain_y))
    for how, (a, a_blur), (b, b_blur) in (
        (UNIT, plain_x, plain_y),
        (LOGARITHM, plain_x, log_y),
        (FORM, log_x, plain_y),
        (FORM, log_x, log_y),
    ):
        a, b = a - a.mean(), b - b.mean()
        left = 1 - (a @ b) ** 2 / (a @ a) / (b @ b)
        # The unexplained share that rounding would cause. Far less means unrounded values.
        blurs = len(a) * a_blur / (a @ a), len(a) * b_blur / (b @ b)
        is_rounding = any(blur / 3 < left < min(2 * blur, ROUNDED) for blur in (*blurs, sum(blurs)))
        if is_rounding or left <= max(EXACT, NAMED * is_named):
            return how
    return None


def _rounding(values: Floats) -> float:
    """The variance that rounding to the last digit adds."""
    steps = 10.0 ** -np.arange(7)
    counts = values[:50, None] / steps
    is_whole = (np.abs(counts - np.round(counts)) < 1e-6).all(axis=0)
    return float(steps[is_whole].max(initial=0) ** 2 / 12)


def _is_total(figures: Floats, at: int, y: Floats) -> bool:
    """Whether a column is the sum of y and other columns, which are found by forward selection."""
    known = np.isfinite(figures[at]) & np.isfinite(y)
    if known.sum() < 2 * FEWEST_ROWS:
        return False
    is_part = np.isfinite(figures[:, known]).all(axis=1) & (np.arange(len(figures)) != at)
    given = np.vstack([y, figures[at], figures[is_part]])[:, known]
    given -= given.mean(axis=1, keepdims=True)
    sizes = np.einsum("ij,ij->i", given, given)
    left, own, rest = given[1].copy(), sizes.copy(), sizes[1]
    parts, directions = [0], np.empty((0, given.shape[1]))
    while sizes[1] > 0 and len(parts) <= min(MOST_PARTS, known.sum() - FEWEST_ROWS):
        new = given[parts[-1]] - directions.T @ (directions @ given[parts[-1]])
        directions = np.vstack([directions, new / np.linalg.norm(new)])
        left -= directions[-1] * (directions[-1] @ left)
        own -= (given @ directions[-1]) ** 2
        rest, before = left @ left, rest
        if rest <= NEARLY * sizes[1]:
            weights = np.linalg.lstsq(given[parts].T, given[1])[0]
            is_even = np.ptp(weights) <= 0.02 * weights[0]
            needs_y = weights[0] ** 2 * sizes[0] > NEARLY * sizes[1]
            is_sum = weights.min() > 0 and (is_even or rest <= EXACT * sizes[1])
            return bool(len(parts) > 1 and needs_y and is_sum)
        # Of k equal parts, one explains at least a k-th of what is left.
        if not np.isfinite(rest) or (len(parts) > 1 and rest > before * (1 - 1 / MOST_PARTS)):
            return False
        gains = np.where(own > 1e-9 * sizes, (given @ left) ** 2 / own, 0)
        gains[1] = 0
        if not gains.any():
            return False
        parts.append(int(gains.argmax()))
    return False
