"""How far a sheet reaches, found before it is loaded.

The workbook library sets aside memory for every cell up to the last, filled or not, and what a
sheet declares about its own size may be wrong.
"""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

from lr_core.reading import limits

_FAR_CELL = re.compile(rb""" r=["'](?:[A-Z]{2}|[A-Z]\d{7})""")
_FILLED_CELL = re.compile(rb""" r=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>(?!</)""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([\s/][^>]*)?>")
_ODS_REPEATS = re.compile(rb"""-repeated=["'](\d+)""")


def check_xlsx_sheet(archive: ZipFile, sheet: str) -> None:
    rows = columns = 0
    for part in xlsx_parts(archive, sheet):
        # Columns A to Z over a million rows are within the limit, so most sheets need no more.
        if not any(_FAR_CELL.search(piece) for piece in pieces(archive, part)):
            continue
        for piece in pieces(archive, part):
            cells = _FILLED_CELL.findall(piece)
            rows = max(rows, 0, *map(int, {row for _, row in cells}))
            columns = max(columns, 0, *map(column_number, {letters for letters, _ in cells}))
            limits.check_extent(rows, columns)


def check_ods_sheets(archive: ZipFile) -> None:
    """All the sheets of an OpenDocument file are loaded at once, so their cells add up."""
    current = last_row = last_column = earlier_cells = 0
    for sheet, rows, columns, _ in ods_cells(archive):
        if sheet != current:
            earlier_cells += last_row * last_column
            current, last_column = sheet, 0
        last_row, last_column = rows.stop, max(last_column, columns.stop)
        limits.check_extent(last_row, last_column, earlier_cells)


def ods_cells(archive: ZipFile) -> Iterator[tuple[int, range, range, bytes]]:
    """Each filled cell's sheet, the rows and columns it is repeated over, and its attributes."""
    sheet, rows, column = -1, range(0), 0
    for piece in pieces(archive, "content.xml"):
        for tag, attributes in _ODS_TAG.findall(piece):
            repeated = _ODS_REPEATS.search(attributes)
            times = int(repeated[1]) if repeated else 1
            if tag == b"table":
                sheet, rows = sheet + 1, range(0)
            elif tag == b"table-row":
                rows, column = range(rows.stop, rows.stop + times), 0
            else:
                column += times
                if b"value" in attributes:
                    yield sheet, rows, range(column - times, column), attributes


def xlsx_parts(archive: ZipFile, sheet: str) -> list[str]:
    """The file that holds a sheet; or, if the workbook does not say, all that might."""
    links = {
        value
        for element in ElementTree.fromstring(archive.read("xl/workbook.xml")).iter()
        for key, value in element.items()
        if element.get("name") == sheet and key.endswith("id")
    }
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = tuple(link.get("Target", "") for link in relations if link.get("Id") in links)
    parts = [name for name in archive.namelist() if name.endswith(".xml")]
    return [part for part in parts if f"/{part}".endswith(targets)] or parts


def pieces(archive: ZipFile, part: str) -> Iterator[bytes]:
    """A large file in pieces, with no tag cut in two."""
    rest = b""
    with archive.open(part) as stream:
        while block := stream.read(4 * limits.MEGABYTE):
            piece, bracket, tail = (rest + block).rpartition(b"<")
            rest = (bracket + tail)[:4096]
            yield piece
    yield rest


def column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters[:8])))
