"""Classifies row labels by how strongly they suggest a total."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.cells import Cells, as_mask
from lr_core.reading.columns.cell_kinds import cell_kind
from lr_core.reading.columns.cell_patterns import shape_of
from lr_core.reading.columns.column import Column
from lr_core.table.vocabulary import either

_TOTALS = either(
    """totals? subtotals? totale totali totaal totalt totaux sum summe summa suma soma somme gesamt
    gesamtsumme gesamtergebnis zwischensumme insgesamt zusammen ensemble razem ogółem celkem
    yhteensä összesen toplam jumlah i_alt итого всего σύνολο"""
)
_AVERAGES = either(
    """averages? avg mean mittel mittelwert durchschnitt moyenne media média promedio gemiddelde
    średnia среднее"""
)
_OTHER_SUMMARIES = either(
    r"""highest lowest median min max minimum maximum count n range mode iqr variance var sem? cv
    rsd s\.?d\.? (?:st|std|standard)\.?_?(?:dev|deviation|err|error) std skew(?:ness)? kurtosis"""
)
# Written for both Python's and Arrow's regular expressions.
_EDGE = r"[\s:.()*-]"
_TOTAL_SIGNS, _AVERAGE_SIGNS = "合计|总计|小计|合計|総計|小計|總計|합계", "平均|평균"
_AVERAGE = re.compile(rf"(?i)(?:^|{_EDGE})(?:{_AVERAGES})(?:$|{_EDGE})|{_AVERAGE_SIGNS}")
_WORDED = re.compile(
    rf"{_AVERAGE.pattern}|(?:^|{_EDGE})(?:{_TOTALS}|overall)(?:$|{_EDGE})|^\s*all\s*$|{_TOTAL_SIGNS}"
)
_STATISTIC = re.compile(rf"(?i)%?{_OTHER_SUMMARIES}[ (%):.]*")
# "Grand Total" can mean little else. "Total Recall" and "All" can.
_PLAIN_TOTAL = re.compile(
    rf"(?i)(?:grand |sub[ -])?(?:{_TOTALS}|{_TOTAL_SIGNS})(?: g[eé]n[eé]ral| geral)?"
    r"(?:\([^()]*\)|[\W\d])*"
)

_LABEL_COLUMNS = 6
_FEW_BLANKS = 8

# "odd" is blank, a word among years, or the only label in a row where other rows have several.
# "data" is a value, one of a series such as P31, or a category that other rows have too.
LabelKind = Literal["total", "total in a name", "average", "statistic", "odd", "unknown", "data"]


@dataclass(frozen=True)
class Label:
    kind: LabelKind
    text: str
    is_among_values: bool = False

    @property
    def is_worded(self) -> bool:
        return self.kind in ("total", "total in a name", "average")


def worded_rows(cells: Cells, typed: list[Column]) -> list[int]:
    """The rows that say "Total", "Average" or the like."""
    found: set[int] = set()
    for at, column in enumerate(typed[:_LABEL_COLUMNS]):
        labels = cells.table.column(at)
        if column.levels is not None:
            if words := [level for level in column.levels if _WORDED.search(level[:100])]:
                is_worded = pc.is_in(pc.utf8_trim_whitespace(labels), pa.array(words))
                found.update(np.flatnonzero(as_mask(is_worded)).tolist())
        elif at == 0 if column.kind == "text" else at < 2 and column.unread:
            is_worded = pc.match_substring_regex(labels, _WORDED.pattern)
            found.update(np.flatnonzero(as_mask(is_worded)).tolist())
    return sorted(found)


def odd_rows(cells: Cells, typed: list[Column]) -> list[int]:
    """The rows with a gap, or a word among values, in one of the first two columns."""
    for at, column in enumerate(typed[: 2 if len(typed) > 2 else 1]):
        if column.unread or cells.table.column(at).null_count:
            return np.flatnonzero(column.gaps()).tolist()
    return []


def label_of(cells: Cells, typed: list[Column], at: int, may_recur: bool = False) -> Label:
    columns = [cells.table.column(place) for place in range(min(len(typed), _LABEL_COLUMNS))]
    texts = [_text(column, at) for column in columns]
    text, is_among_values = texts[0], typed[0].kind != "text"
    for column, cell in zip(columns, texts, strict=True):
        if (
            cell_kind(cell) == "text"
            and _WORDED.search(cell)
            and (may_recur or _is_lone(column, at))
        ):
            return Label(_worded_kind(cell), cell, is_among_values and column is columns[0])
    if is_among_values and not (
        np.isnan(typed[0].values[at]) and cell_kind(text) in ("blank", "text")
    ):
        return Label("data", text)
    if not text:
        return Label("odd" if may_recur or columns[0].null_count <= _FEW_BLANKS else "data", text)
    neighbour = _text(columns[0], at - 1 if at else 1)
    is_numbered = shape_of(text) != text and shape_of(text) == shape_of(neighbour)
    is_lettered = len(text) == len(neighbour) == 1 and text.isascii()
    if is_numbered or is_lettered or not (may_recur or _is_lone(columns[0], at)):
        return Label("data", text)
    if _STATISTIC.fullmatch(text):
        return Label("statistic", text, is_among_values)
    # A total leaves the other columns of words and dates blank.
    others = [place for place in range(1, len(columns)) if typed[place].kind != "number"]
    is_alone = bool(others) and all(
        not texts[place] and columns[place].null_count <= _FEW_BLANKS for place in others
    )
    return Label("odd" if is_alone or is_among_values else "unknown", text, is_among_values)


def _worded_kind(text: str) -> LabelKind:
    if _PLAIN_TOTAL.fullmatch(text):
        return "total"
    return "average" if _AVERAGE.search(text) else "total in a name"


def _text(column: pa.ChunkedArray, at: int) -> str:
    return (column[at].as_py() or "").strip()[:100]


def _is_lone(column: pa.ChunkedArray, at: int) -> bool:
    near = column[max(at - 2000, 0) : at + 2000]
    return pc.sum(pc.equal(near, column[at])).as_py() == 1
