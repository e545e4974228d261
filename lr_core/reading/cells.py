"""The rows of a file as text, before any column has a type."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.table.notes import Note, Reason

Row = list[str]

# Layout detection reads only this many columns, so a wide table is no slower.
COLUMNS_LOOKED_AT = 80
_SAMPLE_SIZE = 24


@dataclass(frozen=True)
class Cells:
    """`table` holds strings, with null for a blank. `rows` are the spreadsheet's row numbers."""

    table: pa.Table
    rows: np.ndarray
    left_out: Mapping[int, Reason] = field(default_factory=dict)
    # Columns that hold a workbook's non-integer numbers, whose decimal mark is always a point.
    exact: frozenset[str] = frozenset()
    # The day that a spreadsheet counts its day numbers from.
    day_zero: np.datetime64 = np.datetime64("1899-12-30")
    # Notes on how the file stores the cells. They name columns as `table` does.
    notes: tuple[Note, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    def look(self, start: int, stop: int) -> list[Row]:
        """Rows `start` to `stop` as trimmed text, cut to `COLUMNS_LOOKED_AT` columns."""
        shown = range(min(self.table.num_columns, COLUMNS_LOOKED_AT))
        columns = (self.table.column(at)[start:stop].to_pylist() for at in shown)
        return [[(cell or "").strip() for cell in row] for row in zip(*columns, strict=True)]

    def notes_by(self, names: Sequence[str]) -> list[Note]:
        """The notes, with the columns under new names."""
        new = dict(zip(self.table.column_names, names, strict=True))
        kept = filter(None, (note.about(new) for note in self.notes))
        return [replace(note, columns=tuple(new[old] for old in note.columns)) for note in kept]

    def only(self, keep: np.ndarray) -> Cells:
        return replace(self, table=self.table.filter(keep), rows=self.rows[keep])

    def before(self, stop: int) -> Cells:
        return replace(self, table=self.table.slice(0, stop), rows=self.rows[:stop])

    def leaving_out(self, reasons: Mapping[int, Reason]) -> Cells:
        """Drops the rows at the given positions, and records their reasons by row number."""
        positions = list(reasons)
        keep = np.ones(len(self), dtype=bool)
        keep[positions] = False
        listed = dict(zip(self.rows[positions].tolist(), reasons.values(), strict=True))
        return replace(self.only(keep), left_out={**self.left_out, **listed})


class Grid(Protocol):
    """A text file or a sheet."""

    def top(self, count: int) -> list[Row]:
        """About the first `count` rows."""

    def body(self, start: int, width: int) -> Cells:
        """The first `width` columns of all the rows from position `start`."""


def text_table(columns: Sequence[pa.Array | pa.ChunkedArray]) -> pa.Table:
    return pa.table(list(columns), names=[str(at) for at in range(len(columns))])


def filled(row: Row) -> int:
    return len(row) - row.count("")


def reach(row: Row) -> int:
    """The number of cells up to the last one that is filled."""
    return next((at for at in range(len(row), 0, -1) if row[at - 1]), 0)


def sample(column: pa.ChunkedArray) -> list[str]:
    """A few filled cells from all along a column."""
    if column.null_count * 2 > len(column):
        column = column.drop_null()
    if len(column) <= _SAMPLE_SIZE:
        cells = column.to_pylist()
    elif column.num_chunks == 1:
        cells = pc.call_function("take", [column.chunk(0), _scattered(len(column))]).to_pylist()
    else:  # `take` would first join the chunks
        cells = [column[at].as_py() for at in _scattered(len(column)).to_pylist()]
    return [cell for cell in cells if cell] or column.drop_null()[:_SAMPLE_SIZE].to_pylist()


@lru_cache(maxsize=16)
def _scattered(length: int) -> pa.Array:
    # Golden-ratio steps avoid sampling in step with any repeating pattern of rows.
    shares = np.arange(_SAMPLE_SIZE) * 0.6180339887 % 1
    return pa.array(np.unique((shares * length).astype(np.int64)))


def offsets(chunk: pa.Array) -> np.ndarray:
    """Where each cell starts in the chunk's text, and where the last one ends."""
    if not len(chunk):
        return np.zeros(1, np.int32)
    return np.frombuffer(chunk.buffers()[1], np.int32, len(chunk) + 1, 4 * chunk.offset)


def raw_bytes(chunk: pa.Array) -> bytes:
    """The text of all the cells, end to end."""
    bounds, text = offsets(chunk), chunk.buffers()[2]
    return b"" if text is None else text[int(bounds[0]) : int(bounds[-1])].to_pybytes()


def holds(column: pa.ChunkedArray, text: bytes) -> bool:
    return any(text in raw_bytes(chunk) for chunk in column.chunks)


def translated(chunk: pa.Array, table: bytes) -> pa.Array:
    """`bytes.translate` on every cell at once."""
    if chunk.offset or offsets(chunk)[0]:
        chunk = pa.concat_arrays([chunk])
    valid, bounds, _ = chunk.buffers()
    text = pa.py_buffer(raw_bytes(chunk).translate(table))
    return pa.Array.from_buffers(pa.string(), len(chunk), [valid, bounds, text])


def converted(chunks: Iterable[pa.Array], length: int, to: pa.DataType) -> np.ndarray | None:
    """Text as numbers or moments, a chunk at a time to spare memory. None if any cell fails."""
    values = np.empty(length, np.float64 if pa.types.is_floating(to) else "M8[us]")
    cast = _cast_to(to)
    start = 0
    for chunk in chunks:
        try:
            part = pc.call_function("cast", [chunk], cast)
        except pa.ArrowInvalid:
            return None
        values[start : start + len(part)] = part.to_numpy(zero_copy_only=False)
        start += len(part)
    return values


_cast_to = cache(pc.CastOptions.safe)


def as_mask(condition: pa.Array | pa.ChunkedArray) -> np.ndarray:
    return pc.fill_null(condition, False).to_numpy(zero_copy_only=False)
