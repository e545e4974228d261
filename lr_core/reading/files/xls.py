"""Excel's older format, through xlrd, which also tells each cell's number format."""

import io
from datetime import timedelta
from typing import Any

import xlrd

from lr_core.errors import DataError
from lr_core.reading import limits
from lr_core.reading.files.sheet import DAY_ZERO, DAY_ZERO_1904, Sheet
from lr_core.reading.files.sheet_values import Percentage, after, format_codes

HAS_PASSWORD = "This workbook has a password. Save a copy without one."
_LAST_DAY_NUMBER = 2_950_000


class XlsBook:
    def __init__(self, data: bytes) -> None:
        # An xlsx file with a password is stored in this older kind of container too.
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise DataError(HAS_PASSWORD)
        try:
            self._book = book = xlrd.open_workbook(
                file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
            )
        except xlrd.XLRDError as error:
            raise DataError(HAS_PASSWORD) if "encrypted" in str(error) else error from None
        self.sheets = {sheet.name: not sheet.visibility for sheet in book.sheets()}
        self._zero = DAY_ZERO_1904 if book.datemode else DAY_ZERO
        formats = {key: format_codes(its.format_str or "") for key, its in book.format_map.items()}
        self._codes = [formats.get(style.format_key, "") for style in book.xf_list]

    def load(self, name: str) -> Sheet:
        def value(cell: xlrd.sheet.Cell) -> Any:
            codes = self._codes[cell.xf_index]
            if cell.ctype == xlrd.XL_CELL_DATE and abs(cell.value) < _LAST_DAY_NUMBER:
                is_time = cell.value < 1 or (":" in codes and not {"d", "y"} & set(codes))
                return after(timedelta() if is_time else self._zero, cell.value)
            if cell.ctype == xlrd.XL_CELL_NUMBER and "%" in codes:
                return Percentage(cell.value)
            if cell.ctype == xlrd.XL_CELL_ERROR:
                return xlrd.error_text_from_code.get(cell.value, "#N/A")
            return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

        sheet, rows, text = self._book.sheet_by_name(name), {}, 0
        for at in range(sheet.nrows):
            written = enumerate(sheet.row_values(at))
            if row := {
                column: value(sheet.cell(at, column)) for column, its in written if its != ""
            }:
                rows[at] = row
                text += sum(len(cell) for cell in row.values() if isinstance(cell, str))
                limits.check_repeats(text)
        return Sheet.of(rows, [merge[:3] for merge in sheet.merged_cells], self._zero)
