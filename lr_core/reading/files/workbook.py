"""The sheets of an Excel or OpenDocument workbook, told by content and not by name."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol
from zipfile import ZipFile

from lr_core.errors import DataError
from lr_core.reading import limits
from lr_core.reading.files.encoding import WAY_OUT
from lr_core.reading.files.sheet import Sheet
from lr_core.wording import listing

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# A sheet with this many values is data, whatever comes after it.
_PLENTY = 1000


def is_workbook(data: bytes) -> bool:
    return data.startswith((*_ZIP, _OLD_OFFICE))


class _Book(Protocol):
    sheets: dict[str, bool]  # whether each is on show

    def load(self, name: str) -> Sheet: ...


def open_sheet(data: bytes, wanted: str | None) -> tuple[Sheet, tuple[str, ...]]:
    """The sheet asked for, or else the one with the data; and the names of those on show."""
    with _refusing_damage():
        book = _open_book(data)
        shown = [name for name, is_shown in book.sheets.items() if is_shown]
        if wanted is not None and wanted not in book.sheets:
            names = listing(f"“{name}”" for name in shown)
            raise DataError(f"This workbook has no sheet called “{wanted}”. It has {names}.")
        opened = _with_the_data(map(book.load, shown)) if wanted is None else book.load(wanted)
        return opened, tuple(dict.fromkeys([*shown, opened.name]))


def _with_the_data(sheets: Iterator[Sheet]) -> Sheet:
    """The first sheet, unless a later one holds over twice as much."""
    best, most = None, 0.0
    for sheet in sheets:
        if (weight := sheet.weight()) > 2 * most:
            best, most = sheet, weight
        if most >= _PLENTY:
            break
    if best is None:
        raise DataError("Every sheet of this workbook is empty. Open one that holds a table.")
    return best


def _open_book(data: bytes) -> _Book:
    # Imported late, so that a text file does not wait for the workbook libraries.
    from lr_core.reading.files import ods, xls, xlsx

    if data.startswith(_OLD_OFFICE):
        return xls.XlsBook(data)
    archive = ZipFile(io.BytesIO(data))
    names = archive.namelist()
    is_ods = "mimetype" in names and b"spreadsheet" in archive.open("mimetype").read(100)
    if "xl/workbook.bin" in names:
        raise DataError("This is a binary workbook (xlsb). Save it as xlsx or CSV, and open that.")
    if "xl/workbook.xml" not in names and not is_ods:
        is_document = "word/document.xml" in names or "mimetype" in names
        what = "a text document" if is_document else "a zip archive"
        raise DataError(f"This file is {what}, not a workbook. {WAY_OUT}")
    if is_ods and b"encryption-data" in archive.open("META-INF/manifest.xml").read(100_000):
        raise DataError(xls.HAS_PASSWORD)
    limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
    return ods.OdsBook(archive) if is_ods else xlsx.XlsxBook(data, archive)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (DataError, KeyboardInterrupt, SystemExit):
        raise
    # Damage surfaces as errors of zip, zlib and XML, and as Rust panics, which are no Exception.
    except BaseException as error:
        raise DataError(
            f"This file is a damaged workbook, or another kind of document. {WAY_OUT}"
        ) from error
