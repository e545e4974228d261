"""Opens a sheet of an Excel or OpenDocument workbook. The format is detected from the bytes."""

import io
from collections.abc import Callable
from zipfile import ZipFile

from lr_core.errors import DataError
from lr_core.reading import limits
from lr_core.reading.files import ods, xls, xlsx
from lr_core.reading.files.encoding import WAY_OUT
from lr_core.reading.files.sheet import Sheet
from lr_core.table.table import Layout
from lr_core.wording import listing

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# The search for the data stops at the first sheet with this many values.
_PLENTY = 1000
# For each kind of workbook that Bestfit exports: its data sheet, and the sheets that identify it.
_OWN_DATA_SHEETS = {
    "Data": {"Summary", "Coefficients", "Calculator", "Chart data"},
    "History": {"Summary", "Forecast", "Chart data"},
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((*_ZIP, _OLD_OFFICE))


def open_sheet(data: bytes, wanted: str | None) -> tuple[Sheet, Layout]:
    """The sheet asked for, or else the one with the data, and a Layout that names the sheets."""
    try:
        book = _open_book(data)
        shown = [name for name, is_shown in book.sheets.items() if is_shown]
        if wanted is not None and wanted not in book.sheets:
            names = listing(f"“{name}”" for name in shown)
            raise DataError(f"This workbook has no sheet called “{wanted}”. It has {names}.")
        name, sheet = _with_the_data(_candidates(shown) if wanted is None else [wanted], book.load)
        return sheet, Layout(name, tuple(dict.fromkeys([*shown, name])))
    except (DataError, KeyboardInterrupt, SystemExit):
        raise
    # Damage surfaces as errors of zip, zlib and XML, and as Rust panics, which are no Exception.
    except BaseException as error:
        raise DataError(
            f"This file is a damaged workbook, or another kind of document. {WAY_OUT}"
        ) from error


def _candidates(names: list[str]) -> list[str]:
    """The sheets to search. In Bestfit's exports only the data sheet, as results can be larger."""
    own = [data for data, others in _OWN_DATA_SHEETS.items() if {data, *others} <= set(names)]
    return own or names


def _with_the_data(names: list[str], load: Callable[[str], Sheet]) -> tuple[str, Sheet]:
    """The first sheet, unless a later one holds over twice as much."""
    best, most = None, 0.0
    for name in names:
        if (weight := (sheet := load(name)).weight()) > 2 * most:
            best, most = (name, sheet), weight
        if most >= _PLENTY:
            break
    if best is None:
        what = "Every sheet of this workbook" if len(names) != 1 else f"The sheet “{names[0]}”"
        raise DataError(f"{what} is empty. Open one that holds a table.")
    return best


def _open_book(data: bytes) -> xls.XlsBook | xlsx.XlsxBook | ods.OdsBook:
    """Opens a workbook of any format. Its `sheets` maps each name to whether it is visible."""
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
