"""Ranks columns as the likely y, by name, position, values and how well others explain them."""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from lr_core.analysis.exploring.excerpt import spread_over
from lr_core.numerics.arrays import Flags, Floats
from lr_core.table import vocabulary
from lr_core.table.roles import seen_values
from lr_core.table.table import Table
from lr_core.table.vocabulary import name_words

ROWS = 300
INPUT = -1.5
# Points for each sign of an outcome. A word counts for the first kind that has it.
WORD_POINTS = (
    (vocabulary.RESPONSE, 5.0),
    (vocabulary.TAKINGS, 3.25),
    (vocabulary.OUTCOME, 3.0),
    (vocabulary.MAYBE_OUTCOME, 1.25),
    (vocabulary.INPUT, INPUT),
)
_SOLD_IN_A_SERIES = vocabulary.TAKINGS | vocabulary.HOW_MANY
_POINTS_OF_STARTS = {
    word[:at]: points
    for known, points in WORD_POINTS[1:]
    for word in known
    for at in range(4, len(word))
}
LEADS_THE_TABLE, FIRST, LAST, EXPLAINED = 0.75, 0.75, 1.5, 1.5
FEW_VALUES, ONE_OF_A_SET, A_COPY, MOSTLY_BLANK, PRICE_BESIDE_SALES = -1.0, -1.0, -1.5, -2.0, -2.5
# Two columns whose ranks agree this closely are one thing in two forms.
SAME_ORDER = 0.9995
# CLEARLY: the lead in points that makes the first of just two columns y. SET_VALUES: the extra
# lead if the second takes a few set values in a table of several groups, as a dose does.
CLEARLY, SET_VALUES = 3.2, 2.0


def likelier_first(table: Table, first: str, second: str) -> list[str]:
    """Orders two measurements as candidates for y. The second leads unless signs are clear."""
    lead = name_points(first) - name_points(second)
    if len(table.frame.columns) > 2:
        seen = [seen_values(table, name) for name in (first, second)]
        few = [_are_few(len(np.unique(values)), len(values)) for values in seen]
        lead += SET_VALUES * (int(few[1]) - int(few[0]))
    return [first, second] if lead >= CLEARLY else [second, first]


def likeliest_first(table: Table, names: list[str], *, is_series: bool) -> list[str]:
    """Orders measurements as candidates for y. `names` are in the table's order."""
    if len(names) < 2:
        return names
    rows = spread_over(len(table.frame), ROWS)
    figures = table.frame[names].take(rows).to_numpy(dtype=float, na_value=np.nan).T
    is_known = np.isfinite(figures)
    ranks, distinct = _ranks(figures, is_known)
    links = ranks @ ranks.T
    # In a handful of rows, two columns may well fall in the same order.
    is_copy = np.tril(np.abs(links) > SAME_ORDER, -1).any(axis=1) & (distinct > 12)
    own = np.flatnonzero(~is_copy)

    points = np.array([name_points(name) for name in names]) + A_COPY * is_copy
    points[_are_coordinates(names)] = INPUT
    if _have_a_word(names, _SOLD_IN_A_SERIES if is_series else vocabulary.TAKINGS).any():
        points += PRICE_BESIDE_SALES * _have_a_word(names, vocabulary.PRICE)
    points += FEW_VALUES * _are_few(distinct, is_known.sum(axis=1))
    points += MOSTLY_BLANK * (1 - is_known.mean(axis=1))
    points += ONE_OF_A_SET * _shares_its_name(names)
    points[own] += EXPLAINED * _explained_by_the_rest(links[np.ix_(own, own)], len(rows))
    # In a time series, y is usually the first measurement. Otherwise it is the first or the last.
    if is_series:
        points[0] += LAST + FIRST
    else:
        points[0] += FIRST + LEADS_THE_TABLE * (names[0] == table.frame.columns[0] and len(own) > 3)
    # The last column of a wide table is often an extra, so it earns less.
    points[own[-1]] += FIRST if is_series or len(names) > 12 else LAST
    return [names[at] for at in np.argsort(-points, kind="stable")]


@lru_cache(maxsize=4096)
def name_points(name: str) -> float:
    """How much a name sounds like an outcome. Below zero, it sounds like an input."""
    words = name_words(name)
    if vocabulary.SAMPLING.intersection(words[-1:]):
        return INPUT
    # Ignore single letters among other words, such as the "y" of "Age (y)".
    each = [_word_points(word) for word in words if len(word) > 1 or len(words) == 1]
    return max([0, *each]) + min([0, *each])


def holds_name(name: str, other: str) -> bool:
    """Whether a name is another with something added, as "lprice" is "price"."""
    own, others = "".join(name_words(name)), "".join(name_words(other))
    return 2 < len(others) < len(own) and others in own


def _are_few(distinct: ArrayLike, rows: ArrayLike) -> Flags:
    return np.less_equal(distinct, np.minimum(np.divide(rows, 3), 10))


def _word_points(word: str) -> float:
    for known, points in WORD_POINTS:
        if word in known:
            return points
    # Words are often run together, as in "saleprice" and "Kaufpreis", or cut short, as in "earn".
    ends = {part for at in range(4, len(word)) for part in (word[:at], word[-at:])}
    whole = (points for known, points in WORD_POINTS if ends & known)
    return 0.7 * next(whole, _POINTS_OF_STARTS.get(word, 0))


def _have_a_word(names: list[str], words: frozenset[str]) -> Flags:
    return np.array([not words.isdisjoint(name_words(name)) for name in names])


def _are_coordinates(names: list[str]) -> Flags:
    """Flags columns named x and y as coordinates, if several other columns have longer names."""
    plain = np.array([str(name).lower() for name in names])
    is_map = {"x", "y"} <= set(plain) and (np.char.str_len(plain) > 2).sum() > 1
    return np.isin(plain, ("x", "y") if is_map else ())


def _shares_its_name(names: list[str]) -> Flags:
    """Flags names that contain an earlier one, and all but the last of a numbered set."""
    plain = ["".join(name_words(name)) for name in names]
    stems = [each if len(each) > 3 else None for each in plain]
    return np.array(
        [
            own in plain[at + 1 :] or any(s and s != own and s in own for s in stems[:at])
            for at, own in enumerate(plain)
        ]
    )


def _ranks(figures: Floats, is_known: Flags) -> tuple[Floats, Floats]:
    """Each column's ranks, centred and of length one, and how many different values it has."""
    ranks, distinct = np.zeros(figures.shape), np.zeros(len(figures))
    for at, known in enumerate(is_known):
        _, places, counts = np.unique(figures[at, known], return_inverse=True, return_counts=True)
        ranks[at, known] = (np.cumsum(counts) - counts / 2)[places] - len(places) / 2
        distinct[at] = len(counts)
    return ranks / np.maximum(np.linalg.norm(ranks, axis=1, keepdims=True), 1e-12), distinct


def _explained_by_the_rest(links: Floats, rows: int) -> Floats:
    """Each column's R² on all the others, damped where there are few rows to each column."""
    damping = 0.02 + len(links) / rows
    left = 1 / np.diag(np.linalg.inv(links + damping * np.eye(len(links)))) - damping
    return np.where(np.diag(links) > 0, 1 - left, 0)
