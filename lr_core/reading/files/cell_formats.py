"""The cells that a workbook shows as percentages. The workbook library gives 45% as 0.45."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

from lr_core.reading.files.workbook_xml import column_number, ods_cells, pieces, xlsx_parts

_BUILT_IN = {"9", "10"}
# A percent sign in quotes, or after a backslash, is only a letter.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')


def xlsx_percents(archive: ZipFile, sheet: str) -> Iterator[tuple[int, int]]:
    """Rows and columns, counted from 0."""
    styles = "|".join(map(str, _percent_styles(archive)))
    parts = xlsx_parts(archive, sheet) if styles else []
    if len(parts) != 1:
        return
    cell = re.compile(
        rf"""[<:]c(?=[^>]* s=["'](?:{styles})["'])[^>]*? r=["']([A-Z]+)(\d+)""".encode()
    )
    for piece in pieces(archive, parts[0]):
        for letters, row in cell.findall(piece):
            yield int(row) - 1, column_number(letters) - 1


def ods_percents(archive: ZipFile, sheet: int) -> Iterator[tuple[int, int]]:
    if not any(b"percentage" in piece for piece in pieces(archive, "content.xml")):
        return
    for its_sheet, rows, columns, attributes in ods_cells(archive):
        if its_sheet == sheet and b"percentage" in attributes:
            yield from ((row, column) for row in rows for column in columns)


def _percent_styles(archive: ZipFile) -> list[int]:
    if "xl/styles.xml" not in archive.namelist():
        return []
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    formats = _BUILT_IN | {
        custom.get("numFmtId")
        for custom in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in _LITERAL.sub("", custom.get("formatCode", ""))
    }
    used = styles.iterfind("{*}cellXfs/{*}xf")
    return [at for at, style in enumerate(used) if style.get("numFmtId") in formats]
