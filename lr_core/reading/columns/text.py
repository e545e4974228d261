"""A column of cells as text."""

import re
import unicodedata
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.cells import as_mask, offsets, raw_bytes
from lr_core.reading.columns.cell_words import MISSING_TEXT
from lr_core.reading.columns.column import Column, unread_cells
from lr_core.table.phrases.numbers import NumberAnswer, NumberNote, NumberReason

_PADDING = " \t\r\n\0\u00a0\u3000\u200b\ufeff"
_MOST_LEVELS = 2000
# Lead bytes of combining accents and of Korean and Japanese letters stored in parts.
_PARTS_OF_LETTERS = re.compile(rb"[\xcc\xcd]|\xe1[\x84-\x87]|\xe3\x82[\x99\x9a]")
_NO_TEXT = pa.scalar(None, pa.string())


def read_texts(cells: pa.ChunkedArray, as_typed: bool = False) -> Column:
    """Trimmed text. Unless it is wanted `as_typed`, the spellings of a category become one."""
    start = cells[:_MOST_LEVELS]
    could_be_categories = len(cells) <= _MOST_LEVELS or len(pc.unique(start)) * 2 < len(start)
    levels = pc.unique(cells).drop_null() if could_be_categories else None
    if levels is None or len(levels) > _MOST_LEVELS:
        return Column("text", _tidied(cells))
    if not _tidied(pa.chunked_array([levels])).equals(pa.chunked_array([levels])):
        cells = _tidied(cells)
        levels = pc.unique(cells).drop_null()
    names = levels.to_pylist()
    if as_typed:
        return Column("text", cells, levels=names)
    remarks: dict[str, str] = {}
    if usual := _usual_spellings(cells, names):
        odd, spelling = next(iter(usual.items()))
        remarks[NumberNote.SPELLINGS] = NumberAnswer.READS_AS.format(
            cell=f"“{odd}”", value=f"“{spelling}”"
        )
        renamed = pa.array([usual.get(name, name) for name in names], pa.string())
        cells = pc.take(renamed, pc.index_in(cells, levels))
    if set(MISSING_TEXT).isdisjoint(names):
        return Column("text", cells, remarks=remarks, levels=names)
    is_mark = pc.is_in(cells, pa.array(MISSING_TEXT))
    unread = unread_cells(cells, np.flatnonzero(as_mask(is_mark)), NumberReason.MARKED_MISSING)
    values = pc.if_else(is_mark, _NO_TEXT, cells)
    return Column("text", values, unread, remarks=remarks, levels=names)


def _tidied(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pa.chunked_array([_composed(_trimmed(chunk)) for chunk in cells.chunks], pa.string())


def _trimmed(chunk: pa.Array) -> pa.Array:
    bounds = offsets(chunk)
    letters = np.frombuffer(chunk.buffers()[2] or b" ", np.int8)
    # As signed bytes, spaces and whatever is not ASCII are all 32 or less.
    ends = (letters.take(at, mode="clip") for at in (bounds[:-1], bounds[1:] - 1))
    if all(end.min(initial=33) > 32 for end in ends):
        return chunk
    chunk = pc.utf8_trim(chunk, _PADDING)
    return pc.if_else(pc.equal(chunk, ""), _NO_TEXT, chunk)


def _composed(chunk: pa.Array) -> pa.Array:
    text = raw_bytes(chunk)
    if text.isascii() or not _PARTS_OF_LETTERS.search(text):
        return chunk
    cells = [cell and unicodedata.normalize("NFC", cell) for cell in chunk.to_pylist()]
    return pa.array(cells, pa.string())


def _usual_spellings(cells: pa.ChunkedArray, names: list[str]) -> dict[str, str]:
    """Maps spellings that differ only in case or a final dot to the commonest of them."""
    keys = [unicodedata.normalize("NFKC", name).casefold().rstrip(".") for name in names]
    if len(set(keys)) == len(keys):
        return {}
    spellings = defaultdict(list)
    for key, name in zip(keys, names, strict=True):
        spellings[key].append(name)
    counts = {pair["values"]: pair["counts"] for pair in pc.value_counts(cells).to_pylist()}
    usual: dict[str, str] = {}
    for key, alike in spellings.items():
        if len(alike) > 1 and _is_a_word(key):
            best = max(alike, key=lambda name: (counts[name], name.istitle(), -len(name)))
            usual |= {name: best for name in alike if name != best}
    return usual


def _is_a_word(key: str) -> bool:
    """Whether case can be ignored: not in symbols (Co, CO), genotypes (AaBb) or identifiers."""
    is_symbol = len(key) < 3 and key != "no"
    return not (is_symbol or re.fullmatch(r"(?:(.)\1)+|\S*\d\S*|\d.*", key) or key in MISSING_TEXT)
