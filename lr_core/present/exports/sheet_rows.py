"""A table's rows as worksheet XML, made a column at a time.

xlsxwriter takes each cell through Python, which is ten times too slow for a million rows. So it
writes each sheet with only its headings, and this module inserts the rows.
"""

import io
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.present.exports.cell_formula import FIRST_DATE
from lr_core.present.exports.progress import Stage, in_parts

MOST_CHARACTERS = 32_767
CUT = "… [cut: too long for a cell]"
# Days from a spreadsheet's day zero to 1 January 1970.
EPOCH = 25_569
NEEDS_CARE = "[\x00-\x08\x0b-\x1f\ufffe\uffff]|_x[0-9A-Fa-f]{4}_"
END_OF_ROWS = b"</sheetData>"


@dataclass(frozen=True)
class Styles:
    """The workbook's numbers for its date formats."""

    date: int
    moment: int


def fitted_text(text: str) -> str:
    """Text that fits a cell, whose limit counts an emoji as two."""
    units = text.encode("utf-16-le", "replace")
    if len(units) <= 2 * MOST_CHARACTERS:
        return text
    return units[: 2 * (MOST_CHARACTERS - len(CUT))].decode("utf-16-le", "ignore") + CUT


def with_rows(book: bytes, tables: Mapping[int, pa.Table], styles: Styles, stage: Stage) -> bytes:
    """`book` with the rows of `tables` inserted. Their keys are sheet numbers, counted from 1."""
    waiting = {f"xl/worksheets/sheet{sheet}.xml": table for sheet, table in tables.items()}
    total, done, out = max(1, sum(map(len, tables.values()))), 0, io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(book)) as frames,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as whole,
    ):
        for name in frames.namelist():
            if (table := waiting.get(name)) is None:
                whole.writestr(name, frames.read(name))
                continue
            own = stage.within(done / total, (done + len(table)) / total)
            _write_sheet(whole, name, frames.read(name), table, styles, own)
            done += len(table)
    return out.getvalue()


def _write_sheet(
    book: zipfile.ZipFile, name: str, frame: bytes, table: pa.Table, styles: Styles, stage: Stage
) -> None:
    def rows(part: slice) -> pa.Buffer:
        return _rows(table[part], part.start + 2, styles)

    head, tail = frame.split(END_OF_ROWS)
    head = re.sub(rb'(<dimension ref="A1:[A-Z]+)1"', rb'\g<1>%d"' % (len(table) + 1), head)
    may_pass_2_gb = 50 * len(table) * table.num_columns + 5 * table.nbytes > 2**31
    with book.open(name, "w", force_zip64=may_pass_2_gb) as sheet:
        sheet.write(head)
        for part in in_parts(rows, len(table), table.num_columns, stage, "Writing the workbook"):
            sheet.write(part)
        sheet.write(END_OF_ROWS + tail)


def _rows(table: pa.Table, first: int, styles: Styles) -> pa.Buffer:
    numbers = pa.array(np.arange(first, first + len(table))).cast(pa.large_string())
    cells = [_cells(column.combine_chunks(), styles).fill_null("<c/>") for column in table.columns]
    rows = _joined('<row r="', numbers, '">', *cells, "</row>")
    return rows.buffers()[2][: pc.sum(pc.binary_length(rows)).as_py()]


def _cells(column: pa.Array, styles: Styles) -> pa.Array:
    """Null for a blank."""
    if pa.types.is_large_string(column.type):
        return _text_cells(column)
    if not pa.types.is_temporal(column.type):
        return _number_cells(column, "")
    ticks = column.cast(pa.timestamp("us"))
    days = pc.divide(ticks.cast(pa.int64()).cast(pa.float64(), safe=False), 86_400e6)
    style = styles.date if pa.types.is_date(column.type) else styles.moment
    cells = _number_cells(pc.add(days, EPOCH), f' s="{style}"')
    early = pc.less(ticks, FIRST_DATE.to_pydatetime())
    if not pc.any(early).as_py():
        return cells
    return pc.if_else(early, _text_cells(column.cast(pa.large_string())), cells)


def _number_cells(numbers: pa.Array, style: str) -> pa.Array:
    return _joined(f"<c{style}><v>", numbers.cast(pa.large_string()), "</v></c>")


def _text_cells(texts: pa.Array) -> pa.Array:
    long = pc.greater(pc.binary_length(texts), MOST_CHARACTERS)
    awkward = pc.or_(long, pc.match_substring_regex(texts, NEEDS_CARE)).fill_null(False)
    if pc.any(awkward).as_py():
        mended = [_escaped(fitted_text(text)) for text in texts.filter(awkward).to_pylist()]
        texts = pc.replace_with_mask(texts, awkward, pa.array(mended, pa.large_string()))
    for mark, entity in (("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")):
        texts = pc.replace_substring(texts, mark, entity)
    return _joined('<c t="inlineStr"><is><t xml:space="preserve">', texts, "</t></is></c>")


def _escaped(text: str) -> str:
    """A control character as _x0001_, and an underscore that only looks like one as _x005F_."""
    return re.sub(NEEDS_CARE, lambda found: f"_x{ord(found[0][0]):04X}_{found[0][1:]}", text)


def _joined(*parts: str | pa.Array) -> pa.Array:
    texts = [
        pa.scalar(part, pa.large_string()) if isinstance(part, str) else part
        for part in (*parts, "")
    ]
    return pc.binary_join_element_wise(*texts)
