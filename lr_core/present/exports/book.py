"""A workbook that is built in memory, and never turns text into a formula or a number."""

import io
import math
from datetime import date, datetime
from typing import Any

import pandas as pd
import pyarrow as pa

from lr_core.present.exports.cell_formula import FIRST_DATE
from lr_core.present.exports.cells import arrow_table
from lr_core.present.exports.progress import Stage
from lr_core.present.exports.sheet_rows import Styles, fitted_text, with_rows

# One of a sheet's rows holds the headings.
MOST_ROWS = 1_048_575
DATE, MOMENT = "yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"
HEADING = {"bold": True, "bottom": 1, "bg_color": "#F3F4F6"}
WRAPPED = {"text_wrap": True, "valign": "top"}
Sheet = Any


class Book:
    def __init__(self) -> None:
        from xlsxwriter import Workbook

        self._file = io.BytesIO()
        # Without in_memory, xlsxwriter passes the user's data through temporary files.
        self.xlsx = Workbook(self._file, {"in_memory": True})
        self._formats: dict[tuple, Any] = {}
        self._tables: dict[int, pa.Table] = {}

    def sheet(self, name: str, *widths: float) -> Sheet:
        sheet = self.xlsx.add_worksheet(name)
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        sheet.fit_to_pages(1, 0)
        return sheet

    def format(self, **look: Any) -> Any:
        key = tuple(sorted(look.items()))
        if key not in self._formats:
            self._formats[key] = self.xlsx.add_format(look)
        return self._formats[key]

    def put(self, sheet: Sheet, row: int, column: int, value: object, **look: Any) -> None:
        """A number, a date or text. Anything without a value leaves the cell blank."""
        if isinstance(value, date):
            timed = isinstance(value, datetime)
            style = self.format(**look, num_format=MOMENT if timed else DATE)
            if pd.Timestamp(value) < FIRST_DATE:
                sheet.write_string(row, column, str(value), style)
            else:
                sheet.write_datetime(row, column, value, style)
        elif isinstance(value, str) and value.startswith("<r>"):  # xlsxwriter would take it as XML
            fragments = ("<", "r", fitted_text(value)[2:])
            sheet.write_rich_string(row, column, *fragments, self.format(**look))
        elif isinstance(value, str):
            sheet.write_string(row, column, fitted_text(value), self.format(**look))
        elif isinstance(value, int | float) and math.isfinite(value):
            sheet.write_number(row, column, value, self.format(**look))
        else:
            sheet.write_blank(row, column, None, self.format(**look))

    def table(self, name: str, frame: pd.DataFrame) -> Sheet:
        """A sheet that holds `frame`, led by its index."""
        sheet, table = self.sheet(name), arrow_table(frame)
        for place, (heading, kind) in enumerate(
            zip(table.column_names, table.schema.types, strict=True)
        ):
            text = pa.types.is_large_string(kind)
            dates = {"num_format": DATE if pa.types.is_date(kind) else MOMENT}
            style = self.format(**dates) if pa.types.is_temporal(kind) else None
            least = 24 if text else 20 if pa.types.is_timestamp(kind) else 12
            sheet.set_column(place, place, min(max(len(heading) + 3, least), 40), style)
            self.put(sheet, 0, place, heading, **HEADING, align="left" if text else "right")
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        self._tables[sheet.index + 1] = table
        return sheet

    def finish(self, stage: Stage) -> bytes:
        formats = [self.format(num_format=pattern) for pattern in (DATE, MOMENT)]
        self.xlsx.close()
        styles = Styles(*(each.xf_index for each in formats))
        return with_rows(self._file.getvalue(), self._tables, styles, stage)
