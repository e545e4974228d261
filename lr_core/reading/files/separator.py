"""Which character separates the cells: the one that leaves the most cells that are values."""

import csv
import re
from itertools import filterfalse, islice

from lr_core.reading.cells import Row
from lr_core.reading.columns.cell_kinds import VALUES, cell_kind, is_comment, row_kinds
from lr_core.reading.columns.cell_words import UNIT_CELL
from lr_core.table.notes import Note
from lr_core.table.phrases.files import FileNote

SPACES = " "
# In order of preference: a comma is the likeliest to be there for another reason.
_SEPARATORS = "\t;|,"
_ROWS_SCORED = 60
_ROWS_OF_QUICK_TEST = 20
_VALUES_RUN_TOGETHER = re.compile(r"[-+\d.,:/]*\d[\s;|]+[-+\d.,:/\s;|]*\d|.*[\t;].*\d")
_COMMA_DECIMAL = re.compile(r"[-+−]?(\d{1,18})(?:,(\d+))?")


def split_lines(lines: list[str], separator: str, count: int | None = None) -> list[Row]:
    rows = islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), count)
    return [list(map(str.strip, row)) for row in rows]


def find_separator(lines: list[str], decimal: str | None) -> tuple[str | None, list[Note]]:
    """The separator (None for a single column), and any notes about the choice."""
    if separator := _separator_of_clean_file(lines):
        return separator, []
    lines = list(filterfalse(str.isspace, lines))
    lines = [line for line in lines if not is_comment([line])] or lines
    shown = [line.strip().strip('"') for line in _sampled(lines)]
    text = "".join(lines)
    scores = {
        separator: _score(_sampled(split_lines(lines, separator)))
        for separator in _SEPARATORS
        if separator in text
    }
    words = [line.split() for line in shown]
    has_gutters = sum("  " in line for line in shown) * 3 >= len(shown)
    # Spaces also occur in prose, so they score less, and only on rows with enough values.
    scores[SPACES] = 0.75 * _score(words, least_share=0.1 if has_gutters else 0.25)
    best = max(scores, key=scores.__getitem__)
    # The share of lines that are one value as they stand, such as "12,5" or "1 234".
    unsplit = sum(cell_kind(line) in VALUES for line in shown) / len(shown)
    if best == "," and unsplit >= 0.5:
        return _comma_or_single_column(lines, decimal)
    if best == SPACES and has_gutters and scores[best]:
        return SPACES, []
    if best == SPACES and unsplit >= 0.5:
        return (SPACES if _are_separate_numbers(words) else None), []
    return (best if scores[best] > 0.75 * unsplit else None), []


def _separator_of_clean_file(lines: list[str]) -> str | None:
    """The fast path: the header's only separator, if it splits the first rows evenly. Else None."""
    present = [separator for separator in _SEPARATORS if separator in lines[0]]
    if len(present) != 1 or is_comment(lines[:1]):
        return None
    rows = split_lines(lines, present[0], _ROWS_OF_QUICK_TEST)
    widths = {len(row) for row in rows if row}
    if len(widths) > 1 or widths == {1} or any(re.match(r"[-+.]?\d", name) for name in rows[0]):
        return None
    return None if _is_name_and_unit(lines[0].strip()) else present[0]


def _sampled(rows: list) -> list:
    return rows[:: -(-len(rows) // _ROWS_SCORED)]


def _score(rows: list[Row], least_share: float = 0) -> float:
    return sum(_merit(row, least_share) for row in rows) / max(len(rows), 1)


def _merit(row: Row, least_share: float) -> float:
    """The share of the row's cells that are values, plus 0.1 if it splits at all."""
    if len(row) < 2:
        return 0
    kinds = row_kinds(row)
    values = sum(kind in VALUES for kind in kinds)
    texts = [cell[:80] for cell, kind in zip(row, kinds, strict=False) if kind == "text"]
    broken = sum(bool(_VALUES_RUN_TOGETHER.fullmatch(cell)) for cell in texts)
    share = max(values - broken, 0) / max(values + len(texts), 1)
    if least_share:
        return share if share >= least_share else 0
    return share + 0.1 / (1 + broken)


def _are_separate_numbers(words: list[list[str]]) -> bool:
    """Whether "12 345" is two numbers: every line has as many, and none is like "12 045"."""
    if {len(line) for line in words} != {len(words[-1])} or len(words[-1]) < 2:
        return False
    are_numbers = all(cell_kind(word) == "number" for word in words[-1])
    return are_numbers and not any(line[1].startswith("0") for line in words)


def _comma_or_single_column(lines: list[str], decimal: str | None) -> tuple[str | None, list[Note]]:
    """Decides whether commas separate columns or are part of the numbers in one column."""
    texts = [line.strip() for line in lines]
    first = next((at for at, text in enumerate(texts) if re.match(r"\W{0,2}\d", text)), 0)
    header, body = texts[first - 1] if first else "", texts[first:]
    with_comma = [text for text in body if "," in text]
    if ("," in header and not _is_name_and_unit(header)) or any(map(_is_two_values, with_comma)):
        return ",", []
    pairs = [found for text in with_comma if (found := _COMMA_DECIMAL.fullmatch(text))]
    has_whole_numbers = any(_COMMA_DECIMAL.fullmatch(text) for text in body if "," not in text)
    has_zeros = any(re.match(r"0\d", pair[2]) for pair in pairs)
    is_under_one_name = bool(header) and (len(header.split()) < 4 or "," in header)
    if not pairs or has_whole_numbers or has_zeros or is_under_one_name:
        return None, []
    if decimal:
        return ("," if decimal == "." else None), []
    # Repeated measurements share their whole parts, which a column of x values seldom does.
    wholes = [int(pair[1]) for pair in pairs]
    is_close = max(wholes) - min(wholes) <= max(2, min(wholes) / 100)
    example = pairs[0][0]
    if is_close and len(set(wholes)) <= 0.75 * len(wholes):
        return None, [Note(FileNote.ONE_NUMBER, examples=(example,))]
    return ",", [Note(FileNote.TWO_NUMBERS, examples=(example,))]


def _is_two_values(text: str) -> bool:
    return cell_kind(text) == "text" and set(row_kinds(text.split(","))) <= VALUES


def _is_name_and_unit(header: str) -> bool:
    """Whether a header is one name with its unit after a comma, as in "Weight, kg"."""
    name, _, unit = header.partition(", ")
    return len(name) > 1 and "," not in name and bool(UNIT_CELL.fullmatch(unit[:80]))
