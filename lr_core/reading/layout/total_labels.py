"""The labels that make a row suspect of being a total."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.cells import Cells, as_mask
from lr_core.reading.columns.cell_kinds import cell_kind
from lr_core.reading.columns.cell_patterns import shape_of
from lr_core.reading.columns.column import Column, brief
from lr_core.table.vocabulary import either

_TOTALS = either(
    """totals? subtotals? totale totali totaal totalt totaux sum summe summa suma soma somme gesamt
    gesamtsumme gesamtergebnis zwischensumme insgesamt zusammen ensemble razem ogółem celkem
    yhteensä összesen toplam jumlah i_alt итого всего σύνολο overall"""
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
SUMMARY_LABEL = (
    rf"(?i)(?:^|{_EDGE})(?:{_TOTALS}|{_AVERAGES})(?:$|{_EDGE})|^\s*all\s*$"
    "|合计|总计|小计|合計|総計|小計|總計|平均|합계|평균"
)
STATISTIC_LABEL = re.compile(rf"%?{_OTHER_SUMMARIES}[ (%):.]*", re.IGNORECASE)
# "Grand Total" can mean nothing else. "Total Recall" can.
PLAIN_SUMMARY_LABEL = re.compile(
    rf"(?:(?:{_TOTALS}|{_AVERAGES}|all|grand|sub|g[eé]n[eé]ral|geral)\b|\([^()]*\)|[^a-z(])+",
    re.IGNORECASE,
)
# An average in Spanish and Italian, and an industry in English.
EVERYDAY_LABEL = re.compile(r"\bmedia\b", re.IGNORECASE)

LONGEST_SUMMARY = 12
_LABEL_COLUMNS = 6
_FEW_BLANKS = 8


@dataclass(frozen=True)
class Label:
    text: str = ""
    # It says "Total" or the like.
    is_worded: bool = False
    # It is blank, or a word where the others are years, or alone where the others have company.
    is_odd: bool = False
    # It is one of a series, such as P31, so it is no total whatever the arithmetic says.
    is_ordinary: bool = False

    @property
    def is_statistic(self) -> bool:
        return bool(STATISTIC_LABEL.fullmatch(self.text)) and not self.is_ordinary

    @property
    def is_everyday(self) -> bool:
        return bool(EVERYDAY_LABEL.search(self.text))

    @property
    def could_be_a_name(self) -> bool:
        """As "Total Recall" and "Media" could."""
        return self.is_everyday or not PLAIN_SUMMARY_LABEL.fullmatch(self.text[:100])

    @property
    def is_summary(self) -> bool:
        return self.is_worded or self.is_odd or self.is_statistic

    @property
    def quoted(self) -> str:
        return f" (“{brief(self.text)}”)" if self.text else ""


def worded_rows(cells: Cells, typed: list[Column]) -> np.ndarray:
    found = [np.array([], dtype=np.int64)]
    for at, column in enumerate(typed[:_LABEL_COLUMNS]):
        if column.levels is not None:
            is_worth_a_search = any(_are_worded(pa.array(column.levels, pa.string())))
        else:
            is_worth_a_search = at == 0 if column.kind == "text" else at < 2 and bool(column.unread)
        if is_worth_a_search:
            found.append(np.flatnonzero(_are_worded(cells.table.column(at))))
    return np.unique(np.concatenate(found))


def _are_worded(labels: pa.Array | pa.ChunkedArray) -> np.ndarray:
    if len(labels) > 30:
        return as_mask(pc.match_substring_regex(labels, SUMMARY_LABEL))
    # Arrow compiles the pattern anew for each call, which a few labels do not repay.
    return np.array([_is_worded(label or "") for label in labels.to_pylist()], dtype=bool)


def _is_worded(label: str) -> bool:
    return bool(re.search(SUMMARY_LABEL, label[:100]))


def odd_rows(cells: Cells, typed: list[Column]) -> np.ndarray:
    """The rows with a gap, or a word among values, in one of the first two columns."""
    for at, column in enumerate(typed[: 2 if len(typed) > 2 else 1]):
        if column.unread or cells.table.column(at).null_count:
            return np.flatnonzero(column.gaps())
    return np.array([], dtype=np.int64)


def label_of(cells: Cells, typed: list[Column], at: int) -> Label:
    columns = [cells.table.column(place) for place in range(min(len(typed), _LABEL_COLUMNS))]
    texts = [_text(column, at) for column in columns]
    for column, its_type, text in zip(columns, typed, texts, strict=False):
        if cell_kind(text) == "text" and _is_worded(text) and not _recurs(column, at):
            is_first = column is columns[0]
            return Label(text, is_worded=True, is_odd=is_first and its_type.kind != "text")
    text = texts[0]
    if typed[0].kind != "text":
        is_odd = bool(np.isnan(typed[0].values[at])) and cell_kind(text) in ("blank", "text")
        return Label(text, is_odd=is_odd, is_ordinary=not is_odd)
    if not text:
        return Label(is_odd=columns[0].null_count <= _FEW_BLANKS)
    neighbour = _text(columns[0], at - 1 if at else 1)
    is_numbered = shape_of(text) != text and shape_of(text) == shape_of(neighbour)
    is_lettered = len(text) == len(neighbour) == 1 and text.isascii()
    # A total leaves the other columns of words and dates blank.
    others = [place for place in range(1, len(columns)) if typed[place].kind != "number"]
    is_alone = bool(others) and all(
        not texts[place] and columns[place].null_count <= _FEW_BLANKS for place in others
    )
    is_ordinary = is_numbered or is_lettered or _recurs(columns[0], at)
    return Label(text, is_odd=is_alone and not is_ordinary, is_ordinary=is_ordinary)


def _text(column: pa.ChunkedArray, at: int) -> str:
    return (column[at].as_py() or "").strip()


def _recurs(column: pa.ChunkedArray, at: int) -> bool:
    """Whether the label is a category, such as the rating "Average"."""
    near = column[max(at - 2000, 0) : at + 2000]
    return pc.sum(pc.equal(near, column[at])).as_py() > 1
