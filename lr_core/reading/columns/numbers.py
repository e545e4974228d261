"""A column of cells as numbers."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core import wording
from lr_core.reading.cells import converted, holds, translated
from lr_core.reading.columns.cell_patterns import Group, Shapes
from lr_core.reading.columns.column import ENOUGH, Column, Unread, brief, unread_cells
from lr_core.reading.columns.number_formats import NumberShape, number_shape
from lr_core.reading.columns.suffixes import Suffixes, read_suffixes
from lr_core.reading.columns.text import read_texts
from lr_core.table.phrases.numbers import NumberAnswer, NumberNote, NumberQuestion, NumberReason
from lr_core.table.table import Question, Reply

Figures = Group[NumberShape]

MARK_REMARKS = {",": NumberNote.DECIMAL_COMMA, ".": NumberNote.DECIMAL_POINT}
_OTHER_UNITS = (NumberReason.OTHER_UNIT, NumberReason.OTHER_CURRENCY)
_WORDS = (NumberReason.TEXT, NumberReason.LIMIT, *_OTHER_UNITS)
_LABELS_BELOW = 10_000
_COMMA_TO_POINT = bytes.maketrans(b",", b".")
_NOT_PLAIN = re.compile(r"[^-+0-9.,eE ]")
_COULD_BE_THOUSANDS = re.compile(r" *[-+]?[1-9][0-9]{0,2}[.,][0-9]{3} *")
# Three-digit whole numbers in a column suggest that its points mark thousands.
_HUNDREDS = re.compile(r" *[-+]?[0-9]{3} *")


def plain_numbers(
    cells: pa.ChunkedArray, shown: list[str], mark: str | None, presume_point: bool
) -> Column | None:
    """The fast path for bare numbers. None if any cell needs the full parser.

    With `presume_point`, 1.234 is read as a decimal without proof, and `is_likely` is set.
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
    remarks: dict[str, str] = {}
    if proof and used == ",":
        remarks[MARK_REMARKS[used]] = _as_read(proof.strip(), float(proof.replace(",", ".")))
    proves = {"decimal": used} if proof else {}
    decimal = used if used in joined else None
    return Column("number", values, (), "", remarks, proves, is_likely=is_presumed, decimal=decimal)


def read_numbers(
    shapes: Shapes, name: str, mark: str | None, separator: str | None, forced: bool
) -> Column | None:
    """Reads numbers with currencies, units, flags or thousands marks.

    Returns text with a doubt if the cells could be labels, and None if too few are numbers.
    """
    groups = list(shapes.groups(number_shape))
    limits = sum(len(group) for group in groups if group.meaning.is_limit)
    dashes = [group for group in groups if group.meaning.is_dash]
    groups = [group for group in groups if not (group.meaning.is_limit or group.meaning.is_dash)]
    proven = _proven_mark(groups)
    doubtful = next((group for group in groups if group.meaning.is_doubtful), None)
    question = _question(name, doubtful, separator) if doubtful and not (mark or proven) else None
    mark = mark or proven or (question.answers[0].value if question else ".")

    column, is_proven, misfits = _convert(shapes, groups, name, mark)
    remarks = dict(column.remarks)
    if question and mark == "." and not remarks and _has_hundreds(groups):
        remarks[MARK_REMARKS[mark]] = question.answers[0].description
    is_accounting = any(group.meaning.is_bracketed for group in groups)
    for group in dashes:
        if group.meaning.templates or is_accounting:
            column.values[group.positions] = 0
            remarks[NumberNote.DASH] = ""
    unexplained = shapes.filled() & column.gaps()
    for unread in column.unread:
        unexplained[unread.positions] = False
    unreads = column.unread + unread_cells(shapes.cells, np.flatnonzero(unexplained))
    words = [
        reason.cell for unread in unreads for reason in unread.reasons if reason.kind in _WORDS
    ]
    if words:
        remarks[NumberNote.WORDS] = words[0]
    column = replace(
        column,
        unread=unreads,
        remarks=remarks,
        proves={"decimal": proven} if proven else {},
        question=question,
        is_likely=bool(question and doubtful and _is_likely(groups, doubtful, separator)),
        decimal=mark if proven or doubtful else None,
    )
    if forced:
        return column
    figures = column.values[~column.gaps()]
    if not len(figures) or len(figures) + limits < ENOUGH / 2 * shapes.stated:
        return None
    are_enough = len(figures) + limits >= ENOUGH * shapes.stated
    words = [word for word in words if word != name]
    are_labels = not proven and _are_labels(figures, words, shapes.stated)
    if is_proven and are_enough and misfits * 100 <= shapes.stated and not are_labels:
        return column
    if (words and not is_proven) or (len(words) > 2 and not are_enough):
        return None  # codes such as 7A and 7B, or mostly words, stay text
    return replace(
        read_texts(shapes.cells, as_typed=True), doubt=_doubt(name, column, groups, words)
    )


def _are_labels(figures: np.ndarray, words: list[str], stated: int) -> bool:
    """Whether a mix of whole numbers and words is a set of categories, such as 1, 2, 3+."""
    others = stated - len(figures)
    if not words or figures.min() >= _LABELS_BELOW:
        return False
    repeat = others > 1 and len(np.unique(figures[:1000])) <= min(len(figures) / 2, 30)
    if any(re.match(r"[<>≤≥= ]*\d", word) for word in words):
        return repeat or others * 20 > stated
    return repeat and others * 10 > stated


def _doubt(name: str, column: Column, groups: list[Figures], words: list[str]) -> Question:
    shown = max(groups, key=lambda group: len(group.meaning.suffix), default=None)
    cell, reading = "".join(words[:1]), NumberAnswer.NO_VALUE.format(cell="".join(words[:1]))
    if shown and not words:
        cell = brief(shown.example)
        reading = f"{_as_read(cell, column.values[shown.positions[0]])} {column.unit}".strip()
    answers = (
        Reply("number", NumberAnswer.NUMBERS.format(reading=reading)),
        Reply("text", NumberAnswer.LABELS.value),
    )
    return Question(name, "types", NumberQuestion.TYPE.format(column=name, cell=cell), answers)


def _convert(
    shapes: Shapes, groups: list[Figures], name: str, mark: str
) -> tuple[Column, bool, int]:
    """The column, whether its suffixes prove this reading, and how many cells have other units."""
    values = np.full(len(shapes.cells), np.nan)
    places: dict[NumberShape, list[np.ndarray]] = defaultdict(list)
    for group in groups:
        if mark in group.meaning.templates:
            values[group.positions] = _figures(group, mark)
            places[group.meaning].append(group.positions)
    suffixes = read_suffixes({at: values[np.concatenate(its)] for at, its in places.items()}, name)
    unread: tuple[Unread, ...] = ()
    remarks: dict[str, str] = {}
    misfits, unit = 0, suffixes.unit
    for group in groups:
        shape = group.meaning
        if cause := suffixes.objection(shape) if shape in places else NumberReason.OTHER_MARK:
            values[group.positions] = np.nan
            unread += unread_cells(shapes.cells, group.positions, cause)
            misfits += len(group) * (cause in _OTHER_UNITS)
            continue
        if (scale := suffixes.scale(shape)) != 1:
            values[group.positions] = _figures(group, mark, scale)
        if shape.suffix.endswith("9"):  # a shape writes digits as 9, so restore m2 or m3
            unit = unit.replace("9", re.findall(r"m(\d)", group.example)[-1])
        for kind in _notes(group, mark, suffixes):
            remarks.setdefault(kind, _as_read(group.example, values[group.positions[0]]))
    too_large = np.flatnonzero(np.isinf(values))
    values[too_large] = np.nan
    unread += unread_cells(shapes.cells, too_large, NumberReason.TOO_LARGE)
    # If every cell is in brackets, they may be labels rather than negative numbers.
    is_proven = suffixes.is_proven and bool(unit or not all(at.is_bracketed for at in places))
    return Column("number", values, unread, unit, remarks), is_proven, misfits


def _notes(group: Figures, mark: str, suffixes: Suffixes) -> Iterator[NumberNote]:
    shape = group.meaning
    if mark == "," and ("," in group.example or shape.is_doubtful):
        yield NumberNote.DECIMAL_COMMA
    elif shape.is_grouped or "," in group.example:
        yield NumberNote.THOUSANDS
    is_dropped = shape.suffix.isalpha() and suffixes.note in (NumberNote.UNIT, NumberNote.FLAGS)
    if is_dropped or suffixes.scale(shape) != 1:
        yield suffixes.note
    if shape.is_bracketed:
        yield NumberNote.BRACKETS
    if shape.is_flagged:
        yield NumberNote.FLAGS


def _figures(group: Figures, mark: str, scale: float = 1) -> np.ndarray:
    """Writes each cell's digits into the shape's template, so that Arrow rounds them properly."""
    text = group.meaning.templates[mark]
    slots = [at for at, letter in enumerate(text) if letter == "9"]
    if (power := math.log10(abs(scale))) and power.is_integer() and "e" not in text:
        text, scale = f"{text}e{power:.0f}", 1
    letters = np.tile(np.frombuffer(text.encode(), np.uint8), (len(group), 1))
    letters[:, slots] = group.digits[:, : len(slots)]
    starts = np.arange(0, letters.size + 1, len(text), dtype=np.int32)
    written = pa.StringArray.from_buffers(len(group), pa.py_buffer(starts), pa.py_buffer(letters))
    with np.errstate(over="ignore"):
        return written.cast(pa.float64()).to_numpy() * scale


def _proven_mark(groups: list[Figures]) -> str | None:
    votes: Counter[str] = Counter()
    for group in groups:
        if len(group.meaning.templates) == 1:
            votes[next(iter(group.meaning.templates))] += len(group)
        elif group.meaning.is_doubtful:  # no group of thousands starts with 0
            votes[group.meaning.symbol] += int(np.count_nonzero(group.digits[:, 0] == ord("0")))
    mark = max(".,", key=votes.__getitem__)
    return mark if votes[mark] else None


def _question(name: str, doubtful: Figures, separator: str | None) -> Question:
    comma_first = separator == ";" and doubtful.meaning.symbol == ","
    answers = (
        Reply(mark, _as_read(doubtful.example, _figures(doubtful, mark)[0]))
        for mark in (",." if comma_first else ".,")
    )
    symbol = "point" if doubtful.meaning.symbol == "." else "comma"
    text = NumberQuestion.MARK.format(column=name, symbol=symbol, cell=doubtful.example)
    return Question(name, "decimal", text, tuple(answers))


def _is_likely(groups: list[Figures], doubtful: Figures, separator: str | None) -> bool:
    """Whether the decimal point can be taken without asking."""
    if separator == ",":  # a final zero, as in 1.350, suggests a thousands mark
        dotted = (
            group for group in groups if group.meaning.is_doubtful and group.meaning.symbol == "."
        )
        is_padded = any((group.digits[:, -1] == ord("0")).any() for group in dotted)
        return not (is_padded and _has_hundreds(groups))
    if separator == ";":
        return False
    if doubtful.meaning.symbol == ",":
        return bool(doubtful.meaning.currency) and doubtful.meaning.currency[-1] in "$£¥₹"
    # Ask if some cells have no mark (they may be below a thousand) or have a currency (money seldom
    # has three decimals).
    return all(group.meaning.is_doubtful and not group.meaning.currency for group in groups)


def _has_hundreds(groups: list[Figures]) -> bool:
    return any(_HUNDREDS.fullmatch(group.meaning.templates.get(".", "")) for group in groups)


def _as_read(text: str, value: float) -> str:
    read = wording.cell(float(value))
    if read == text and value % 1:  # "1.234 is 1.234" would tell nobody anything
        read = NumberAnswer.BETWEEN.format(low=math.floor(value), high=math.ceil(value))
    return NumberAnswer.READS_AS.format(cell=text, value=read)
