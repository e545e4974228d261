"""Text split into rows and cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from lr_core.errors import DataError
from lr_core.reading import limits
from lr_core.reading.aligned import with_tabs
from lr_core.reading.cells import Cells, Row, as_mask, holds, reach, text_table
from lr_core.reading.separator import SPACES, find_separator, split_lines
from lr_core.reading.source import WAY_OUT, undecodable

HEAD_LINES = 1000
_HEAD_LETTERS = 500_000
_BLANKS = ["\u00a0", *(" " * length for length in range(9))]
# Stands in for the separator of a file with one column.
_NO_SEPARATOR = "\x1f"
_SEP_LINE = re.compile(rb'"?sep=([^\r\n"\0\x80-\xff])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
OVERLONG = "has more cells than the table has columns"

# The default refuses a cell of 128 KB.
csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_BYTES))


class DelimitedText:
    def __init__(self, data: bytes, separator: str | None, decimal: str | None) -> None:
        self.notes: list[str] = []
        # A spreadsheet obeys this line and does not show it, so it has no row number.
        if declared := _SEP_LINE.match(data):
            data, separator = data[declared.end() :], separator or declared[1].decode()
        data = data.removesuffix(b"\x1a")
        self._line_count = _count_lines(data)
        lines = _head(data)
        if not "".join(lines).strip():
            raise DataError("This file is empty, or starts with nothing but blank lines.")
        if _are_wrapped(lines):
            data = re.sub(rb'(?m)^"|"(?=\r?$)|"(")', rb"\1", data)
            lines = _head(data)
        if separator is None:
            separator, self.notes = find_separator(lines, decimal)
        self.separator = separator
        self._delimiter = separator or _NO_SEPARATOR
        if self._line_count > limits.MAX_ROWS:  # a cell may hold several lines
            rows_a_line = len(split_lines(lines, self._delimiter)) / len(lines)
            limits.check_rows(int(self._line_count * rows_a_line) - HEAD_LINES)
        if separator == SPACES:
            limits.check_columns(len(lines[-1].split()))
            data, self._delimiter = with_tabs(data, lines), "\t"
            lines = _head(data)
        elif _has_padded_quotes(lines, self._delimiter):
            mark = self._delimiter.encode()
            data = re.sub(re.escape(mark) + b' +"', lambda _: mark + b'"', data)
            lines = _head(data)
        _refuse_early_open_quote(lines, self._delimiter, len(lines) + 1 >= self._line_count)
        self._data, self._lines = data, lines

    def top(self, count: int) -> list[Row]:
        return split_lines(self._lines, self._delimiter, count)

    def body(self, start: int, width: int) -> Cells:
        reader = csv.reader(self._lines, delimiter=self._delimiter, skipinitialspace=True)
        for _ in range(start):
            next(reader, None)
        skipped = reader.line_num
        offset = len("".join(self._lines[:skipped]).encode())
        lengths = Counter(len(row) for _, row in zip(range(20), reader, strict=False) if row)
        fields = max(lengths, key=lengths.__getitem__, default=width)
        limits.check_columns(max(fields, width), self._line_count)

        table, ragged = _parse(self._data, offset, self._delimiter, fields)
        rows = np.arange(start + 1, start + 1 + table.num_rows + len(ragged))
        limits.check_rows(len(rows))
        cells = _rectangular(table, ragged, rows, width, self._delimiter)
        if len(rows) < self._line_count - skipped - 1:
            _refuse_open_quote(cells, self._data, self._delimiter)
        return cells


def _count_lines(data: bytes) -> int:
    letters = np.frombuffer(data, np.uint8)
    end = ord("\n") if b"\n" in data else ord("\r")
    pieces = range(0, len(letters), limits.MEGABYTE)
    return 1 + sum(
        int(np.count_nonzero(letters[at : at + limits.MEGABYTE] == end)) for at in pieces
    )


def _head(data: bytes) -> list[str]:
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")
    lines: list[str] = []
    letters = 0
    try:
        while len(lines) < HEAD_LINES and (letters < _HEAD_LETTERS or len(lines) < 12):
            line = text.readline(limits.MAX_LINE_BYTES)
            if not line:
                break
            if len(line) == limits.MAX_LINE_BYTES:
                raise _line_too_long()
            lines.append(line)
            letters += len(line)
    except UnicodeError as error:
        raise undecodable("utf-8") from error
    return lines


def _line_too_long() -> DataError:
    most = limits.MAX_LINE_BYTES // limits.MEGABYTE
    return DataError(
        f"A line of this file is longer than the limit of {most} MB: it has too many columns, "
        f"or a quotation mark that is never closed, or it is no table. {WAY_OUT}"
    )


def _are_wrapped(lines: list[str]) -> bool:
    """Whether a spreadsheet took each line of a CSV file for one cell, and saved it so."""
    rows = [line for line in lines[:20] if line.strip()]
    if not all(re.fullmatch(r'"(?:[^"]|"")*"\s*', line) for line in rows):
        return False
    is_even = any(rows[0].count(mark) == rows[-1].count(mark) > 0 for mark in ",;")
    return is_even and not re.search(r"\d|, ", rows[0]) and bool(re.search(r"\d", rows[-1]))


def _has_padded_quotes(lines: list[str], delimiter: str) -> bool:
    """Arrow takes a quote for text if a space comes before it."""
    if f'{delimiter} "' not in "".join(lines):
        return False
    return any(
        cell.startswith(' "') for row in csv.reader(lines, delimiter=delimiter) for cell in row
    )


def _parse(
    data: bytes, offset: int, delimiter: str, fields: int
) -> tuple[pa.Table, dict[int, str]]:
    """The rows that have `fields` cells, and the text of the others by position."""
    names = [str(at) for at in range(fields)]
    ragged: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    def read(handler: Callable | None, block_size: int) -> pa.Table:
        return pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(data)[offset:]),
            pyarrow.csv.ReadOptions(
                # Only a single thread knows the number of a row that it sets aside.
                use_threads=handler is None and len(data) > block_size,
                block_size=block_size,
                column_names=names,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=b'"' in data,
                ignore_empty_lines=False,
                invalid_row_handler=handler,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=_BLANKS,
                strings_can_be_null=True,
            ),
        )

    if offset >= len(data):
        return text_table([pa.array([], pa.string())] * fields), ragged
    # Larger blocks for wider tables, or each column would come in thousands of crumbs.
    block_size = min(max(limits.MEGABYTE, fields * 2**15), 64 * limits.MEGABYTE)
    try:
        return read(None, block_size), ragged
    except pa.ArrowInvalid as error:
        if "UTF8" in str(error)[:100]:
            raise undecodable("utf-8") from error
    try:
        return read(set_aside, max(block_size, limits.MAX_LINE_BYTES)), ragged
    except pa.ArrowInvalid as error:
        raise (_line_too_long() if "straddl" in str(error) else undecodable("utf-8")) from error


def _rectangular(
    table: pa.Table, ragged: dict[int, str], rows: np.ndarray, width: int, delimiter: str
) -> Cells:
    """Short rows are filled with blanks. Long ones are left out: their cells may have slipped."""
    is_regular = np.ones(len(rows), dtype=bool)
    is_regular[list(ragged)] = False
    is_overlong = np.zeros(len(rows), dtype=bool)
    for surplus in table.columns[width:]:
        if surplus.null_count < len(surplus):
            is_overlong[is_regular] |= as_mask(pc.not_equal(pc.utf8_trim_whitespace(surplus), ""))
    blanks = [pa.nulls(table.num_rows, pa.string()) for _ in range(width - table.num_columns)]
    if table.num_columns != width:
        table = text_table(table.columns[:width] + blanks)
    if ragged:
        split = [split_lines([text], delimiter)[0] for text in ragged.values()]
        is_overlong[~is_regular] = [reach(row) > width for row in split]
        padded = (row[:width] + [""] * (width - len(row)) for row in split)
        columns = ([cell or None for cell in column] for column in zip(*padded, strict=True))
        extra = text_table([pa.array(column, pa.string()) for column in columns])
        both = pa.concat_tables([table, extra])
        is_at_end = is_regular[: table.num_rows].all()
        order = np.argsort(np.argsort(~is_regular, kind="stable"))
        table = both if is_at_end else both.take(order)
    cells = Cells(table, rows)
    if not is_overlong.any():
        return cells
    return cells.leaving_out(dict.fromkeys(np.flatnonzero(is_overlong).tolist(), OVERLONG))


def _refuse_open_quote(cells: Cells, data: bytes, delimiter: str) -> None:
    """A stray quotation mark swallows the rows after it into one cell."""
    separators = cells.table.num_columns - 1
    mark = re.escape(delimiter) if delimiter.isprintable() else f"\\x{ord(delimiter):02x}"
    cell = f"[^\\r\\n{mark}]*"
    swallowed = f"[\\r\\n](?:{cell}{mark}){{{min(separators, 100)}}}[^\\r\\n]*\\d[^\\r\\n]*\\r?"
    # With an even number of quotes, it takes several row-like lines to tell from an address.
    pattern = swallowed if data.count(b'"') % 2 else f"(?:{swallowed}){{3}}"
    for column in cells.table.columns:
        if not (holds(column, b"\n") or holds(column, b"\r")):
            continue
        is_swallowing = as_mask(pc.match_substring_regex(column, pattern))
        if is_swallowing.any():
            raise _open_quote(cells.rows[is_swallowing.argmax()])


def _refuse_early_open_quote(lines: list[str], delimiter: str, is_whole_file: bool) -> None:
    """Among the first rows, a stray mark would also mislead the search for the table."""
    if "".join(lines).count('"') % 2 == 0:
        return
    rows = split_lines(lines, delimiter)
    if rows[-1] and len(rows[-1][-1].splitlines()) > (1 if is_whole_file else HEAD_LINES / 2):
        raise _open_quote(len(rows))


def _open_quote(row: int) -> DataError:
    return DataError(
        f'Row {row:,} opens a quotation mark (") that is not closed, so the rows after it run '
        "together. Remove the mark or close it."
    )
