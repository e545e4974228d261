"""Extracts one table from a file or sheet, transposes it if needed, and names its columns."""

from dataclasses import dataclass, replace

from lr_core.errors import DataError
from lr_core.reading.cells import Cells, Grid, Row
from lr_core.reading.files.csv_rows import OVERLONG
from lr_core.reading.files.not_a_table import refuse_prose
from lr_core.reading.layout import stacked_tables, transpose
from lr_core.reading.layout.column_names import Header, read_header, unique_names
from lr_core.reading.layout.find_table import Place, locate
from lr_core.reading.layout.non_data_rows import without_blank_rows, without_footnotes
from lr_core.reading.options import ReadOptions
from lr_core.table.notes import Note
from lr_core.table.phrases.layout import LayoutNote
from lr_core.table.table import Layout


@dataclass(frozen=True)
class Found:
    cells: Cells
    header: Header
    # The header as the file has it, for finding its repeats among the data.
    header_cells: Row
    layout: Layout


def cut_out(grid: Grid, layout: Layout, options: ReadOptions) -> Found:
    chosen, skipped = options.header_row, 0
    is_beyond_top = bool(chosen and len(grid.top(chosen)) < chosen)
    place, header, cells = _read(grid, None if is_beyond_top else chosen, layout)
    if is_beyond_top or stacked_tables.could_hold_more(place, cells):
        section, tables = stacked_tables.split(grid, chosen, max(map(len, place.rows)))
        if section:
            skipped = section.skipped
            place, header, cells = _read(section, chosen and chosen - skipped, layout)
            layout = replace(layout, tables=tuple((its.header_row, its.title) for its in tables))
        elif is_beyond_top:
            raise DataError(f"Row {chosen} is empty or out of reach. Choose another header row.")
    if layout.sheet is None and not layout.tables:
        refuse_prose(place, layout.separator)
    cells, notes = without_footnotes(require_rows(cells), place.profile, options.rows or {})
    if layout.tables and chosen is None:
        notes.insert(0, Note(LayoutNote.FIRST_TABLE, facts={"count": len(layout.tables)}))
    header = replace(header, notes=header.notes + notes)
    cells, header, is_turned = _upright(require_rows(cells), header, options)
    header_row = 0 if place.header is None else skipped + place.header + 1
    header_cells = [] if place.header is None else place.rows[place.header]
    layout = replace(layout, header_row=header_row, turned=is_turned)
    return Found(cells, header, header_cells, layout)


def _read(grid: Grid, header_row: int | None, layout: Layout) -> tuple[Place, Header, Cells]:
    place = locate(grid, header_row)
    header = read_header(place, layout.separator)
    return place, header, without_blank_rows(grid.body(place.start, len(header.names)))


def _upright(cells: Cells, header: Header, options: ReadOptions) -> tuple[Cells, Header, bool]:
    # A column with neither a name nor a value comes from a spare separator.
    kept = [
        at
        for at, title in enumerate(header.names)
        if title or cells.table.column(at).null_count < len(cells)
    ]
    if len(kept) < len(header.names):
        cells = replace(cells, table=cells.table.select(kept))
    names, units = [header.names[at] for at in kept], [header.units[at] for at in kept]
    header = Header(names, units, header.notes + cells.notes_by(unique_names(names, kept)))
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


def require_rows(cells: Cells) -> Cells:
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
    return cells
