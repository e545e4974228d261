"""The body of a text file, cut into cells by Arrow."""

from collections.abc import Callable
from itertools import islice, takewhile, zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from lr_core.errors import DataError
from lr_core.reading import limits
from lr_core.reading.cells import Cells, as_mask, reach, text_table
from lr_core.reading.files.encoding import WAY_OUT
from lr_core.reading.files.separator import split_lines
from lr_core.table.notes import Reason
from lr_core.table.phrases.files import FileReason

OVERLONG = Reason(FileReason.OVERLONG)
_FOOTER_BYTES = 16_384
_BLANKS = ["\u00a0", *(" " * length for length in range(9))]


def line_too_long() -> DataError:
    most = limits.MAX_LINE_BYTES // limits.MEGABYTE
    return DataError(
        f"A line of this file is longer than the limit of {most} MB: it has too many columns, "
        f"or a quotation mark that is never closed, or it is no table. {WAY_OUT}"
    )


def split_rows(
    text: pa.Buffer, delimiter: str, fields: int, has_quotes: bool
) -> tuple[pa.Table, dict[int, str]]:
    """The rows that have `fields` cells, and the text of the others by position."""
    names = [str(at) for at in range(fields)]
    ragged: dict[int, str] = {}
    footer = _footer(text, delimiter, fields)
    text = text[: len(text) - sum(map(len, footer))]

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    def read(handler: Callable | None, block_size: int) -> pa.Table:
        return pyarrow.csv.read_csv(
            pa.BufferReader(text),
            pyarrow.csv.ReadOptions(
                # Only a single thread knows the number of a row that it sets aside.
                use_threads=handler is None and len(text) > block_size,
                block_size=block_size,
                column_names=names,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=has_quotes,
                ignore_empty_lines=False,
                invalid_row_handler=handler,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=_BLANKS,
                strings_can_be_null=True,
                check_utf8=False,  # already checked by decoding
            ),
        )

    if not len(text):
        return text_table([pa.array([], pa.string())] * fields), ragged
    # Larger blocks for wider tables, or each column would come in thousands of chunks.
    block_size = min(max(limits.MEGABYTE, fields * 2**14), 64 * limits.MEGABYTE)
    try:
        table = read(None, block_size)
    except pa.ArrowInvalid:
        try:
            table = read(set_aside, max(block_size, limits.MAX_LINE_BYTES))
        except pa.ArrowInvalid as error:
            raise line_too_long() from error
    return table, ragged | dict(enumerate(map(bytes.decode, footer), len(table) + len(ragged)))


def _footer(text: pa.Buffer, delimiter: str, fields: int) -> list[bytes]:
    """The ragged lines at the end. With these set aside, most files can be split on all threads."""

    def is_ragged(line: bytes) -> bool:
        is_whole_row = line.count(b'"') % 2 == 0
        return is_whole_row and len(split_lines([line.decode()], delimiter)[0]) != fields

    lines = text[-_FOOTER_BYTES:].to_pybytes().splitlines(keepends=True)[1:]
    return list(takewhile(is_ragged, reversed(lines)))[::-1]


def rectangular(
    table: pa.Table, ragged: dict[int, str], rows: np.ndarray, width: int, delimiter: str
) -> Cells:
    """Makes rows `width` wide: pads short ones, and leaves out long ones, which may be shifted."""
    if not ragged and table.num_columns == width:
        return Cells(table, rows)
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
        split = split_lines(list(ragged.values()), delimiter)
        is_overlong[~is_regular] = [len(row) > width and reach(row) > width for row in split]
        columns = list(islice(zip_longest(*split), width))
        columns += [(None,) * len(split)] * (width - len(columns))
        texts = ([cell or None for cell in column] for column in columns)
        extra = text_table([pa.array(column, pa.string()) for column in texts])
        both = pa.concat_tables([table, extra])
        is_at_end = is_regular[: table.num_rows].all()
        table = both if is_at_end else both.take(np.argsort(np.argsort(~is_regular, kind="stable")))
    cells = Cells(table, rows)
    if not is_overlong.any():
        return cells
    return cells.leaving_out(dict.fromkeys(np.flatnonzero(is_overlong).tolist(), OVERLONG))
