"""Excel workbooks, through calamine.

Calamine sets aside memory for every cell up to the last, copies a shared text into each cell that
uses it, and tells no number formats. So a sheet's XML is surveyed before it is loaded.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_col_to_name

from lr_core.reading import limits
from lr_core.reading.files.sheet import DAY_ZERO, DAY_ZERO_1904, Sheet
from lr_core.reading.files.sheet_values import UNCALCULATED, Percentage, format_codes

_ADDRESS = rb""" r=["']([A-Z]{1,3})(\d+)"""
_FILLED = re.compile(_ADDRESS + rb"""["'][^>]*(?<!/)>(?!</)""")
_UNADDRESSED = re.compile(rb"c(?! r=)(?<=[<:]c)(?=[\s>])(?![^>]*\sr=)")
_ROW_OR_CELL = re.compile(rb"""<(?:\w+:)?(row|c)(?=[\s/>])(?:[^>]*\sr=["']([A-Z]*)(\d+))?""")
_SHARED = re.compile(rb"""t=["']s["'][^>]*>\s*<[\w:]*v\b[^>]*>\s*(\d+)""")
_MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3})(\d+):[A-Z]+(\d+)""")
_FORMULA_TAG = re.compile(rb"f(?<=[<:]f)")
# A cell's attributes, its formula, and its stored value if it has one.
_FORMULA = re.compile(
    rb"[<:]c( [^>]*)>\s*<[\w:]*f\b(?:[^>]*/>|[^<]*</[\w:]*f>)\s*(?:<[\w:]*v\b[^>]*>([^<\s]*))?"
)
# A formula that gives text may rightly store nothing.
_IS_TEXT = re.compile(rb""" t=["'](?:str|inlineStr)""")
_BUILT_IN_PERCENTAGES = {"9", "10"}
# Up to this many blank cells cost less to load than to cut out.
_FEW_BLANKS = 500_000


@dataclass
class _Extent:
    """How many cells of a sheet are filled, and their row numbers and column letters."""

    cells: int = 0
    rows: set[bytes] = field(default_factory=set)
    columns: set[bytes] = field(default_factory=set)

    def add(self, addresses: list[tuple[bytes, bytes]]) -> None:
        self.cells += len(addresses)
        self.columns.update(map(itemgetter(0), addresses))
        self.rows.update(map(itemgetter(1), addresses))


class XlsxBook:
    def __init__(self, data: bytes, archive: ZipFile) -> None:
        self._archive = archive
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.sheets = {
            sheet.name: sheet.visible == SheetVisibleEnum.Visible
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }
        self._index = self._tree("xl/workbook.xml")
        self._zero = DAY_ZERO_1904 if self._is_set("workbookPr", "date1904") else DAY_ZERO
        self._text_sizes = np.fromiter(
            (
                len(text)
                for piece in self._pieces("xl/sharedStrings.xml", b"si>")
                for text in re.split(rb"<(?:\w+:)?si\b", piece)[1:]
            ),
            int,
        )

    def load(self, name: str) -> Sheet:
        part = self._part_of(name)
        percentage = self._percentage_pattern()
        filled = _Extent()
        percentages, formulas, merges = [], [], []
        added = -self._archive.getinfo(part).file_size - int(self._text_sizes.sum())
        lacks_addresses = False
        for piece in self._pieces(part):
            lacks_addresses |= bool(_UNADDRESSED.search(piece))
            added += self._text_sizes[list(map(int, _SHARED.findall(piece)))].sum()
            limits.check_repeats(added)
            filled.add(_FILLED.findall(piece))
            percentages.append(_positions(percentage.findall(piece) if percentage else []))
            formulas += _FORMULA.findall(piece) if _FORMULA_TAG.search(piece) else []
            merges += [(int(a) - 1, int(z), _column(at)) for at, a, z in _MERGED.findall(piece)]
        if lacks_addresses:
            self._check_counted_extent(part)
        rows, columns, values = self._values(name, part, filled)

        def places(cells: np.ndarray) -> Iterator[tuple[int, int]]:
            cells = cells[:, np.isin(cells[0], rows) & np.isin(cells[1], columns)]
            return zip(rows.searchsorted(cells[0]), columns.searchsorted(cells[1]), strict=True)

        for place in places(np.hstack(percentages)):
            if type(values[place]) in (int, float):
                values[place] = Percentage(values[place])
        for place in places(self._uncalculated(formulas)):
            values[place] = UNCALCULATED
        return Sheet(rows, columns, values, merges, self._zero)

    def _check_counted_extent(self, part: str) -> None:
        """Checks the size limit by counting rows and cells, for sheets that omit cell addresses."""
        row = column = height = width = cells = 0
        for piece in self._pieces(part):
            for tag, letters, number in _ROW_OR_CELL.findall(piece):
                if tag == b"row":
                    row, column = int(number or row + 1), 0
                else:
                    column = (_column(letters) if letters else column) + 1
                    height, width = max(height, int(number or row)), max(width, column)
                    cells += 1
            limits.check_extent(height, width, cells)

    def _values(self, name: str, part: str, filled: _Extent) -> tuple[np.ndarray, ...]:
        """The rows and columns that are loaded, and their values."""
        rows: np.ndarray = np.unique(np.fromiter(map(int, filled.rows), np.int32)) - 1
        columns: np.ndarray = np.unique(np.fromiter(map(_column, filled.columns), np.int32))
        limits.check_extent(len(rows), len(columns), filled.cells)
        last = np.array([rows.max(initial=-1), columns.max(initial=-1)], np.int64)
        blanks = np.prod(last + 1) - len(rows) * len(columns)
        book = self._compacted(part, rows, columns) if blanks > _FEW_BLANKS else self._book
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if book is self._book:  # some writers give no addresses, so calamine's extent counts too
            rows, columns = map(np.arange, np.maximum(last, sheet.end or -1) + 1)
        values = np.empty((len(rows), len(columns)), object)
        if sheet.end:  # a row at a time, so that other threads get their turn
            for at, row in enumerate(sheet.iter_rows(preserve_errors=True, empty_as_none=True)):
                values[at, sheet.end[1] + 1 - len(row) : sheet.end[1] + 1] = row
        return rows, columns, values

    def _compacted(self, part: str, rows: np.ndarray, columns: np.ndarray) -> CalamineWorkbook:
        """A copy of the workbook, without the empty rows and columns of one sheet."""
        new_rows = {row + 1: at + 1 for at, row in enumerate(rows.tolist())}
        letters = {column: xl_col_to_name(at).encode() for at, column in enumerate(columns)}

        def moved(cell: re.Match[bytes]) -> bytes:
            address = letters[_column(cell[1])], new_rows[int(cell[2])]
            return b' r="%s%d"' % address + cell[0][cell.end(2) - cell.start() + 1 :]

        with ZipFile(copy := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for name in self._archive.namelist():
                if name == part or "worksheets/" not in name:
                    with archive.open(name, "w") as stream:
                        for piece in self._pieces(name):
                            stream.write(_FILLED.sub(moved, piece) if name == part else piece)
        copy.seek(0)
        return CalamineWorkbook.from_filelike(copy)

    def _uncalculated(self, formulas: list[tuple[bytes, bytes]]) -> np.ndarray:
        """The positions of the formulas that have no stored value.

        A stored 0 counts as none if all are 0 and the workbook asks to be recalculated on load.
        """
        are_zeros = all(value in (b"", b"0") for _, value in formulas)
        unset = (b"", b"0") if are_zeros and self._is_set("calcPr", "fullCalcOnLoad") else (b"",)
        cells = (cell for cell, value in formulas if value in unset and not _IS_TEXT.search(cell))
        return _positions([address for cell in cells for address in re.findall(_ADDRESS, cell)])

    def _percentage_pattern(self) -> re.Pattern[bytes] | None:
        styles = self._tree("xl/styles.xml")
        formats = _BUILT_IN_PERCENTAGES | {
            custom.get("numFmtId")
            for custom in styles.iterfind("{*}numFmts/{*}numFmt")
            if "%" in format_codes(custom.get("formatCode", ""))
        }
        used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        found = b"|".join(b"%d" % at for at, style in used if style.get("numFmtId") in formats)
        pattern = rb"""[<:]c(?=[^>]* s=["'](?:%s)["'])[^>]*?""" % found + _ADDRESS
        return re.compile(pattern) if found else None

    def _part_of(self, name: str) -> str:
        sheet = next(its for its in self._index.iterfind(".//{*}sheet") if its.get("name") == name)
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        targets = {its.get("Id"): its for its in self._tree("xl/_rels/workbook.xml.rels")}
        return self._named("xl/" + targets[link].attrib["Target"].lstrip("/").removeprefix("xl/"))

    def _is_set(self, element: str, flag: str) -> bool:
        return any(
            its.get(flag) in ("1", "true") for its in self._index.iterfind(f"{{*}}{element}")
        )

    def _named(self, part: str) -> str:
        """The archive's own spelling of a part's name, or "" if it has no such part."""
        names = self._archive.namelist()
        return next((its for its in names if its.replace("\\", "/").lower() == part.lower()), "")

    def _tree(self, part: str) -> ElementTree.Element:
        return ElementTree.fromstring(b"".join(self._pieces(part)) or b"<none/>")

    def _pieces(self, part: str, end: bytes = b"c>") -> Iterator[bytes]:
        """Yields a part in pieces that stop at `end`. Small pieces let other threads run."""
        rest = b""
        if name := self._named(part):
            stream = self._archive.open(name)
            while block := stream.read(max(limits.MEGABYTE, len(rest))):
                piece, found, rest = (rest + block).rpartition(end)
                yield piece + found
        yield rest


def _positions(addresses: list[tuple[bytes, bytes]]) -> np.ndarray:
    """Cell addresses as a 2 × n array of rows and columns, counted from 0."""
    rows = [int(row) - 1 for _, row in addresses]
    return np.array([rows, [_column(letters) for letters, _ in addresses]], np.int32)


@lru_cache(maxsize=limits.MAX_COLUMNS)
def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1
