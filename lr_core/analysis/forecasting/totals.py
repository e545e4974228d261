"""Groups that are themselves the total of other groups, and so must be counted once."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lr_core.numerics.arrays import Flags, Floats, Positions
from lr_core.table.table import Table
from lr_core.table.values import categories_of, numbers_of
from lr_core.table.vocabulary import WHOLE, name_words
from lr_core.wording import count, listing

FEWEST_TIMES = 3
MOST_TIMES = 400
# A total of only some groups takes a search, so it is sought among the largest few.
MOST_SUBTOTALS = 40
MOST_PARTS = 300


@dataclass(frozen=True)
class Containment:
    """`totals` are sums of other groups. `inside` are the groups that a grand total covers,
    though it is not their sum: cities beside the regions that make up a country.
    """

    totals: tuple[str, ...] = ()
    inside: tuple[str, ...] = ()
    # Whether the total also holds amounts that no other group shows.
    exceeds: bool = False

    @property
    def levels(self) -> list[str]:
        return [*self.totals, *self.inside]

    def sentence(self, by: str) -> str:
        names = listing([f"“{level}”" for level in self.totals], most=4)
        what = "is the total" if len(self.totals) == 1 else "are totals"
        text = f"In {by}, {names} {what} of other groups, so each amount is counted once."
        if self.exceeds:
            text += " The others fall short of it. To forecast the total, keep only its rows."
        if self.inside:
            text += (
                f" The total is taken to cover {count(len(self.inside), 'more group')} "
                f"({listing(self.inside, most=3)})."
            )
        return text


def overlap_of(table: Table, y: str, time: str | None, by: str) -> Containment:
    codes, levels = categories_of(table, by)
    if time is None or len(levels) < 3:
        return Containment()
    grid = _by_time_and_group(numbers_of(table, y), table.column(time), codes, len(levels))
    amounts = np.nan_to_num(grid)
    named = [bool(WHOLE.intersection(name_words(level))) for level in levels]
    parts_of: dict[int, Flags] = {}
    plain = amounts.any(axis=0)
    # Smallest first, so that a subtotal is set aside before the total above it is tried.
    for group in np.argsort(np.abs(amounts).sum(axis=0))[-MOST_SUBTOTALS:]:
        others = plain & (np.arange(len(levels)) != group)
        if (parts := _parts(grid[:, group], amounts, others, named[group])) is not None:
            parts_of[int(group)], plain = parts, others
    totals = list(parts_of)
    if not totals and (whole := _whole_of_some(levels, grid)) is not None:
        return Containment((whole,), exceeds=True)
    inside = np.zeros(len(levels), dtype=bool)
    # One total named as such, above all the rest, is the whole. Several are subtotals.
    if totals and named[top := totals[-1]] and _is_above_all(top, parts_of, amounts):
        largest_part = amounts[:, parts_of[top]].max(axis=1, keepdims=True)
        inside = plain & ~parts_of[top] & ((amounts <= largest_part).mean(axis=0) >= 0.9)
    return Containment(
        tuple(levels[group] for group in reversed(totals)),
        tuple(levels[group] for group in np.flatnonzero(inside)),
    )


def _by_time_and_group(values: Floats, cells: pd.Series, codes: Positions, groups: int) -> Floats:
    """Sums at the latest times, with NaN where a group has no value."""
    times, seen = pd.factorize(cells.where(np.isfinite(values)), sort=True)
    times = times - max(len(seen) - MOST_TIMES, 0)
    kept = (times >= 0) & (codes >= 0)
    places, size = times[kept] * groups + codes[kept], min(len(seen), MOST_TIMES) * groups
    sums = np.bincount(places, values[kept], size)
    return np.where(np.bincount(places, minlength=size) > 0, sums, np.nan).reshape(-1, groups)


def _parts(total: Floats, amounts: Floats, others: Flags, named: bool) -> Flags | None:
    """Which of the `others` add up to `total`, if any do."""
    shared = np.isfinite(total) & (amounts != 0)[:, others].any(axis=1)
    total, amounts = total[shared], amounts[shared]
    # Figures that never change, such as 100, 100 and 200, may add up by chance.
    if len(total if named else np.unique(total)) < FEWEST_TIMES:
        return None
    if _is_sum(total, amounts, others, named):
        return others
    smaller = others & (amounts <= total[:, None]).all(axis=0)
    if not 2 <= smaller.sum() <= MOST_PARTS or len(total) < 2 * FEWEST_TIMES:
        return None
    parts = smaller.copy()
    from scipy.optimize import nnls  # slow to import, and most tables never get this far

    parts[smaller] = nnls(amounts[:, smaller], total, maxiter=100 * MOST_PARTS)[0] > 0.5
    return parts if _is_sum(total, amounts, parts, named) else None


def _is_sum(total: Floats, amounts: Floats, parts: Flags, named: bool) -> bool:
    """Published figures are rounded and revised, so a small miss is allowed.

    Unless the name says so too, it must be small beside the total's own movements.
    """
    allowed = np.abs(total) * (0.02 if named else 0.005)
    if not named:
        allowed = np.minimum(allowed, np.abs(np.diff(total)).mean() / 10)
    close = np.abs(total - amounts @ parts) <= allowed
    # Zeros agree with any sum of zeros.
    telling = close[(total != 0) | ~close]
    return bool(parts.sum() >= 2 and len(telling) >= FEWEST_TIMES and telling.mean() >= 0.9)


def _whole_of_some(levels: tuple[str, ...], grid: Floats) -> str | None:
    """A group called nothing but "Total" or "World", and never below the sum of the others."""
    amounts = np.nan_to_num(grid)
    top = int(amounts.sum(axis=0).argmax())
    words, seen = name_words(levels[top]), amounts[np.isfinite(grid[:, top])]
    named = bool(words) and WHOLE.issuperset(words) and len(seen) >= FEWEST_TIMES
    return levels[top] if named and (2 * seen[:, top] >= seen.sum(axis=1)).all() else None


def _is_above_all(top: int, parts_of: dict[int, Flags], amounts: Floats) -> bool:
    covered = parts_of[top]
    nested = all((parts <= covered).all() for parts in parts_of.values())
    return nested and int(amounts.sum(axis=0).argmax()) == top


def counted_twice(
    table: Table, y: str, time: str, columns: Iterable[str]
) -> tuple[Flags, dict[str, Containment]]:
    """The rows whose amounts other rows hold too, and by column the groups that they are in."""
    twice, found = np.zeros(len(table.frame), dtype=bool), {}
    for by in columns:
        if (overlap := overlap_of(table, y, time, by)).totals:
            codes, levels = categories_of(table, by)
            twice |= np.isin(codes, [levels.index(level) for level in overlap.levels])
            found[by] = overlap
    return twice, found
