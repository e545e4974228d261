"""How large a file may be. Each limit is checked before the memory is spent."""

from lr_core.errors import DataError

MEGABYTE = 2**20
MAX_BYTES = 500 * MEGABYTE
MAX_ROWS = 10_000_000
MAX_COLUMNS = 16_384
MAX_CELLS = 200_000_000
MAX_LINE_BYTES = 4 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_SHEET_CELLS = 30_000_000
MAX_BLANK_CELLS = 10_000_000
MAX_REPEATED_BYTES = 100 * MEGABYTE
# What a repeated cell counts for, besides its text.
CELL_BYTES = 30


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise DataError(
            f"This file is larger than the limit of {MAX_BYTES // MEGABYTE} MB. "
            "Keep only the rows and columns that you need."
        )


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise DataError(
            f"This file has more rows than the limit of {MAX_ROWS:,}. Split it or summarise it."
        )


def check_columns(columns: int, rows: int = 1) -> None:
    if columns > MAX_COLUMNS:
        raise DataError(
            f"This table has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Keep only the columns that you need."
        )
    if columns * rows > MAX_CELLS:
        raise DataError(
            f"This table has {rows:,} rows of {columns:,} columns, and the limit is "
            f"{MAX_CELLS:,} cells. Keep only the rows and columns that you need."
        )


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise DataError(
            f"This workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB. "
            "Save the sheet that you need as CSV."
        )


def check_repeats(added: int) -> None:
    if added > MAX_REPEATED_BYTES:
        raise DataError(
            "Written out in full, this workbook's repeated cells add more than the limit of "
            f"{MAX_REPEATED_BYTES // MEGABYTE} MB. Delete long texts or rows that you do not need."
        )


def check_extent(rows: int, columns: int, filled: int) -> None:
    if rows * columns > min(MAX_SHEET_CELLS, filled + MAX_BLANK_CELLS):
        raise DataError(
            f"A sheet uses {rows:,} rows and {columns:,} columns, and the limit is "
            f"{MAX_SHEET_CELLS:,} cells, of which {MAX_BLANK_CELLS:,} may be blank. Save it as CSV."
        )
