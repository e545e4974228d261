"""The ranking as the Explore page uses it: which columns can be x, and which are set apart."""

from dataclasses import dataclass

import pandas as pd

from lr_core.analysis.exploring.ranking import explore
from lr_core.table.roles import role_of
from lr_core.table.table import Table
from lr_core.table.values import learned_once

# Roles are looked up for only this many of the top-ranked columns, to save time.
MOST_JUDGED = 100


@dataclass(frozen=True, eq=False)
class Overview:
    table: Table
    y: str
    # Rows of `explore`'s table: the columns that could explain y, and those that restate it.
    candidates: pd.DataFrame
    restating: pd.DataFrame
    # Names, codes and row numbers.
    labels: list[str]

    @property
    def ordered(self) -> list[str]:
        """Every column that can be x, the likeliest first."""
        codes = [name for name in self.labels if self.table.kind(name) != "text"]
        return [*self.candidates.index.tolist(), *self.restating.index.tolist(), *codes]


@learned_once
def overview_of(table: Table, y: str) -> Overview:
    ranked = explore(table, y)
    judged = {*ranked.index[:MOST_JUDGED].tolist(), *table.columns_of("text")}
    is_label = pd.Series(
        [
            name in judged and role_of(table, name) in ("label", "counter")
            for name in ranked.index.tolist()
        ],
        ranked.index,
        dtype=bool,
    )
    others = ranked[~is_label & ~ranked["restates"]]
    restating = ranked[~is_label & ranked["restates"]]
    return Overview(table, y, others, restating, ranked.index[is_label].tolist())
