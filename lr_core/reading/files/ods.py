"""Reads OpenDocument spreadsheets as a stream, checking repeat counts before expanding them."""

from datetime import datetime
from typing import Any
from xml.parsers import expat
from zipfile import ZipFile

import pandas as pd

from lr_core.reading import limits
from lr_core.reading.files.sheet import DAY_ZERO, Merge, Sheet, SparseRow
from lr_core.reading.files.sheet_values import UNCALCULATED, Percentage

_CELLS = ("table:table-cell", "table:covered-table-cell")
_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n", "text:p": "\n"}


class OdsBook:
    def __init__(self, archive: ZipFile) -> None:
        self.sheets: dict[str, bool] = {}
        self._contents: dict[str, tuple[dict[int, SparseRow], list[Merge]]] = {}
        self._hidden_styles: set[str | None] = set()
        self._zero = DAY_ZERO
        self._open: list[tuple[str, dict[str, str]]] = []
        self._text: list[str] = []
        self._row: SparseRow = {}
        self._at = self._column = self._row_bytes = 0
        self._added = -archive.getinfo("content.xml").file_size
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._write
        parser.ParseFile(archive.open("content.xml"))

    def load(self, name: str) -> Sheet:
        return Sheet.of(*self._contents[name], self._zero)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _CELLS:
            self._text = []
        elif tag in _SPACES:
            self._count(times := int(attributes.get("text:c", 1)))
            self._text.append(_SPACES[tag] * times)
        elif tag == "table:table":
            name = attributes["table:name"]
            self.sheets[name] = attributes.get("table:style-name", "") not in self._hidden_styles
            self._rows, self._merges = self._contents[name] = {}, []
            self._at = 0
        elif tag == "table:null-date":
            self._zero = datetime.fromisoformat(attributes.get("table:date-value", str(DAY_ZERO)))
        elif attributes.get("table:display") == "false":
            self._hidden_styles.add(self._open[-1][1].get("style:name"))
        self._open.append((tag, attributes))

    def _write(self, text: str) -> None:
        if self._open[-1][0].startswith("text:"):
            self._text.append(text)

    def _end(self, tag: str) -> None:
        attributes = self._open.pop()[1]
        if tag in _CELLS:
            times = int(attributes.get("table:number-columns-repeated", 1))
            text = "".join(self._text)
            if (value := _value(attributes, text)) is not None:
                limits.check_columns(self._column + times)
                self._row_bytes += times * (len(text) + limits.CELL_BYTES)
                self._row |= dict.fromkeys(range(self._column, self._column + times), value)
                if (span := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                    self._merges.append((self._at, self._at + span, self._column))
            self._column += times
        elif tag == "table:table-row":
            times = int(attributes.get("table:number-rows-repeated", 1))
            if self._row:
                self._count(times * self._row_bytes)
                self._rows |= dict.fromkeys(range(self._at, self._at + times), self._row)
            self._at, self._row, self._column, self._row_bytes = self._at + times, {}, 0, 0
        elif tag == "office:annotation":  # a comment, which comes before the cell's own text
            self._text = []

    def _count(self, size: int) -> None:
        self._added += max(size, 0)
        limits.check_repeats(self._added)


def _value(cell: dict[str, str], text: str) -> Any:
    """A cell's value. `text` is empty only if the cell has no paragraph: each adds a line break."""
    kind = cell.get("office:value-type")
    if "table:formula" in cell and kind is None and not text:
        return UNCALCULATED
    text = text.removeprefix("\n")
    if cell.get("calcext:value-type") == "error":
        return text
    if "office:value" in cell:
        return (Percentage if kind == "percentage" else float)(cell["office:value"])
    if "office:date-value" in cell:
        return datetime.fromisoformat(cell["office:date-value"])
    if "office:time-value" in cell:
        return pd.Timedelta(cell["office:time-value"]).to_pytimedelta()
    if "office:boolean-value" in cell:
        return cell["office:boolean-value"] == "true"
    return cell.get("office:string-value") or text or None
