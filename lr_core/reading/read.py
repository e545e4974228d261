"""read_table: the five stages from a file to a Table, in order."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from lr_core.errors import DataError
from lr_core.reading import assemble
from lr_core.reading.cells import Cells, Grid
from lr_core.reading.columns.column import Column
from lr_core.reading.columns.date_parts import with_joined_date
from lr_core.reading.columns.infer import type_columns
from lr_core.reading.files.csv import DelimitedText
from lr_core.reading.files.encoding import decode, load
from lr_core.reading.files.workbook import is_workbook, open_sheet
from lr_core.reading.layout.cut_out import Found, cut_out, require_rows
from lr_core.reading.layout.non_data_rows import find_strays
from lr_core.reading.layout.totals import find_totals
from lr_core.reading.options import ReadOptions
from lr_core.table.notes import Note, Reason
from lr_core.table.phrases.files import FileNote
from lr_core.table.phrases.layout import LayoutReason
from lr_core.table.table import Kind, Layout, Question, Table

Progress = Callable[[float, str], None]
Columns = dict[str, Column]
Retype = Callable[[Cells], Columns]


def read_table(
    source: str | os.PathLike | bytes,
    *,
    name: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    decimal: str | Mapping[str, str] | None = None,
    date_order: str | Mapping[str, str] | None = None,
    types: Mapping[str, Kind] | None = None,
    missing: Sequence[str] | None = None,
    turn: bool | None = None,
    keep_totals: bool = False,
    codes: str | Mapping[str, str] | None = None,
    rows: Mapping[int, str] | None = None,
    progress: Progress | None = None,
) -> Table:
    """Reads a text file or a workbook, given as a path or as bytes.

    An option left at None is worked out, and `notes` on the Table say how. docs/reading.md
    describes each option and each rule.
    """
    options = ReadOptions(
        sheet,
        header_row,
        separator,
        encoding,
        decimal,
        date_order,
        types,
        missing,
        turn,
        codes,
        rows,
    )
    report = progress or (lambda share, words: None)
    report(0.0, "Opening the file")
    grid, layout, notes = _open(load(source), options)

    report(0.1, "Finding the table")
    found = cut_out(grid, layout, options)
    del grid  # frees the file's text before the columns are converted

    report(0.4, "Reading the columns")
    type_them = partial(type_columns, options=options, separator=layout.separator)
    columns = type_them(
        found.cells, progress=lambda share: report(0.4 + share / 2, "Reading the columns")
    )

    report(0.9, "Looking for totals")
    retype = partial(type_them, progress=lambda share: None)
    cells, columns, doubts = _only_data(found, columns, options.rows or {}, keep_totals, retype)

    name = name or (Path(source).name if isinstance(source, str | os.PathLike) else "table")
    table = _assembled(name, replace(found, cells=cells), columns, notes, doubts)
    options.check_names(table.frame.columns.tolist())
    report(1.0, "Done")
    return table


def _open(data: bytes, options: ReadOptions) -> tuple[Grid, Layout, list[Note]]:
    if is_workbook(data):
        sheet, layout = open_sheet(data, options.sheet)
        opened = Note(FileNote.SHEET, facts={"sheet": layout.sheet, "count": len(layout.sheets)})
        return sheet, layout, [opened] if options.sheet is None and len(layout.sheets) > 1 else []
    if options.sheet is not None:
        raise DataError(
            f"This is a text file, so it has no sheet “{options.sheet}”. Leave sheet out."
        )
    data, encoding = decode(data, options.encoding)
    marks = options.decimal.values() if isinstance(options.decimal, Mapping) else [options.decimal]
    text = DelimitedText(data, options.separator, next(iter(marks), None))
    is_guessed = options.encoding is None and not encoding.startswith("utf")
    notes = [Note(FileNote.ENCODING, facts={"encoding": encoding})] if is_guessed else []
    return text, Layout(separator=text.separator, encoding=encoding), notes + text.notes


def _only_data(
    found: Found, columns: Columns, answers: Mapping[int, str], keep_totals: bool, retype: Retype
) -> tuple[Cells, Columns, list[Question]]:
    """Removes stray rows and then totals. The user's `answers` override both."""
    cells = found.cells
    strays = find_strays(cells, columns, found.header_cells)
    strays = {at: why for at, why in strays.items() if int(cells.rows[at]) not in answers}
    cells, columns = _without(strays, cells, columns, retype)
    totals, doubts = ({}, []) if keep_totals else find_totals(cells, columns, answers)
    if called := [row for row, answer in answers.items() if answer == "total"]:
        positions = np.flatnonzero(np.isin(cells.rows, called)).tolist()
        totals |= dict.fromkeys(positions, Reason(LayoutReason.CALLED_TOTAL))
    return *_without(totals, cells, columns, retype), doubts


def _without(
    reasons: Mapping[int, Reason], cells: Cells, columns: Columns, retype: Retype
) -> tuple[Cells, Columns]:
    """Drops rows, and retypes the columns that they may have affected.

    Columns that prove a decimal mark or date order are retyped too, as the others follow them.
    """
    if not reasons:
        return cells, columns
    cells = require_rows(cells.leaving_out(reasons))
    guides = {proof: name for name, its in columns.items() for proof in its.proves.items()}
    plain = {
        name: replace(its, values=np.delete(its.values, list(reasons)))
        for name, its in columns.items()
        if its.kind == "number" and not (its.unread or its.remarks or its.question or its.doubt)
    }
    again = [name for name in columns if name not in plain or name in guides.values()]
    return cells, columns | plain | retype(replace(cells, table=cells.table.select(again)))


def _assembled(
    name: str, found: Found, columns: Columns, notes: list[Note], doubts: list[Question]
) -> Table:
    cells, header = found.cells, found.header
    units = dict(zip(header.names, header.units, strict=True))
    units |= {title: column.unit for title, column in columns.items() if column.unit}
    columns = with_joined_date(columns)
    notes = notes + header.notes + assemble.left_out_notes(cells.left_out)
    return Table(
        assemble.frame_of(columns, cells.rows),
        name,
        assumed=(*notes, *assemble.column_notes(columns)),
        doubts=(*doubts, *(column.doubt for column in columns.values() if column.doubt)),
        questions={title: column.question for title, column in columns.items() if column.question},
        left_out=assemble.left_out_of(cells.left_out),
        unread={
            title: assemble.unread_of(column, cells.rows)
            for title, column in columns.items()
            if column.unread
        },
        units={title: unit for title, unit in units.items() if unit},
        spellings={
            title: way for title, its in columns.items() if (way := its.decimal or its.date_order)
        },
        layout=found.layout,
        clock_shifts=assemble.clock_shifts(columns, cells.rows),
    )
