"""What one cell looks like. The layout of a file is found from these."""

import re
from functools import lru_cache
from typing import Literal

from lr_core.reading.cells import COLUMNS_LOOKED_AT, Row
from lr_core.reading.columns.cell_patterns import LONGEST, shape_of
from lr_core.reading.columns.cell_words import MISSING_MARK
from lr_core.reading.columns.date_formats import date_shape
from lr_core.reading.columns.number_formats import number_shape
from lr_core.reading.columns.times import is_time

# A "measure" is a number followed by a word, such as "12 kg" or the header "2019 sales".
CellKind = Literal["blank", "missing", "number", "measure", "date", "clock", "text"]
VALUES = frozenset({"number", "measure", "date", "clock"})

_COMMENT = re.compile(r"#(?:\s|#|$)|//|```")
# Marks for "missing" that are also common headers.
_MARKS_THAT_ARE_HEADERS = ("x", "X", "Na", "Nd", "Nr", "Nr.")
_RULE = re.compile(r"(?=[-=_+:| ]*[-=_]{3})[-=_+:| ]*")


def cell_kind(cell: str) -> CellKind:
    return _shape_kind(shape_of(cell)) if len(cell) <= LONGEST else "text"


def row_kinds(row: Row) -> list[CellKind]:
    """`cell_kind` of the row's first cells. Shaping them in one call is several times quicker."""
    cells = row[:COLUMNS_LOOKED_AT]
    shapes = shape_of("\0".join(cells)).split("\0")
    if len(shapes) != len(cells) or max(map(len, shapes)) > LONGEST:
        return [*map(cell_kind, cells)]
    return [*map(_shape_kind, shapes)]


def is_comment(row: Row) -> bool:
    return bool(row and _COMMENT.match(row[0]))


def is_rule(row: Row) -> bool:
    """Whether the row is a line drawn with dashes."""
    return any(row) and all(map(_RULE.fullmatch, filter(None, row)))


@lru_cache(maxsize=4096)
def _shape_kind(shape: str) -> CellKind:
    shape = re.sub("[０-９]", "9", shape.strip()).replace("．", ".")
    if not shape:
        return "blank"
    if shape in _MARKS_THAT_ARE_HEADERS:
        return "text"
    if MISSING_MARK.fullmatch(shape) or shape.lower().lstrip("+-") in ("inf", "infinity"):
        return "missing"
    if shape != "9999" and (date := date_shape(shape)) and date.period() != "year":
        return "date"
    if is_time(shape):
        return "clock"
    if number := number_shape(shape):
        is_unit = len(number.suffix) > 1 or (number.suffix.islower() and not number.is_spaced)
        return "measure" if is_unit else "number"
    return "text"
