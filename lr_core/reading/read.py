"""read_table: the steps from a file to a Table, in order."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from lr_core.errors import DataError
from lr_core.reading import assemble
from lr_core.reading.cells import Cells, Grid, Row
from lr_core.reading.columns.column import Column
from lr_core.reading.columns.date_parts import with_joined_date
from lr_core.reading.columns.infer import type_columns
from lr_core.reading.files.csv import DelimitedText
from lr_core.reading.files.csv_rows import OVERLONG
from lr_core.reading.files.encoding import decode, load
from lr_core.reading.files.not_a_table import refuse_prose
from lr_core.reading.files.workbook import is_workbook, open_sheet
from lr_core.reading.layout import non_data_rows, transpose
from lr_core.reading.layout.column_names import Header, read_header, unique_names
from lr_core.reading.layout.find_table import Place, locate
from lr_core.reading.layout.totals import find_totals
from lr_core.reading.options import Options
from lr_core.table.notes import Note
from lr_core.table.phrases.files import FileNote
from lr_core.table.phrases.layout import LayoutNote
from lr_core.table.table import Kind, Layout, Table

Progress = Callable[[float, str], None]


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
    options = Options(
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
    place = locate(grid, header_row)
    if layout.sheet is None:
        refuse_prose(place, layout.separator)
    cells, header, is_turned = _cut_out(grid, place, read_header(place, layout.separator), options)
    del grid  # and with it the file's text, which a large table needs the room of
    header_number = 0 if place.header is None else place.header + 1
    layout = replace(layout, header_row=header_number, turned=is_turned)

    def typed(cells: Cells, start: float, stretch: float) -> dict[str, Column]:
        def step(share: float) -> None:
            report(start + share * stretch, "Reading the columns")

        _require_rows(cells)
        step(0)
        return type_columns(cells, options, layout.separator, step)

    columns = typed(cells, 0.4, 0.4)
    header_cells: Row = [] if place.header is None else place.rows[place.header]
    # A stray row may have swayed a column's type, so the columns are read again without it.
    if found := non_data_rows.find_strays(cells, columns, header_cells):
        cells = cells.leaving_out(found)
        columns = typed(cells, 0.8, 0.1)
    totals, doubts = ({}, []) if keep_totals else find_totals(cells, columns)
    if totals:
        cells = cells.leaving_out(totals)
        columns = typed(cells, 0.9, 0.1)

    units = dict(zip(header.names, header.units, strict=True))
    units |= {title: column.unit for title, column in columns.items() if column.unit}
    columns = with_joined_date(columns)
    options.check_names(list(columns))
    notes += header.notes + assemble.left_out_notes(cells.left_out) + doubts
    table = Table(
        assemble.frame_of(columns, cells.rows),
        name or (Path(source).name if isinstance(source, str | os.PathLike) else "table"),
        assumed=(*map(_record, notes), *assemble.column_notes(columns)),
        doubts=tuple(column.doubt for column in columns.values() if column.doubt),
        questions={title: column.question for title, column in columns.items() if column.question},
        left_out=assemble.left_out_of(cells.left_out),
        unread={
            title: assemble.unread_of(column, cells.rows)
            for title, column in columns.items()
            if column.unread
        },
        units={title: unit for title, unit in units.items() if unit},
        layout=layout,
    )
    report(1.0, "Done")
    return table


def _record(note: Note | str) -> Note:
    return note if isinstance(note, Note) else Note(LayoutNote.UNWORDED, facts={"text": note})


def _open(data: bytes, options: Options) -> tuple[Grid, Layout, list[Note]]:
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


def _cut_out(
    grid: Grid, place: Place, header: Header, options: Options
) -> tuple[Cells, Header, bool]:
    """The table's own rows and columns, upright and under their final names."""
    cells = non_data_rows.without_blank_rows(grid.body(place.start, len(header.names)))
    _require_rows(cells)
    cells, footnotes = non_data_rows.without_footnotes(cells, place.profile)
    cells = non_data_rows.without_later_tables(cells, place)
    _require_rows(cells)

    # A column with neither a name nor a value is only a separator too many.
    kept = [
        at
        for at, title in enumerate(header.names)
        if title or cells.table.column(at).null_count < len(cells)
    ]
    cells = replace(cells, table=cells.table.select(kept))
    names, units = [header.names[at] for at in kept], [header.units[at] for at in kept]
    header = Header(
        names, units, header.notes + footnotes + cells.notes_by(unique_names(names, kept))
    )
    is_turned = (
        transpose.has_periods_across(cells, header) if options.turn is None else options.turn
    )
    if is_turned:
        cells, header = transpose.turned(cells, header, kept)
        kept = list(range(len(header.names)))
    names = unique_names(header.names, kept)
    exact = {
        new for old, new in zip(cells.table.column_names, names, strict=True) if old in cells.exact
    }
    cells = replace(cells, table=cells.table.rename_columns(names), exact=frozenset(exact))
    return cells, replace(header, names=names), bool(is_turned)


def _require_rows(cells: Cells) -> None:
    overlong = [row for row, reason in cells.left_out.items() if reason == OVERLONG]
    if len(overlong) > len(cells):
        raise DataError(
            f"Row {overlong[0]:,} and most others have more cells than the header has names. "
            "If numbers or texts hold the separator, save the file again with quotes around them."
        )
    if not len(cells):
        raise DataError(
            "This file has a header but no rows of data. Add the rows and open it again."
        )
