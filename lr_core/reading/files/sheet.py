"""A sheet of any kind of workbook. Only the rows and columns that hold something are kept."""

from collections import defaultdict
from datetime import datetime
from typing import Any, Self

import numpy as np
import pyarrow as pa

from lr_core.errors import DataError
from lr_core.reading import limits
from lr_core.reading.cells import Cells, Row, text_table
from lr_core.reading.columns.cell_kinds import VALUES, row_kinds
from lr_core.reading.files.sheet_values import UNCALCULATED, as_text, text_column
from lr_core.table.notes import Note
from lr_core.table.phrases.files import CALCULATE, FileNote

DAY_ZERO, DAY_ZERO_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)
_ROWS_WEIGHED = 100
_WIDEST_GAP = 50

# Positions count from 0. A merge is its first row, the row after its last, and its first column.
Merge = tuple[int, int, int]
# The cells of one row, by column.
SparseRow = dict[int, Any]


class Sheet:
    def __init__(
        self,
        rows: np.ndarray,
        columns: np.ndarray,
        values: np.ndarray,
        merges: list[Merge],
        zero: datetime,
    ) -> None:
        """`values` has a row for each position in `rows`, and a column for each in `columns`."""
        is_filled = ~_is_blank(values)
        has_row, has_column = is_filled.any(axis=1), is_filled.any(axis=0)
        self._rows, self._values = rows[has_row], values[np.ix_(has_row, has_column)]
        # A wide gap is narrowed, or a stray cell would bring thousands of blank columns along.
        steps = np.diff(columns[has_column], prepend=0)
        self._places = np.cumsum(np.where(steps > _WIDEST_GAP, 3, steps))
        self._by_column = {column: at for at, column in enumerate(columns[has_column].tolist())}
        self._merges, self._zero = merges, zero

    @classmethod
    def of(cls, rows: dict[int, SparseRow], merges: list[Merge], zero: datetime) -> Self:
        columns = sorted(set().union(*rows.values()))
        limits.check_extent(len(rows), len(columns), sum(map(len, rows.values())))
        values = np.empty((len(rows), len(columns)), object)
        for at, row in enumerate(rows.values()):
            values[at] = list(map(row.get, columns))
        return cls(np.array(list(rows), int), np.array(columns, int), values, merges, zero)

    def top(self, count: int) -> list[Row]:
        width = self._places.max(initial=0) + 1
        count = min(count, self._rows.max(initial=-1) + 1, max(12, 100_000 // width))
        rows = self._rows[self._rows < count]
        shown = np.empty((count, width), object)
        shown[np.ix_(rows, self._places)] = self._values[: len(rows)]
        # Show an uncalculated formula as 0, so that its row is not taken for a header.
        shown[shown == UNCALCULATED] = 0
        return [[as_text(cell).strip() for cell in row] for row in shown]

    def body(self, start: int, width: int) -> Cells:
        first = self._rows.searchsorted(start)
        rows, values = self._rows[first:], self._values[first:].copy()
        limits.check_extent(len(rows), width, values.size)
        merged = self._fill_merged(rows, values)
        texts, exact = [pa.nulls(len(rows), pa.string())] * width, set()
        remarks: dict[FileNote, list[str]] = defaultdict(list)
        for at, place in enumerate(self._places[self._places < width].tolist()):
            texts[place], has_fractions, kinds = text_column(values[:, at].tolist(), self._zero)
            if has_fractions:
                exact.add(str(place))
            for kind in kinds + [FileNote.MERGED] * (at in merged):
                remarks[kind].append(str(place))
        notes = tuple(Note(kind, tuple(columns)) for kind, columns in remarks.items())
        zero = np.datetime64(self._zero, "D")
        cells = Cells(text_table(texts), rows + 1, {}, frozenset(exact), day_zero=zero, notes=notes)
        if FileNote.UNCALCULATED in remarks and not _count_values(cells.look(0, _ROWS_WEIGHED)):
            raise DataError(f"The formulas of this sheet have no stored values. {CALCULATE}")
        return cells

    def weight(self) -> float:
        """An estimate of how many values the sheet holds. A text cell counts as a hundredth."""
        rows = self.top(_ROWS_WEIGHED)
        words = sum(row_kinds(row).count("text") for row in rows)
        found = _count_values(rows) + words / 100 + (self._values.size > 0) / 1000
        return found * max(len(self._rows) / _ROWS_WEIGHED, 1)

    def _fill_merged(self, rows: np.ndarray, values: np.ndarray) -> set[int]:
        """Copies each merged cell's value down its rows, and returns the columns affected.

        It is not copied across, since a cell merged across columns is usually a title.
        """
        filled, added = set(), 0
        for top, stop, column in self._merges:
            first, last = rows.searchsorted([top, stop]).tolist()
            if column in self._by_column and last - first > 1 and rows[first] == top:
                span = values[first:last, self._by_column[column]]
                added += len(span) * (len(as_text(span[0])) + limits.CELL_BYTES)
                limits.check_repeats(added)
                span[_is_blank(span)] = span[0]
                filled.add(self._by_column[column])
        return filled


def _is_blank(values: np.ndarray) -> np.ndarray:
    return values == np.array(None)


def _count_values(rows: list[Row]) -> int:
    return sum(kind in VALUES for row in rows for kind in row_kinds(row))
