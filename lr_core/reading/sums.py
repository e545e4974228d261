"""Whether some rows are the sum or the mean of others, as far as their rounding can tell."""

from dataclasses import dataclass

import numpy as np

_MOST_DECIMALS = 8


@dataclass(frozen=True)
class Match:
    """One entry for each row that was tested."""

    holds: np.ndarray
    is_sum: np.ndarray
    # How many values went into it, and how many significant digits came out right.
    rows: np.ndarray
    digits: np.ndarray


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
            total, count, varies = self._over(values, starts, stops)
            step = _last_digit(claim)
            with np.errstate(all="ignore"):
                size = np.abs(claim)
                rounding = np.minimum(step * count / 2, size / 1000)
                slack = size * (0.015 if self._is_worded else 1e-9)
                says_something = (size > 0) & (count > 0)
                is_sum = says_something & (np.abs(claim - total) <= np.maximum(rounding, slack))
                is_mean = says_something & varies
                is_mean &= np.abs(claim - total / count) <= np.maximum(step / 2, slack / 5)
                shown = np.floor(np.log10(size / step)) + 1
            # A year that is the same on all the rows speaks neither for nor against.
            stated += says_something & (varies | is_sum)
            summed += is_sum
            averaged += is_mean & ~is_sum
            most = np.maximum(most, np.where(is_sum | is_mean, count, 0))
            significant = shown - _trailing_zeros(claim)
            digits += np.where(
                is_sum | is_mean, np.nan_to_num(significant, posinf=0, neginf=0), 0
            ).astype(int)
        # Rates and prices do not add up, so not every column need agree.
        needed = 1 if self._is_worded else np.maximum(stated / 2, 1)
        return Match(summed + averaged >= needed, (summed > 0) & (summed >= averaged), most, digits)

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

    def _over(
        self, values: np.ndarray, starts: np.ndarray, stops: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each stretch: its sum, its number of values, and whether they differ."""
        values = np.append(values, np.nan)
        values[self._suspects] = np.nan
        is_there = ~np.isnan(values)
        edges = np.column_stack([starts, stops]).ravel()
        varies = np.fmax.reduceat(values, edges)[::2] > np.fmin.reduceat(values, edges)[::2]
        values[~is_there] = 0
        count = np.add.reduceat(is_there, edges, dtype=np.int64)[::2] * (stops > starts)
        with np.errstate(all="ignore"):
            return np.add.reduceat(values, edges)[::2], count, varies


def _last_digit(values: np.ndarray) -> np.ndarray:
    """0.01 for 12.25, and 1 for any whole number."""
    step = np.full(len(values), 10.0**-_MOST_DECIMALS)
    with np.errstate(all="ignore"):
        for decimals in reversed(range(_MOST_DECIMALS)):
            step[np.round(values, decimals) == values] = 10.0**-decimals
    return step


def _trailing_zeros(values: np.ndarray) -> np.ndarray:
    return np.sum([values % 10**power == 0 for power in range(1, 10)], axis=0)
