"""Text as rows and cells."""

import csv
import io
import re
from collections import Counter
from functools import partial
from itertools import islice

import numpy as np
import pyarrow as pa

from lr_core.errors import DataError
from lr_core.reading import limits
from lr_core.reading.cells import Cells, Row
from lr_core.reading.files import quotes
from lr_core.reading.files.csv_rows import line_too_long, rectangular, split_rows
from lr_core.reading.files.fixed_width import with_tabs
from lr_core.reading.files.separator import SPACES, find_separator, split_lines
from lr_core.table.notes import Note

_FEWEST_LINES = 12
_HEAD_LINES = 1000
_HEAD_LETTERS = 500_000
# A prime, so that the bytes sampled do not fall in step with short lines.
_SAMPLE_STEP = 1009
# Stands in for the separator of a file with one column.
_NO_SEPARATOR = "\x1f"
_SEP_LINE = re.compile(rb'"?sep=([^\r\n"\0\x80-\xff])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)

# The default refuses a cell of 128 KB.
csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_BYTES))


class DelimitedText:
    def __init__(self, data: bytes, separator: str | None, decimal: str | None) -> None:
        self.notes: list[Note] = []
        # A spreadsheet obeys this line and does not show it, so it has no row number.
        if declared := _SEP_LINE.match(data):
            data, separator = data[declared.end() :], separator or declared[1].decode()
        self._data = b""
        self._lines: list[str] = []
        self._use(data.removesuffix(b"\x1a"))
        if all(map(str.isspace, self._lines)):
            raise DataError("This file is empty, or starts with nothing but blank lines.")
        self._use(quotes.unwrapped(self._data, self._lines))
        if separator is None:
            separator, self.notes = find_separator(self._lines, decimal)
        self.separator = separator
        self._delimiter = separator or _NO_SEPARATOR
        self._check_size(1)
        if separator == SPACES:
            limits.check_columns(len(self._lines[-1].split()))
            self._use(with_tabs(self._data, self._lines))
            self._delimiter = "\t"
        self._has_quotes = b'"' in self._data
        if self._has_quotes:
            self._use(quotes.unpadded(self._data, self._lines, self._delimiter))
            is_whole_file = len(self._lines) < _HEAD_LINES and len(self._data) < _HEAD_LETTERS
            quotes.refuse_early_open_quote(self._lines, self._delimiter, is_whole_file)

    def top(self, count: int) -> list[Row]:
        return split_lines(self._lines, self._delimiter, count)

    def body(self, start: int, width: int) -> Cells:
        reader = csv.reader(self._lines, delimiter=self._delimiter, skipinitialspace=True)
        list(islice(reader, start))
        skipped = reader.line_num
        lengths = Counter(len(row) for row in islice(reader, 20) if row)
        fields = max(lengths, key=lengths.__getitem__, default=width)
        self._check_size(max(fields, width))

        text = pa.py_buffer(self._data)[len("".join(self._lines[:skipped]).encode()) :]
        table, ragged = split_rows(text, self._delimiter, fields, self._has_quotes)
        rows = np.arange(start + 1, start + 1 + table.num_rows + len(ragged), dtype=np.int32)
        limits.check_rows(len(rows))
        cells = rectangular(table, ragged, rows, width, self._delimiter)
        if self._has_quotes and len(rows) < _count_lines(self._data) - skipped - 1:
            quotes.refuse_open_quote(cells, self._data, self._delimiter)
        return cells

    def _use(self, data: bytes) -> None:
        if data is not self._data:
            self._data, self._lines = data, _head(data)

    def _check_size(self, width: int) -> None:
        """Raises if the file exceeds a limit. Counts its lines only if a sample suggests it may."""
        limits.check_columns(width)
        sample = self._data[::_SAMPLE_STEP]
        most_rows = 3 * _SAMPLE_STEP * (1 + max(map(sample.count, b"\r\n")))
        if most_rows > limits.MAX_ROWS or most_rows * width > limits.MAX_CELLS:
            rows_a_line = len(self.top(_HEAD_LINES)) / len(self._lines)  # cells may span lines
            rows = int(_count_lines(self._data) * rows_a_line) - _HEAD_LINES
            limits.check_rows(rows)
            limits.check_columns(width, rows)


def _count_lines(data: bytes) -> int:
    letters = np.frombuffer(data, np.uint8)
    end = ord("\n") if b"\n" in data else ord("\r")
    starts = range(0, len(letters), limits.MEGABYTE)
    pieces = (letters[start : start + limits.MEGABYTE] for start in starts)
    return 1 + sum(int(np.count_nonzero(piece == end)) for piece in pieces)


def _head(data: bytes) -> list[str]:
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")
    lines = list(islice(iter(partial(text.readline, limits.MAX_LINE_BYTES), ""), _FEWEST_LINES))
    if (room := _HEAD_LETTERS - sum(map(len, lines))) > 0:
        rest = text.read(room) + text.readline(limits.MAX_LINE_BYTES)
        lines += islice(io.StringIO(rest, newline=""), _HEAD_LINES - len(lines))
    if any(len(line) >= limits.MAX_LINE_BYTES for line in lines[:_FEWEST_LINES] + lines[-1:]):
        raise line_too_long()
    return lines
