"""A column that has been given its type, with all that was assumed on the way."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.columns.cell_patterns import LONGEST, shape_of
from lr_core.reading.columns.cell_words import MISSING_MARK
from lr_core.reading.columns.number_formats import number_shape
from lr_core.table.notes import Reason
from lr_core.table.phrases.numbers import NumberReason
from lr_core.table.table import Kind, Question

# A column is numbers or dates if at least this share of its non-missing cells parse as such.
ENOUGH = 0.6
_MOST_REASONS = 200


@dataclass(frozen=True)
class Unread:
    """Cells that gave no value, for one cause."""

    positions: np.ndarray
    reasons: list[Reason]
    codes: np.ndarray  # for each position, its place in `reasons`


@dataclass(frozen=True)
class Column:
    kind: Kind
    values: np.ndarray | pa.ChunkedArray
    unread: tuple[Unread, ...] = ()
    unit: str = ""
    # An example for each kind of note. Columns that share a kind are named in one note.
    remarks: Mapping[str, str] = field(default_factory=dict)
    # Option values that these cells prove. The file's ambiguous columns follow them.
    proves: Mapping[str, str] = field(default_factory=dict)
    # Set if two readings are possible. `values` follow the first answer.
    question: Question | None = None
    # Whether to accept the first answer without asking, if no other column settles it.
    is_likely: bool = False
    # An optional question: the values are usable, but the cells might mean something else.
    doubt: Question | None = None
    # Rows that hold longer or shorter periods than the rest, by position.
    other_periods: Mapping[int, Reason] = field(default_factory=dict)
    # The different values of a column of categories.
    levels: list[str] | None = None
    # The decimal mark that the figures were read with. None if no cell has a point or a comma.
    decimal: str | None = None
    # The local times as written, if the time zone changes between rows.
    local: np.ndarray | None = None
    # The `date_order` that the dates were read with, unless their spelling leaves only one.
    date_order: str | None = None

    def gaps(self) -> np.ndarray:
        if isinstance(self.values, np.ndarray):
            return np.isnan(self.values)
        return self.values.is_null().to_numpy()


def unread_cells(
    cells: pa.ChunkedArray, positions: np.ndarray, cause: str | None = None
) -> tuple[Unread, ...]:
    """Why the cells at `positions` have no value: `cause`, or else one found from their text."""
    if not len(positions):
        return ()
    texts = pc.utf8_trim_whitespace(_at(cells, positions))
    distinct = pc.unique(texts)[:_MOST_REASONS]
    given = cause if isinstance(cause, Reason) else Reason(cause or NumberReason.UNREADABLE)
    reasons = [
        Reason(given.kind if cause else _cause(text), brief(text), **given.facts)
        for text in distinct.to_pylist()
    ]
    codes = pc.fill_null(pc.index_in(texts, distinct), len(reasons)).to_numpy()
    return (Unread(positions, [*reasons, given], codes),)


def _at(cells: pa.ChunkedArray, positions: np.ndarray) -> pa.ChunkedArray:
    # `take` joins all the chunks that it is given, so slice to the needed range first.
    first = positions.min()
    return cells[first : positions.max() + 1].take(positions - first)


def brief(text: str, most: int = 40) -> str:
    text = " ".join(text[: 2 * most].split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _cause(text: str) -> str:
    shape = shape_of(text[: LONGEST + 1])
    if text.startswith("#") and text.endswith(("!", "?")):
        return NumberReason.ERROR
    if MISSING_MARK.fullmatch(shape):
        return NumberReason.MARKED_MISSING
    if text.lower().lstrip("+-−") in ("inf", "infinity", "∞"):
        return NumberReason.INFINITE
    number = number_shape(shape)
    return NumberReason.LIMIT if number and number.is_limit else NumberReason.TEXT
