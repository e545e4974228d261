"""Identifiers for rows that stay valid when steps are added or removed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from lr_core.table.table import Table
from lr_core.table.values import Value
from lr_core.wording import cell, listing


@dataclass(frozen=True)
class SummaryRow:
    """Identifies a summary's row by its group keys, since its number can change."""

    # The columns' original names, so that renaming one does not change the mark.
    by: tuple[str, ...]
    period: str | None
    key: tuple[Value, ...]


# A row of the file is known by its number.
RowMark = int | SummaryRow


def marks_of(table: Table, rows: Iterable[RowMark]) -> list[RowMark]:
    """Converts row numbers of `table` to marks. Marks and unknown numbers pass through."""
    if (summary := table.summary) is None:
        return [row if isinstance(row, SummaryRow) else int(row) for row in rows]
    keys, by = summary.keys, tuple(map(table.first_name, summary.keys.columns))
    return [
        SummaryRow(by, summary.period, tuple(map(_plain, keys.loc[row])))
        if row in keys.index
        else row
        for row in rows
    ]


def rows_at(table: Table, marks: Iterable[RowMark]) -> dict[RowMark, int]:
    """The row number of each mark that refers to this table, even if the row is filtered out."""
    if (summary := table.summary) is None:
        return {mark: mark for mark in marks if isinstance(mark, int)}
    grouping = (tuple(map(table.first_name, summary.keys.columns)), summary.period)
    own = [
        mark
        for mark in marks
        if isinstance(mark, SummaryRow) and (mark.by, mark.period) == grouping
    ]
    keys = summary.keys.itertuples(index=False, name=None) if own else ()
    rows = dict(zip(keys, summary.keys.index.tolist(), strict=False))
    return {mark: rows[mark.key] for mark in own if mark.key in rows}


def row_at(table: Table, mark: RowMark) -> int | None:
    """The row number for a mark, or None if the table has no such row. An int is that number."""
    row = rows_at(table, [mark]).get(mark) if isinstance(mark, SummaryRow) else mark
    return row if row in table.frame.index else None


def row_words(mark: RowMark) -> str:
    if not isinstance(mark, SummaryRow):
        return f"row {mark}"
    period = f"the {mark.period} of " if mark.period else ""
    return f"the row for {period}{listing(map(cell, mark.key))}"


def _plain(key: Any) -> Value:
    if isinstance(key, pd.Timestamp):
        return key.to_pydatetime()
    return key if isinstance(key, str) else float(key)
