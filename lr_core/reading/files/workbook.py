"""The sheets of an Excel or OpenDocument workbook, told by content and not by name."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.errors import DataError
from lr_core.reading import limits
from lr_core.reading.cells import Cells, Row, text_table
from lr_core.reading.columns.cell_kinds import VALUES, row_kinds
from lr_core.reading.files import cell_formats, workbook_xml
from lr_core.reading.files.encoding import WAY_OUT
from lr_core.wording import listing

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ROWS_WEIGHED = 100
# A sheet with this many values is data, whatever comes after it.
_PLENTY = 1000


def is_workbook(data: bytes) -> bool:
    return data.startswith((*_ZIP, _OLD_OFFICE))


class _Percentage(float):
    """A fraction that the workbook shows as a percentage."""


class Sheet:
    def __init__(self, name: str, rows: list[list[Any]]) -> None:
        self.name = name
        self._rows = rows

    def top(self, count: int) -> list[Row]:
        count = min(count, max(12, 100_000 // max(len(self._rows[0]), 1))) if self._rows else 0
        return [[_as_text(cell).strip() for cell in row] for row in self._rows[:count]]

    def body(self, start: int, width: int) -> Cells:
        rows = self._rows[start:]
        columns = [_as_column([row[at] for row in rows]) for at in range(width)]
        exact = frozenset(str(at) for at, (_, has_fractions) in enumerate(columns) if has_fractions)
        numbers = np.arange(start + 1, start + 1 + len(rows))
        return Cells(text_table([texts for texts, _ in columns]), numbers, exact=exact)

    def show_percentages(self, cells: Iterable[tuple[int, int]]) -> None:
        for row, column in cells:
            values = self._rows[row] if 0 <= row < len(self._rows) else []
            if column < len(values) and type(values[column]) in (int, float):
                values[column] = _Percentage(values[column])

    def weight(self) -> float:
        """About how many values the sheet holds. Words count for a little."""
        kinds = [kind for row in self.top(_ROWS_WEIGHED) for kind in row_kinds(row)]
        found = sum(kind in VALUES for kind in kinds) + kinds.count("text") / 100
        return found * max(len(self._rows) / _ROWS_WEIGHED, 1)


def open_sheet(data: bytes, wanted: str | None) -> tuple[Sheet, tuple[str, ...]]:
    """The sheet asked for, or else the one with the data; and the names of those on show."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _refusing_damage():
        xlsx, ods = _checked_archive(data) if data.startswith(_ZIP) else (None, None)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        shown = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

        def load(name: str) -> Sheet:
            if xlsx:
                workbook_xml.check_xlsx_sheet(xlsx, name)
            loaded = book.get_sheet_by_name(name, load_merged_cells=False)
            rows = loaded.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
            return Sheet(name, rows)

        if wanted is not None and wanted not in [sheet.name for sheet in sheets]:
            names = listing(f"“{name}”" for name in shown)
            raise DataError(f"This workbook has no sheet called “{wanted}”. It has {names}.")
        opened = _with_the_data(map(load, shown)) if wanted is None else load(wanted)
        if xlsx:
            opened.show_percentages(cell_formats.xlsx_percents(xlsx, opened.name))
        if ods:
            opened.show_percentages(
                cell_formats.ods_percents(ods, book.sheet_names.index(opened.name))
            )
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


def _checked_archive(data: bytes) -> tuple[ZipFile | None, ZipFile | None]:
    """The archive as an xlsx file, whose sheets are checked one by one, or as OpenDocument."""
    archive = ZipFile(io.BytesIO(data))
    names = archive.namelist()
    is_ods = "mimetype" in names and b"spreadsheet" in archive.open("mimetype").read(100)
    if "xl/workbook.bin" in names:
        raise DataError("This is a binary workbook (xlsb). Save it as xlsx or CSV, and open that.")
    if "xl/workbook.xml" not in names and not is_ods:
        is_document = "word/document.xml" in names or "mimetype" in names
        what = "a text document" if is_document else "a zip archive"
        raise DataError(f"This file is {what}, not a workbook. {WAY_OUT}")
    limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
    if is_ods:
        workbook_xml.check_ods_sheets(archive)
    return (None, archive) if is_ods else (archive, None)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except (DataError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise DataError("This workbook has a password. Save a copy without one.") from error
    # Damage surfaces as errors of zip, zlib and XML, and as Rust panics, which are no Exception.
    except BaseException as error:
        raise DataError(
            f"This file is a damaged workbook, or another kind of document. {WAY_OUT}"
        ) from error


def _as_column(cells: Sequence[Any]) -> tuple[pa.Array, bool]:
    """The cells as text that reads back exactly, and whether any is a true fraction."""
    types = set(map(type, cells)) - {type(None)}
    if types <= {float}:
        numbers = pa.array(cells, pa.float64())
        # Arrow writes long whole numbers, such as 202401051200, with an exponent.
        if (pc.max(pc.abs(numbers)).as_py() or 0) < 1e10:
            return numbers.cast(pa.string()), True
    if types == {str}:
        texts = pa.array(cells, pa.string())
    else:
        texts = pa.array([_as_text(cell) for cell in cells], pa.string())
    has_fractions = _Percentage in types or (
        float in types and any(type(cell) is float and cell % 1 for cell in cells)
    )
    return pc.if_else(pc.equal(pc.utf8_trim_whitespace(texts), ""), None, texts), has_fractions


def _as_text(cell: Any) -> str:
    if isinstance(cell, _Percentage):
        return f"{cell * 100:.15g}%"
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0") if abs(cell) < 1e15 else f"{cell:.16e}"
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    # A spreadsheet error has its text in `value`.
    return "" if cell is None else str(getattr(cell, "value", cell))
