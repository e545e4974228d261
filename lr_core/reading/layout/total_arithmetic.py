"""Whether some rows are the sum, mean or spread of others, as far as their rounding can tell."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

_MOST_DECIMALS = 8
_DEEPEST_PIVOT = 5


@dataclass(frozen=True)
class Match:
    """One entry for each row that was tested."""

    holds: np.ndarray
    is_sum: np.ndarray
    in_most_columns: np.ndarray
    # How many values went into it, and how many significant digits came out right.
    rows: np.ndarray
    digits: np.ndarray


@dataclass(frozen=True)
class _Parts:
    """One entry for each stretch of rows."""

    total: np.ndarray
    count: np.ndarray
    not_zero: np.ndarray
    varies: np.ndarray


class Sums:
    """`suspects` take no part in any sum. A row that calls itself a total gets some slack."""

    def __init__(self, measures: list[np.ndarray], suspects: np.ndarray, is_worded: bool) -> None:
        self._measures = measures
        self._suspects = suspects
        self._is_worded = is_worded

    def compare(self, rows: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> Match:
        """Tests each of `rows` against the rows from its start up to its stop."""
        stated, summed, averaged, most, digits = np.zeros((5, len(rows)), dtype=int)
        for values in self._measures:
            claim = values[rows]
            with np.errstate(all="ignore"):
                parts = self._parts(values, starts, stops)
                size, step = np.abs(claim), _last_digit(claim)
                rounding = np.minimum(step * parts.count / 2, size / 1000)
                slack = size * (0.015 if self._is_worded else 1e-9)
                says_something = (size > 0) & (parts.count > 0)
                is_sum = says_something & (abs(claim - parts.total) <= np.maximum(rounding, slack))
                is_mean = abs(claim - parts.total / parts.count) <= np.maximum(step / 2, slack / 5)
                is_mean &= says_something & parts.varies & ~is_sum
                significant = np.floor(np.log10(size / step)) + 1 - _trailing_zeros(claim)
            # A year that is the same on all the rows speaks neither for nor against.
            stated += says_something & (parts.varies | is_sum)
            summed += is_sum
            averaged += is_mean
            most = np.maximum(most, is_sum * parts.not_zero + is_mean * parts.count)
            digits += np.where(is_sum | is_mean, significant, 0).clip(0, 17).astype(int)
        is_sum = (summed > 0) & (summed >= averaged)
        # Rates and prices do not add up, so not every column need agree.
        if self._is_worded:
            holds = summed + averaged >= np.maximum(stated // 4, 1)
        else:  # a mean is easily hit by chance, so half is not enough
            holds = np.where(is_sum, summed * 2 >= stated, averaged * 2 > stated)
        return Match(holds, is_sum, (summed + averaged) * 2 > stated, most, digits)

    def together_match_the_rest(self, rows: np.ndarray) -> bool:
        """For totals that are not next to their parts, as when a table is sorted by label."""
        for values in self._measures:
            with np.errstate(all="ignore"):
                claimed = np.nansum(values[rows])
                rest = np.nansum(values) - claimed
                varies = len(np.unique(values[rows])) > 1 or len(rows) == 1
                is_fewer = len(rows) * 2 < len(values)
                if claimed and varies and is_fewer and abs(claimed - rest) <= abs(claimed) / 1000:
                    return True
        return False

    def _parts(self, values: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> _Parts:
        edges = np.column_stack([starts, stops]).ravel()

        def over(operation: np.ufunc, terms: np.ndarray) -> np.ndarray:
            return operation.reduceat(terms, edges, dtype=float)[::2] * (stops > starts)

        values = np.append(values, np.nan)
        values[self._suspects] = np.nan
        is_there = ~np.isnan(values)
        varies = over(np.fmax, values) > over(np.fmin, values)
        values[~is_there] = 0
        count, not_zero = (over(np.add, terms).astype(int) for terms in (is_there, values != 0))
        return _Parts(over(np.add, values), count, not_zero, varies)


@np.errstate(all="ignore")
def statistics_in(measures: list[np.ndarray], at: int, data: np.ndarray) -> set[str]:
    """The statistics of the rows `data` that the row `at` gives, in most of its columns."""
    stated = [values for values in measures if not np.isnan(values[at])]
    matches: Counter[str] = Counter()
    for values in stated:
        slack = _last_digit(values[at : at + 1])[0] / 2
        found = _statistics(values[data][~np.isnan(values[data])])
        matches.update(name for name, value in found.items() if abs(values[at] - value) <= slack)
    return {name for name, count in matches.items() if count * 2 > len(stated)}


def _statistics(values: np.ndarray) -> dict[str, float]:
    if len(values) < 2:
        return {}
    deviation = values.std(ddof=1)
    return {
        "min": values.min(),
        "max": values.max(),
        "range": np.ptp(values),
        "median": np.median(values),
        "count": len(values),
        "deviation": deviation,
        "variance": deviation**2,
        "population deviation": values.std(),
        "population variance": values.var(),
        "standard error": deviation / np.sqrt(len(values)),
        "variation": 100 * deviation / values.mean(),
    }


@np.errstate(all="ignore")
def pivot_subtotals(measures: list[np.ndarray], total: int) -> list[int]:
    """The rows above `total` that sum a group, if it is a half or a third of all that is above."""
    ratios = np.array([np.nansum(values[:total]) / values[total] for values in measures])
    for levels in range(2, min(_DEEPEST_PIVOT, total // 2) + 1):
        if adding := np.flatnonzero(abs(ratios - levels) < levels / 1000).tolist():
            figures = np.nan_to_num(np.column_stack([measures[at][:total] for at in adding]))
            for rows in (np.arange(total), np.arange(total)[::-1]):
                for depth in reversed(range(1, levels)):
                    rows = np.delete(rows, _group_heads(figures[rows], depth))
                if len(rows):
                    return np.setdiff1d(np.arange(total), rows).tolist()
    return []


def _group_heads(figures: np.ndarray, depth: int) -> list[int]:
    """Each head is followed by `depth` levels that add up to it. Failing that, every row."""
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


def _last_digit(values: np.ndarray) -> np.ndarray:
    """0.01 for 12.25, and 1 for any whole number."""
    step = np.full(len(values), 10.0**-_MOST_DECIMALS)
    for decimals in reversed(range(_MOST_DECIMALS)):
        step[np.round(values, decimals) == values] = 10.0**-decimals
    return step


def _trailing_zeros(values: np.ndarray) -> np.ndarray:
    return np.sum([values % 10**power == 0 for power in range(1, 10)], axis=0)
