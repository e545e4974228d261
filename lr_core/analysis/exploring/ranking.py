"""Every other column, ranked by how much of y it explains alone."""

import numpy as np
import pandas as pd

from lr_core.analysis.exploring import links
from lr_core.analysis.exploring.excerpt import excerpt_of
from lr_core.analysis.exploring.links import Links
from lr_core.analysis.exploring.restating import restatements
from lr_core.errors import DataError
from lr_core.table.table import Table, as_table
from lr_core.table.values import learned_once

# How often a table of pure noise may show any clear link at all.
CHANCE = 0.05
# A link among y's ranks that explains less than this of y itself is not worth naming.
LEAST_SHARE = 0.001
MOST_SUSPECTS = 8


def explore(data: Table | pd.DataFrame, y: str) -> pd.DataFrame:
    """The other columns, ranked by how much of y each explains. See docs/exploring.md."""
    return _ranking(as_table(data), y).copy(deep=False)


@learned_once
def _ranking(table: Table, y: str) -> pd.DataFrame:
    rows = excerpt_of(table, y)
    if not len(rows.y):
        raise DataError(f"“{y}” has no values, so there is nothing to explain. Choose another y.")
    targets = links.targets_of(rows.y)
    parts = [links.of_figures(rows.figures, targets)] if rows.measured else []
    parts += [
        links.of_categories(table.frame[name].take(rows.positions), targets) for name in rows.worded
    ]
    # A column that can be read two ways is listed, but not judged.
    unsettled = list(table.questions)
    nothing = np.zeros(len(unsettled))
    parts.append(Links(nothing, nothing, nothing + 1, nothing, nothing + len(rows.y)))
    found = Links(*map(np.concatenate, zip(*parts, strict=True)))
    names, filled = [*rows.measured, *rows.worded, *unsettled], found.rows / len(rows.y)

    clear = _passes(found.chance) & (found.explains >= LEAST_SHARE)
    # A chance pattern in a few filled cells must not outrank a column that has them all.
    explains = found.explains * np.where(clear, 1, filled)
    order = np.argsort(-explains, kind="stable")
    is_suspect = (order < len(rows.measured)) & (explains[order] > 0.02) & (len(names) > 1)
    suspects = [at for at in order[is_suspect] if table.kind(names[at]) == "number"]
    restated = restatements(rows, y, suspects[:MOST_SUSPECTS])
    columns = {
        "explains": explains,
        "clear": clear,
        "restates": np.array([name in restated for name in names], dtype=bool),
        "direction": found.direction.astype(int),
        "straight": np.minimum(found.straight, explains),
        "blank": 1 - filled,
        "restates_as": np.array([restated.get(name, "") for name in names], dtype=object),
    }
    index = pd.Index([names[at] for at in order], name="column")
    return pd.DataFrame({name: values[order] for name, values in columns.items()}, index)


def _passes(chances: np.ndarray) -> np.ndarray:
    """Flags the p-values that are significant by Holm's rule for multiple tests."""
    order = np.argsort(chances, kind="stable")
    tried = np.count_nonzero(chances < 1) - np.arange(len(chances))
    passes = np.empty(len(chances), dtype=bool)
    passes[order] = np.logical_and.accumulate(chances[order] * np.maximum(tried, 1) < CHANCE)
    return passes
