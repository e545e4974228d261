"""Groups a column's cells by shape: their text with every digit replaced by 9.

The shape of "$1,250.00" is "$9,999.99". A million cells have only a few dozen shapes, so each shape
is parsed once in Python and its cells are converted together. This is fast enough to check every
row rather than a sample.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.cells import raw_bytes, translated
from lr_core.reading.columns.cell_words import MISSING_MARK

Meaning = TypeVar("Meaning")

# No number or date is longer, so nothing longer is parsed or kept in a cache.
LONGEST = 64
_SLICE_ROWS = 2**17
_NINES = bytes.maketrans(b"012345678", b"9" * 9)
_FULL_WIDTH = b"\xef\xbc"


def shape_of(cell: str) -> str:
    return cell.encode().translate(_NINES).decode()


@dataclass(frozen=True)
class Group(Generic[Meaning]):
    """The cells of one shape. `digits` has a row of ASCII codes for each."""

    meaning: Meaning
    positions: np.ndarray
    digits: np.ndarray
    example: str

    def __len__(self) -> int:
        return len(self.positions)


class Shapes:
    """A column's cells, sorted by shape."""

    def __init__(self, cells: pa.ChunkedArray) -> None:
        self.cells = cells
        self._slices = [_Slice(cells, start) for start in range(0, len(cells), _SLICE_ROWS)]
        # The number of cells that are neither blank nor marked as missing.
        self.stated = sum(part.stated for part in self._slices)

    def filled(self) -> np.ndarray:
        return np.concatenate([part.is_filled[part.codes] for part in self._slices])

    def groups(self, parse: Callable[[str], Meaning | None]) -> Iterator[Group[Meaning]]:
        """Yields a group for each shape that `parse` understands, in each slice of the column."""
        for part in self._slices:
            yield from part.groups(parse)


class _Slice:
    """Some rows of a column: few enough that the working copies stay small."""

    def __init__(self, column: pa.ChunkedArray, start: int) -> None:
        self._column, self._start = column[start : start + _SLICE_ROWS], start
        encoded = translated(self._cells(), _NINES).dictionary_encode()
        self._shapes: list[str] = encoded.dictionary.to_pylist()
        blank = len(self._shapes)
        self.codes = pc.fill_null(encoded.indices, blank).to_numpy()
        self._counts = np.bincount(self.codes, minlength=blank + 1)
        self.codes = self.codes.astype(np.min_scalar_type(blank))
        trimmed = [shape.strip() for shape in self._shapes] + [""]
        self.is_filled = np.array([bool(shape) for shape in trimmed])
        is_marked = np.array([bool(MISSING_MARK.fullmatch(shape)) for shape in trimmed])
        self.stated = int(self._counts[self.is_filled & ~is_marked].sum())

    def _cells(self) -> pa.Array:
        return _with_plain_digits(pa.concat_arrays(self._column.chunks))

    def groups(self, parse: Callable[[str], Meaning | None]) -> Iterator[Group[Meaning]]:
        cells = self._cells()
        by_shape = np.argsort(self.codes, kind="stable").astype(np.int32)
        ends = np.cumsum(self._counts)
        for code, shape in enumerate(self._shapes):
            meaning = parse(shape) if len(shape) <= LONGEST else None
            if meaning is None:
                continue
            positions = by_shape[ends[code] - self._counts[code] : ends[code]]
            alike = cells if len(positions) == len(cells) else cells.take(positions)
            letters = np.frombuffer(raw_bytes(alike), np.uint8).reshape(len(positions), -1)
            places = [at for at, letter in enumerate(shape.encode()) if letter == ord("9")]
            example = alike[0].as_py().strip()
            yield Group(meaning, positions + self._start, letters[:, places], example)


def _with_plain_digits(cells: pa.Array) -> pa.Array:
    text = raw_bytes(cells)
    if text.isascii() or _FULL_WIDTH not in text:
        return cells
    is_wide = pc.match_substring_regex(cells, "[０-９％]")
    return pc.if_else(is_wide, pc.utf8_normalize(cells, "NFKC"), cells)
