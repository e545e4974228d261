"""Quotation marks that would make cells run together."""

import csv
import re

import pyarrow.compute as pc

from lr_core.errors import DataError
from lr_core.reading.cells import Cells, as_mask, holds
from lr_core.reading.files.separator import split_lines

_SURELY_SWALLOWED_LINES = 500


def unwrapped(data: bytes, lines: list[str]) -> bytes:
    """Removes the quotes around whole lines, left by a spreadsheet that read each as one cell."""
    rows = [line for line in lines[:20] if line.strip()]
    if not all(re.fullmatch(r'"(?:[^"]|"")*"\s*', line) for line in rows):
        return data
    is_even = any(rows[0].count(mark) == rows[-1].count(mark) > 0 for mark in ",;")
    if not is_even or re.search(r"\d|, ", rows[0]) or not re.search(r"\d", rows[-1]):
        return data
    return re.sub(rb'(?m)^"|"(?=\r?$)|"(")', rb"\1", data)


def unpadded(data: bytes, lines: list[str], delimiter: str) -> bytes:
    """Removes spaces between a delimiter and a quote, which Arrow would otherwise read as text."""
    if f'{delimiter} "' not in "".join(lines):
        return data
    if not any(cell[:2] == ' "' for row in csv.reader(lines, delimiter=delimiter) for cell in row):
        return data
    mark = delimiter.encode()
    return re.sub(re.escape(mark) + b' +"', lambda _: mark + b'"', data)


def refuse_open_quote(cells: Cells, data: bytes, delimiter: str) -> None:
    """Raises if an unclosed quotation mark has merged the following rows into one cell."""
    separators = cells.table.num_columns - 1
    mark = re.escape(delimiter) if delimiter.isprintable() else f"\\x{ord(delimiter):02x}"
    cell = f"[^\\r\\n{mark}]*"
    swallowed = f"[\\r\\n](?:{cell}{mark}){{{min(separators, 100)}}}[^\\r\\n]*\\d[^\\r\\n]*\\r?"
    # With an even number of quotes, a cell may rightly hold a few lines, as an address does.
    pattern = swallowed if data.count(b'"') % 2 else f"(?:{swallowed}){{3}}"
    for column in cells.table.columns:
        if not (holds(column, b"\n") or holds(column, b"\r")):
            continue
        is_swallowing = as_mask(pc.match_substring_regex(column, pattern))
        if is_swallowing.any():
            raise _open_quote(cells.rows[is_swallowing.argmax()])


def refuse_early_open_quote(lines: list[str], delimiter: str, is_whole_file: bool) -> None:
    """Raises if a quote is left open in the first lines, before it misleads the search."""
    if "".join(lines).count('"') % 2 == 0:
        return
    rows = split_lines(lines, delimiter)
    if rows[-1] and len(rows[-1][-1].splitlines()) > (
        1 if is_whole_file else _SURELY_SWALLOWED_LINES
    ):
        raise _open_quote(len(rows))


def _open_quote(row: int) -> DataError:
    return DataError(
        f'Row {row:,} opens a quotation mark (") that is not closed, so the rows after it run '
        "together. Remove the mark or close it."
    )
