"""How likely it is that a row's figures match the sum, mean or spread of others by chance."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import comb

_MOST_DECIMALS = 8
_DEEPEST_PIVOT = 5
# The lowest chance that one column can give, since real figures are often related.
_RAREST = 1 / 300
# Published parts are rounded or withheld, so a sum may miss by this share.
_SLACK = 0.015

Statistic = Callable[[np.ndarray], float]
RANKS: dict[str, Statistic] = {"min": np.min, "max": np.max, "median": np.median, "range": np.ptp}
SPREADS: list[Statistic] = [
    len,
    np.std,
    np.var,
    lambda values: values.std(ddof=1),
    lambda values: values.var(ddof=1),
    lambda values: values.std(ddof=1) / np.sqrt(len(values)),
    lambda values: 100 * values.std(ddof=1) / values.mean(),
]


@dataclass(frozen=True)
class Match:
    """`chance` is 1 if no column matches."""

    chance: float = 1.0
    in_most_columns: bool = False


@np.errstate(all="ignore")
def match(claims: np.ndarray, parts: np.ndarray, statistic: Statistic) -> Match:
    """Tests a row's figures against some rows. `parts` has a line for each column."""
    chances = []
    for claim, column in zip(claims, parts, strict=True):
        values = column[~np.isnan(column)]
        # Skip zeros, and values that are the same in every row: they are no evidence either way.
        if len(values) and abs(claim) > 0 and not (len(values) > 1 and (values == claim).all()):
            chances.append(_chance(claim, values, statistic))
    hits = [chance for chance in chances if chance < 1]
    # The more columns there are, the more ways for some of them to match.
    chance = min(comb(len(chances), len(hits)) * np.prod(hits), 1)
    return Match(float(chance), len(hits) * 2 > len(chances))


def _chance(claim: float, values: np.ndarray, statistic: Statistic) -> float:
    """The chance that `claim` is this close to the statistic by luck; 1 if it does not match."""
    target = statistic(values) if len(values) > 1 or statistic not in SPREADS else np.nan
    miss, step = abs(claim - target), _last_digit(claim)
    is_sum = statistic is np.sum
    if not miss <= (_SLACK * abs(claim) if is_sum else step * 0.501):
        return 1
    while step < abs(claim) and claim % (10 * step) == 0 and not (values % (10 * step)).any():
        step *= 10  # round figures match by chance more often
    span = np.ptp(np.append(values, [claim, 0] if is_sum else claim)) + step
    repeats = np.mean(values == claim) if len(values) > 1 else 0.3
    return float(max(max(step, 2 * miss) / span, repeats, _RAREST))


def _last_digit(value: float) -> float:
    """The place value of the last digit: 0.01 for 12.25, and 1 for any whole number."""
    decimals = (at for at in range(_MOST_DECIMALS) if round(value, at) == value)
    return 10.0 ** -next(decimals, _MOST_DECIMALS)


def adding_up(figures: np.ndarray, rows: list[int], parts_are_above: bool) -> list[int]:
    """Those of `rows` that, in some column, equal the sum of the rows up to the next of them."""
    running = np.nancumsum(np.pad(figures, ((0, 0), (1, 0))), axis=1)
    at = np.array(rows)
    sums = running[:, np.r_[at, figures.shape[1]]] - running[:, np.r_[0, at + 1]]
    misses = abs(figures[:, at] - (sums[:, :-1] if parts_are_above else sums[:, 1:]))
    return at[(misses < _SLACK * abs(figures[:, at])).any(axis=0)].tolist()


@np.errstate(all="ignore")
def pivot_subtotals(figures: np.ndarray, total: int) -> list[int]:
    """The positions of a pivot table's subtotals above the grand total at `total`.

    With k levels of subtotals, the rows above add up to k + 1 times the grand total.
    """
    ratios = np.nansum(figures[:, :total], axis=1) / figures[:, total]
    for levels in range(2, min(_DEEPEST_PIVOT, total // 2) + 1):
        if (is_adding := abs(ratios - levels) < levels / 1000).any():
            adding = np.nan_to_num(figures[is_adding, :total].T)
            for rows in (np.arange(total), np.arange(total)[::-1]):
                for depth in reversed(range(1, levels)):
                    rows = np.delete(rows, _group_heads(adding[rows], depth))
                if len(rows):
                    return np.setdiff1d(np.arange(total), rows).tolist()
    return []


def _group_heads(figures: np.ndarray, depth: int) -> list[int]:
    """The positions of group totals, each followed by rows that sum to `depth` times it.

    Returns every position if the rows do not divide into such groups.
    """
    running = figures.cumsum(axis=0)
    heads, head, reach = [], 0, 16
    while head < len(figures):
        sums = running[head + 1 : head + reach] - running[head]
        misses = abs(sums - depth * figures[head])
        ends = np.flatnonzero((misses <= depth * abs(figures[head]) / 1000).all(axis=1))
        if head + reach < len(figures) and (not len(ends) or ends[-1] == len(sums) - 1):
            reach *= 2
        elif len(ends):
            heads.append(head)
            reach = 16
            # Rows of zeros at a group's end still belong to it.
            head += 2 + int(ends[::-1][misses[ends[::-1]].sum(axis=1).argmin()])
        else:
            return list(range(len(figures)))
    return heads
