"""The series that a table holds: its time column, and what tells one series from another."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lr_core.numerics.arrays import Floats, Positions, glimpse
from lr_core.table.roles import role_of
from lr_core.table.table import Table
from lr_core.table.values import categories_of, learned_once, numbers_of

MOST_COLUMNS = 40
# Longer series are thinned, and more of them are sampled, to about this many rows.
MOST_ROWS = 2000
MOST_SERIES = 40
SHORTEST = 10


@dataclass(frozen=True, eq=False)
class Series:
    time: str
    by: str | None
    # Places in the table's frame, series by series and in time order, with their times and series.
    positions: Positions
    times: Floats
    codes: Positions


def leading_columns(table: Table) -> list[str]:
    return [name for name in table.frame.columns[:MOST_COLUMNS] if name not in table.questions]


def times_of(table: Table) -> list[str]:
    figures = (name for name in leading_columns(table) if table.kind(name) != "text")
    return [name for name in figures if role_of(table, name) == "time"]


@learned_once
def series_over(table: Table, time: str) -> Series | None:
    """The series over `time`. None if they are short, or no column separates repeated times."""
    times = numbers_of(table, time)
    rows = np.flatnonzero(np.isfinite(times))
    by = None
    if not pd.Index(times[rows]).is_unique:
        others = (name for name in leading_columns(table) if name != time)
        names = sorted(others, key=lambda name: table.kind(name) != "text")
        by = next((name for name in names if _tells_apart(table, name, times, rows)), None)
        if by is None:
            return None
    codes = np.zeros(len(times), np.intp)
    if by is not None:
        codes, levels = categories_of(table, by)
        is_sampled = np.zeros(len(levels), bool)
        is_sampled[glimpse(np.arange(len(levels)), MOST_SERIES)] = True
        rows = rows[(codes[rows] >= 0) & is_sampled[codes[rows]]]
    if len(rows) < SHORTEST:
        return None
    if len(rows) > MOST_ROWS:
        rows = np.random.default_rng(0).choice(rows, MOST_ROWS, replace=False)
    rows = rows[np.lexsort((times[rows], codes[rows]))]
    return Series(time, by, rows, times[rows], codes[rows])


def _tells_apart(table: Table, name: str, times: Floats, rows: Positions) -> bool:
    cells, some = table.frame[name], glimpse(rows)
    if table.kind(name) == "date" or cells.iloc[some].nunique() > len(some) / 2:
        return False
    # The first rows rule out most columns cheaply.
    for part in (rows[:MOST_ROWS], rows):
        codes, levels = pd.factorize(cells.iloc[part])
        moments = pd.factorize(times[part])[0]
        if not pd.Index((moments * len(levels) + codes)[codes >= 0]).is_unique:
            return False
    return 0 < len(levels) <= len(rows) / SHORTEST
