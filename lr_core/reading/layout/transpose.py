"""Transposes a table whose columns are periods, so that each period becomes a row."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading import limits
from lr_core.reading.assemble import left_out_notes
from lr_core.reading.cells import Cells, sample, text_table
from lr_core.reading.columns.cell_kinds import CellKind, cell_kind
from lr_core.reading.layout.column_names import Header, tidy_name
from lr_core.reading.layout.period_headers import period_columns, year_in
from lr_core.table.notes import Note, Reason
from lr_core.table.phrases.layout import LayoutNote, LayoutReason
from lr_core.table.vocabulary import name_words

_FEWEST_PERIODS = 3
# Headings of a label column that says what is measured, or in what.
_MEASURED = frozenset(
    {"indicator", "series", "variable", "measure", "metric", "statistic", "subject", "element"}
    | {"indicateur", "indicador", "indikator", "indicatore", "serie", "série"}
)
_UNIT = frozenset({"unit", "units", "unité", "unidad", "unidade", "einheit"})
_ABOUT_A_LABEL = frozenset({"code", "id", "note", "notes", "source"})


def has_periods_across(cells: Cells, header: Header) -> bool:
    periods = period_columns(header.names)
    if len(periods) < _FEWEST_PERIODS or len(cells) >= limits.MAX_COLUMNS:
        return False
    labels = periods[0]
    others = sum(map(bool, header.names[labels:])) - len(periods)
    unnamed = [at for at in range(labels, len(header.names)) if not header.names[at]]
    if others * 2 > len(periods) or any(
        _mostly("number", cells.table.column(at)) for at in unnamed
    ):
        return False
    has_words = any(_mostly("text", cells.table.column(at)) for at in periods[-3:])
    # If there are many undated number columns too, the rows are records and are left as they are.
    figures = sum(_mostly("number", cells.table.column(at)) for at in range(labels))
    return not has_words and figures * 2 < len(periods)


def _mostly(kind: CellKind, column: pa.ChunkedArray) -> bool:
    kinds = [cell_kind(cell) for cell in sample(column)]
    return kinds.count(kind) * 2 > len(kinds)


def turned(cells: Cells, header: Header, positions: list[int]) -> tuple[Cells, Header]:
    """Each column becomes a row, numbered as that column is in the file."""
    limits.check_columns(len(cells) + 1)
    periods = period_columns(header.names)
    has_periods = len(periods) > 1
    labels = periods[0] if has_periods else 1
    # Unnamed columns between the periods hold their flags.
    moved = [at for at in range(labels, len(positions)) if header.names[at] or not has_periods]
    flags = {
        positions[at] + 1: Reason(LayoutReason.FLAGS)
        for at in range(labels, len(positions))
        if has_periods and not header.names[at]
    }
    titles = [year_in(header.names[at]) or header.names[at] or None for at in moved]

    chunks = [chunk for at in moved for chunk in cells.table.column(at).chunks]
    by_column = pa.chunked_array(chunks, pa.string()).combine_chunks()
    by_row = by_column.take(np.arange(len(by_column)).reshape(len(moved), len(cells)).T.ravel())
    columns = [by_row.slice(at * len(moved), len(moved)) for at in range(len(cells))]
    names = _series_names(cells, labels)
    units = [_shared_measure(cells, header.names[:labels], names)] * len(names)
    if any(titles):
        are_years = all(year_in(header.names[at]) for at in periods)
        corner = ("Year" if are_years else "Period") if has_periods else header.names[0]
        columns, names = [pa.array(titles, pa.string()), *columns], [corner, *names]
        units = ["", *units]
    table = text_table(columns)
    rows = np.array([positions[at] + 1 for at in moved], dtype=np.int64)
    exact = frozenset(table.column_names if cells.exact else ())
    upright = Cells(table, rows, flags, exact, cells.day_zero)
    notes = [*header.notes, *left_out_notes(cells.left_out), Note(LayoutNote.TURNED)]
    return upright, Header(names, units, notes)


def _shared_measure(cells: Cells, headings: list[str], series: list[str]) -> str:
    """The unit and measure that all the rows share, as a unit such as “US$ in GDP”, or ""."""
    what = unit = ""
    for heading, column in zip(headings, cells.table.columns, strict=False):
        words, held = set(name_words(heading)), pc.unique(column).to_pylist()
        label = tidy_name(held[0] or "") if len(held) == 1 else ""
        if not label or label in series or words & _ABOUT_A_LABEL or cell_kind(label) == "number":
            continue
        if words & _UNIT:
            unit = unit or label
        elif words & _MEASURED:
            what = what or label
    if not unit and (bracketed := re.fullmatch(r"(.+) \(([^()]+)\)", what)):
        what, unit = bracketed.groups()
    return " in ".join(filter(None, (unit, what)))


def _series_names(cells: Cells, labels: int) -> list[str]:
    """A name for each row: from a label column that is unique, or else from several joined."""
    columns = [
        [tidy_name(cell) for cell in pc.fill_null(column, "").to_pylist()]
        for column in cells.table.columns[:labels]
    ]
    distinct = [column for column in columns if len(set(column)) == len(cells) and all(column)]
    worded = [column for column in distinct if cell_kind(column[0]) == "text"]
    if distinct:
        return (worded or distinct)[0]
    # A column is used only if it tells more rows apart; a code beside a name does not.
    varied: list[list[str]] = []
    told_apart = 1
    for column in columns:
        if (count := len(set(zip(*varied, column, strict=True)))) > told_apart:
            varied, told_apart = [*varied, column], count
    names = [", ".join(filter(None, parts)) for parts in zip(*varied, strict=True)]
    return names or [""] * len(cells)
