"""Enough of a table's rows to rank its columns by, however long it is."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.numerics.arrays import Floats, Positions
from lr_core.table.table import Table
from lr_core.table.values import learned_once, numbers_of

# On this many rows, a share of the variation is right to about 0.01.
MOST_ROWS = 20_000
FEWEST_ROWS = 1000
MOST_CELLS = 1_000_000


@dataclass(frozen=True, eq=False)
class Excerpt:
    """Rows that have a y. `figures` has a row for each of `measured`: numbers, or dates in days."""

    positions: Positions
    y: Floats
    measured: list[str]
    figures: Floats
    worded: list[str]


@learned_once
def excerpt_of(table: Table, y: str) -> Excerpt:
    table.check(y)
    if table.kind(y) != "number":
        raise DataError(f"y must be a column of numbers, and “{y}” is not. Choose another.")
    values = numbers_of(table, y)
    most = max(min(MOST_ROWS, MOST_CELLS // len(table.frame.columns)), FEWEST_ROWS)
    positions = spread_over(len(values), most)
    if not np.isfinite(values[positions]).all():
        known = np.flatnonzero(np.isfinite(values))
        positions = known[spread_over(len(known), most)]
    numbers, dates, worded = (
        [name for name in table.columns_of(kind) if name != y and name not in table.questions]
        for kind in ("number", "date", "text")
    )
    rows = table.frame[numbers].take(positions).to_numpy(dtype=float, na_value=np.nan).T
    days = [_days(table.frame[name].take(positions)) for name in dates]
    figures = np.vstack([rows, *days])
    figures[np.isinf(figures)] = np.nan
    return Excerpt(positions, values[positions], numbers + dates, figures, worded)


def spread_over(length: int, most: int) -> Positions:
    """Up to `most` positions, one at random from each equal stretch, to avoid periodic patterns."""
    if length <= most:
        return np.arange(length)
    edges = np.linspace(0, length, most + 1).astype(np.intp)
    return edges[:-1] + (np.random.default_rng(0).random(most) * np.diff(edges)).astype(np.intp)


def _days(dates: pd.Series) -> Floats:
    return ((dates - dates.min()) / pd.Timedelta(days=1)).to_numpy(dtype=float, na_value=np.nan)
