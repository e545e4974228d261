"""A sheet of any kind of workbook. Only the rows and columns that hold something are kept."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np

from lr_core.errors import DataError
from lr_core.reading import limits
from lr_core.reading.cells import Cells, Row, text_table
from lr_core.reading.columns.cell_kinds import VALUES, row_kinds
from lr_core.reading.files.sheet_values import UNCALCULATED, as_text, text_column
from lr_core.table.notes import Note
from lr_core.table.phrases.files import CALCULATE, FileNote

DAY_ZERO, DAY_ZERO_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)
_ROWS_WEIGHED = 100

# Positions count from 0. A merge is its first row, the row after its last, and its first column.
Merge = tuple[int, int, int]
# The cells of one row, by column.
SparseRow = dict[int, Any]


@dataclass(frozen=True)
class Sheet:
    """`values` has a row for each position in `rows`, and a column for each in `columns`."""

    name: str
    rows: np.ndarray
    columns: np.ndarray
    values: np.ndarray
    merges: list[Merge]
    day_zero: datetime

    @classmethod
    def of(
        cls, name: str, rows: dict[int, SparseRow], merges: list[Merge], zero: datetime
    ) -> Sheet:
        columns = np.array(sorted(set().union(*rows.values())), int)
        limits.check_extent(len(rows), len(columns), sum(map(len, rows.values())))
        values = np.empty((len(rows), len(columns)), object)
        positions = columns.tolist()
        for at, row in enumerate(rows.values()):
            values[at] = list(map(row.get, positions))
        return cls(name, np.array(list(rows), int), columns, values, merges, zero)

    def top(self, count: int) -> list[Row]:
        if not self.values.size:
            return []
        count = min(count, self.rows[-1] + 1, max(12, 100_000 // len(self.columns)))
        rows = self.rows[self.rows < count]
        values = self.values[: len(rows)]
        used = np.not_equal(values, None).any(axis=0)
        shown = np.empty((count, self.columns[used].max(initial=0) + 1), object)
        shown[np.ix_(rows, self.columns[used])] = values[:, used]
        # A formula stands for a number, so that its row is not taken for a header.
        shown[shown == UNCALCULATED] = 0
        return [["" if cell is None else as_text(cell).strip() for cell in row] for row in shown]

    def body(self, start: int, width: int) -> Cells:
        first = self.rows.searchsorted(start)
        rows, values = self.rows[first:], self.values[first:].copy()
        remarks = {FileNote.MERGED: self._fill_merged(rows, values, start, width)}
        remarks = defaultdict(list, remarks)
        texts = [text_column([None] * len(rows), self.day_zero)[0]] * width
        exact = set()
        for at, column in enumerate(self.columns[self.columns < width].tolist()):
            texts[column], has_fractions, kinds = text_column(values[:, at].tolist(), self.day_zero)
            exact |= {str(column)} if has_fractions else set()
            for kind in kinds:
                remarks[kind].append(column)
        notes = tuple(Note(kind, tuple(map(str, its))) for kind, its in remarks.items() if its)
        zero = np.datetime64(self.day_zero, "D")
        cells = Cells(
            text_table(texts), rows + 1, exact=frozenset(exact), day_zero=zero, notes=notes
        )
        if remarks[FileNote.UNCALCULATED] and _count_values(cells.look(0, _ROWS_WEIGHED)) < 1:
            raise DataError(f"The formulas of this sheet have no stored values. {CALCULATE}")
        return cells

    def weight(self) -> float:
        """About how many values the sheet holds. Words count for a little."""
        rows = self.top(_ROWS_WEIGHED)
        words = sum(row_kinds(row).count("text") for row in rows)
        return (_count_values(rows) + words / 100) * max(len(self.rows) / _ROWS_WEIGHED, 1)

    def _fill_merged(self, rows: np.ndarray, values: np.ndarray, start: int, width: int) -> list:
        """Fills downwards only: a title merged across columns is no value of each."""
        places = {column: at for at, column in enumerate(self.columns.tolist()) if column < width}
        filled, added = set(), 0
        for top, stop, column in self.merges:
            first, last = rows.searchsorted([top, stop]).tolist()
            if top >= start and column in places and last - first > 1 and rows[first] == top:
                span = values[first:last, places[column]]
                added += len(span) * (len(as_text(span[0])) + limits.CELL_BYTES)
                limits.check_repeats(added)
                span[np.equal(span, None)] = span[0]
                filled.add(column)
        return sorted(filled)


def _count_values(rows: list[Row]) -> int:
    return sum(kind in VALUES for row in rows for kind in row_kinds(row))
