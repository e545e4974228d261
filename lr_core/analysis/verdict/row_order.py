"""The columns that a file is sorted by, which may be what makes its misses run in streaks."""

from typing import Literal

import numpy as np
import pandas as pd

from lr_core.analysis.shapes import Changes
from lr_core.analysis.verdict.evidence import correlation
from lr_core.analysis.verdict.series import leading_columns
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import glimpse
from lr_core.table.roles import MOST_LEVELS, is_named_as_a_measure, role_of, seen_values
from lr_core.table.table import Table
from lr_core.table.values import categories_of, learned_once, numbers_of

# A number is sorted if this share of its steps go one way. It may start again in each group.
ONE_WAY = 0.8
# A column is in blocks if it changes between rows less than this share as often as chance would.
BLOCKS = 0.6

Use = Literal["predictor", "groups"]


def sorting_columns(line: Fit) -> list[tuple[str, Changes]]:
    """The columns that the rows are sorted by, each with the change that adds it to the fit.

    The one that explains most of the misses comes first.
    """
    table, choices = line.table, line.choices
    rows = glimpse(np.arange(line.scores.n))
    positions = rows if line.sample.kept is None else line.sample.kept[rows]
    inputs = {name: values[rows] for name, values in line.sample.inputs.items()}
    misses = line.sample.y[rows] - line.estimates_at(inputs)
    found: list[tuple[float, str, Changes]] = []
    for name in leading_columns(table):
        if name in (choices.y, *choices.inputs, choices.weights_column):
            continue
        for use in _uses(table, name):
            if use == "groups" or table.kind(name) == "text":
                codes = categories_of(table, name)[0][positions] + 1
                sizes = np.bincount(codes)
                between = (np.bincount(codes, misses - misses.mean()) ** 2 / sizes.clip(1)).sum()
                # Less what as many groups would explain by chance.
                share = (between / (misses.var() or 1) - np.count_nonzero(sizes)) / len(rows)
            else:
                values = numbers_of(table, name)[positions]
                known = np.isfinite(values)
                share = correlation(values[known], misses[known]) ** 2 if known.any() else 0
            if use == "predictor":
                found.append((share, name, {"x": (*choices.x, name)}))
            elif choices.by is None and line.curves:
                found.append((share, name, {"by": name, "parallel": True}))
    return [(name, changes) for _, name, changes in sorted(found, key=lambda each: -each[0])]


@learned_once
def _uses(table: Table, name: str) -> tuple[Use, ...]:
    """How a column could enter a fit. Empty if the rows' order does not follow it."""
    role, cells = role_of(table, name), table.frame[name].array
    if role == "counter" or (table.kind(name) == "text" and role != "category"):
        return ()
    rows = glimpse(np.arange(len(cells) - 1))
    if table.kind(name) == "text":
        return ("predictor",) if _in_blocks(*(cells.take(rows + i) for i in (0, 1))) else ()
    values = numbers_of(table, name)
    here, below = values[rows], values[rows + 1]
    uses: list[Use] = []
    rises, falls = (below > here).sum(), (below < here).sum()
    if role != "label" and max(rises, falls) >= ONE_WAY * (rises + falls):
        uses.append("predictor")
    if role != "time" and _in_blocks(here, below) and _numbers_groups(table, name):
        uses.append("groups")
    return tuple(uses)


def _numbers_groups(table: Table, name: str) -> bool:
    """Whether whole numbers identify groups: they are codes, nearly consecutive, or in blocks."""
    seen = seen_values(table, name)
    if is_named_as_a_measure(table, name) or (seen != seen.round()).any() or len(seen) == 0:
        return False
    codes, levels = categories_of(table, name)
    if len(levels) > min(MOST_LEVELS, len(codes) / 2):
        return False
    counts_up = np.ptp(seen) < 2 * len(levels)
    in_one_block = np.count_nonzero(np.diff(codes[codes >= 0])) < len(levels)
    return bool(role_of(table, name) == "label" or counts_up or in_one_block)


def _in_blocks(here: np.ndarray, below: np.ndarray) -> bool:
    codes = pd.factorize(np.concatenate([here, below]))[0].reshape(2, -1) + 1
    by_chance = 1 - ((np.bincount(codes[0]) / len(here)) ** 2).sum()
    return bool(np.mean(codes[0] != codes[1]) < BLOCKS * by_chance)
