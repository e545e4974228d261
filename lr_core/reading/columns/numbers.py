"""A column of cells as numbers."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core import wording
from lr_core.reading.cells import converted, holds, translated
from lr_core.reading.columns.cell_patterns import Group, Shapes
from lr_core.reading.columns.column import ENOUGH, Column, Unread, unread_cells
from lr_core.reading.columns.number_formats import NumberShape, number_shape
from lr_core.reading.columns.suffixes import Suffixes, read_suffixes
from lr_core.table.table import Answer, Question

Figures = Group[NumberShape]

MARK_REMARKS = {
    ",": "Read a comma as the decimal mark in {columns}: {example}.",
    ".": "Read a point as the decimal mark in {columns}: {example}.",
}
_COMMA_TO_POINT = bytes.maketrans(b",", b".")
_NOT_PLAIN = re.compile(r"[^-+0-9.,eE ]")
_COULD_BE_THOUSANDS = re.compile(r" *[-+]?[1-9][0-9]{0,2}[.,][0-9]{3} *")
# 950 beside 1.350 is a sign that the point marks thousands.
_HUNDREDS = re.compile(r" *[-+]?[0-9]{3} *")


def plain_numbers(
    cells: pa.ChunkedArray, shown: list[str], mark: str | None, presume_point: bool
) -> Column | None:
    """The quick way, for bare figures. None if any cell needs more thought.

    With `presume_point`, 1.234 needs no proof, and the column is marked as only likely.
    """
    joined = "".join(shown)
    if _NOT_PLAIN.search(joined):
        return None
    used = "," if "," in joined else "."
    proofs = (cell for cell in shown if used in cell and not _COULD_BE_THOUSANDS.fullmatch(cell))
    proof = next(proofs, None)
    is_settled = mark == used or (proof and not mark)
    is_presumed = presume_point and not (mark or proof) and "." in joined and used == "."
    is_presumed = is_presumed and not any(map(_HUNDREDS.fullmatch, shown))
    # Whole numbers read the same under both marks.
    if not (is_settled or is_presumed) and (used == "," or holds(cells, b".")):
        return None
    if " " in joined:
        cells = pc.ascii_trim_whitespace(cells)
    chunks = cells.chunks
    if used == ",":
        if holds(cells, b"."):
            return None
        chunks = (translated(chunk, _COMMA_TO_POINT) for chunk in cells.chunks)
    values = converted(chunks, len(cells), pa.float64())
    if values is None:
        return None
    if np.count_nonzero(np.isfinite(values)) + cells.null_count < len(values):
        return None
    remarks = {}
    if proof and used == ",":
        remarks[MARK_REMARKS[used]] = _as_read(proof.strip(), float(proof.replace(",", ".")))
    proves = {"decimal": used} if proof else {}
    return Column("number", values, remarks=remarks, proves=proves, is_likely=is_presumed)


def read_numbers(
    shapes: Shapes, name: str, mark: str | None, separator: str | None, forced: bool
) -> Column | None:
    """Figures with all their trimmings. None if too few of the cells are such."""
    groups = list(shapes.groups(number_shape))
    limits = sum(len(group) for group in groups if group.meaning.is_limit)
    dashes = [group for group in groups if group.meaning.is_dash]
    groups = [group for group in groups if not (group.meaning.is_limit or group.meaning.is_dash)]
    proven = _proven_mark(groups)
    doubtful = next((group for group in groups if group.meaning.is_doubtful), None)
    question = None
    if doubtful and not (mark or proven):
        question = _question(name, doubtful, separator)
    mark = mark or proven or (question.answers[0].value if question else ".")

    column = _convert(shapes, groups, name, mark)
    is_accounting = any(group.meaning.is_bracketed for group in groups)
    zeros = [group for group in dashes if group.meaning.templates or is_accounting]
    remarks = dict(column.remarks)
    if question and mark == "." and not remarks and _has_hundreds(groups):
        remarks[MARK_REMARKS[mark]] = question.answers[0].description
    for group in zeros:
        column.values[group.positions] = 0
        remarks["Read an accounting dash as 0 in {columns}."] = ""
    unexplained = shapes.filled() & column.gaps()
    for unread in column.unread:
        unexplained[unread.positions] = False
    if not (forced or _are_enough(column, shapes, unexplained, limits)):
        return None
    return replace(
        column,
        unread=column.unread + unread_cells(shapes.cells, np.flatnonzero(unexplained)),
        remarks=remarks,
        proves={"decimal": proven} if proven else {},
        question=question,
        is_likely=bool(question and doubtful and _is_likely(groups, doubtful, separator)),
    )


def _are_enough(column: Column, shapes: Shapes, words: np.ndarray, limits: int) -> bool:
    found = np.count_nonzero(~column.gaps())
    if not found or found == shapes.stated:
        return bool(found)
    different = shapes.count_among(words)
    if different > 2 and found > 2 and np.nanmin(column.values) == np.nanmax(column.values):
        return False  # "0", "1-5", "6-10" and "11+" are bands
    # One word, such as "absent", may stand in many cells and still be a mark, not a category.
    is_one_word = found >= 3 and not column.unread and different <= 2
    return bool(found + limits >= (ENOUGH / 2 if is_one_word else ENOUGH) * shapes.stated)


def _convert(shapes: Shapes, groups: list[Figures], name: str, mark: str) -> Column:
    values = np.full(len(shapes.cells), np.nan)
    unread: tuple[Unread, ...] = ()
    remarks: dict[str, str] = {}
    readable = [group for group in groups if mark in group.meaning.templates]
    for group in readable:
        values[group.positions] = _figures(group, mark)
    suffixes = read_suffixes(readable, values, name)
    for group in groups:
        shape = group.meaning
        cause = suffixes.objection(shape) if mark in shape.templates else "has another decimal mark"
        if cause:
            values[group.positions] = np.nan
            unread += unread_cells(shapes.cells, group.positions, cause)
            continue
        if power := suffixes.powers.get(shape.suffix):
            values[group.positions] = _figures(group, mark, power)
        for sentence in _sentences(group, mark, suffixes):
            if sentence not in remarks:
                remarks[sentence] = _as_read(group.example, values[group.positions[0]])
    too_large = np.flatnonzero(np.isinf(values))
    values[too_large] = np.nan
    unread += unread_cells(shapes.cells, too_large, "is too large")
    return Column("number", values, unread, suffixes.unit, remarks)


def _sentences(group: Figures, mark: str, suffixes: Suffixes) -> Iterator[str]:
    """What the receipt should say about cells of this shape."""
    shape = group.meaning
    if mark == "," and ("," in group.example or shape.is_doubtful):
        yield MARK_REMARKS[mark]
    elif shape.is_grouped or "," in group.example:
        yield "Dropped the thousands marks in {columns}: {example}."
    if shape.suffix and shape.suffix in suffixes.powers:
        yield "Multiplied out short forms in {columns}: {example}."
    elif shape.suffix in suffixes.powers:
        yield "Read fractions among percentages as percentages in {columns}: {example}."
    if shape.is_bracketed:
        yield "Read brackets as a minus sign in {columns}: {example}."
    if shape.is_flagged or shape.suffix in suffixes.flags:
        yield "Ignored flags after figures in {columns}: {example}."


def _figures(group: Figures, mark: str, power: int = 0) -> np.ndarray:
    """Writes each cell's digits into the shape's template, so that Arrow rounds them properly."""
    text = group.meaning.templates[mark]
    slots = [at for at, letter in enumerate(text) if letter == "9"]
    if power and "e" not in text:
        text, power = f"{text}e{power}", 0
    letters = np.tile(np.frombuffer(text.encode(), np.uint8), (len(group), 1))
    letters[:, slots] = group.digits[:, : len(slots)]
    offsets = np.arange(0, letters.size + 1, len(text), dtype=np.int32)
    written = pa.StringArray.from_buffers(len(group), pa.py_buffer(offsets), pa.py_buffer(letters))
    with np.errstate(over="ignore"):
        return written.cast(pa.float64()).to_numpy() * 10.0**power


def _proven_mark(groups: list[Figures]) -> str | None:
    votes: Counter[str] = Counter()
    for group in groups:
        if len(group.meaning.templates) == 1:
            votes[next(iter(group.meaning.templates))] += len(group)
        elif group.meaning.is_doubtful:  # no group of thousands starts with 0
            votes[_symbol(group)] += int(np.count_nonzero(group.digits[:, 0] == ord("0")))
    mark = max(".,", key=votes.__getitem__)
    return mark if votes[mark] else None


def _symbol(doubtful: Figures) -> str:
    """The point in 1.234, or the comma in 1,234."""
    return "." if "." in doubtful.meaning.templates["."] else ","


def _question(name: str, doubtful: Figures, separator: str | None) -> Question:
    comma_first = separator == ";" and _symbol(doubtful) == ","
    answers = (
        Answer(mark, _as_read(doubtful.example, _figures(doubtful, mark)[0]))
        for mark in (",." if comma_first else ".,")
    )
    symbol = "point" if _symbol(doubtful) == "." else "comma"
    text = (
        f"In “{name}”, the {symbol} in {doubtful.example} could be a decimal mark "
        "or a thousands mark."
    )
    return Question(name, "decimal", text, tuple(answers))


def _is_likely(groups: list[Figures], doubtful: Figures, separator: str | None) -> bool:
    """Whether the decimal point can be taken without asking."""
    if separator == ",":  # whatever writes 950 for 950.000 does not write 1.350 for 1.35
        dotted = (group for group in groups if group.meaning.is_doubtful and _symbol(group) == ".")
        is_padded = any((group.digits[:, -1] == ord("0")).any() for group in dotted)
        return not (is_padded and _has_hundreds(groups))
    if separator == ";":
        return False
    if _symbol(doubtful) == ",":
        return bool(doubtful.meaning.currency) and doubtful.meaning.currency[-1] in "$£¥₹"
    # 980 beside 1.250 suggests thousands, and money seldom has three decimals.
    return all(group.meaning.is_doubtful and not group.meaning.currency for group in groups)


def _has_hundreds(groups: list[Figures]) -> bool:
    return any(_HUNDREDS.fullmatch(group.meaning.templates.get(".", "")) for group in groups)


def _as_read(text: str, value: float) -> str:
    read = wording.cell(float(value))
    if read == text and value % 1:  # "1.234 is 1.234" would tell nobody anything
        read = f"between {math.floor(value)} and {math.ceil(value)}"
    return f"{text} is {read}"
