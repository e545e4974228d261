"""Turns a table with years across the top upright."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading import limits
from lr_core.reading.assemble import left_out_notes
from lr_core.reading.cells import Cells, sample, text_table
from lr_core.reading.header import Header, tidy_name
from lr_core.reading.kinds import CellKind, cell_kind
from lr_core.reading.periods import period_columns, year_in

_FEWEST_PERIODS = 3


def has_periods_across(cells: Cells, header: Header) -> bool:
    periods = period_columns(header.names)
    if len(periods) < _FEWEST_PERIODS:
        return False
    labels, later = periods[0], len(header.names) - periods[0] - len(periods)
    if later * 2 > len(periods) or len(cells) >= limits.MAX_COLUMNS:
        return False
    has_words = any(_mostly("text", cells.table.column(at)) for at in periods[-3:])
    # Beside columns of measurements, a few dated columns are just more measurements.
    figures = sum(_mostly("number", cells.table.column(at)) for at in range(labels))
    return not has_words and figures * 2 < len(periods)


def _mostly(kind: CellKind, column: pa.ChunkedArray) -> bool:
    kinds = [cell_kind(cell) for cell in sample(column)]
    return kinds.count(kind) * 2 > len(kinds)


def turned(cells: Cells, header: Header, positions: list[int]) -> tuple[Cells, Header]:
    """Each column becomes a row, numbered as that column is in the file."""
    limits.check_columns(len(cells) + 1)
    periods = period_columns(header.names)
    labels = periods[0] if len(periods) > 1 else 1
    titles = header.names[labels:]
    are_years = len(periods) > 1 and all(year_in(header.names[at]) for at in periods)
    first = pa.array([(year_in(title) or title) or None for title in titles], pa.string())
    corner = "Year" if are_years else "Period" if len(periods) > 1 else header.names[0]

    chunks = [chunk for column in cells.table.columns[labels:] for chunk in column.chunks]
    by_column = pa.chunked_array(chunks, pa.string()).combine_chunks()
    height = len(titles)
    by_row = by_column.take(np.arange(len(by_column)).reshape(height, len(cells)).T.ravel())
    table = text_table([first, *(by_row.slice(at * height, height) for at in range(len(cells)))])
    exact = frozenset(table.column_names[1:] if cells.exact else ())
    notes = [
        "Turned the table upright: each row of the file is now a column. "
        "Row numbers are the file's column numbers."
    ]
    notes += [f"Before turning: {note}" for note in left_out_notes(cells.left_out)]
    names = [corner, *_series_names(cells, labels)]
    upright = Cells(table, np.array(positions[labels:], dtype=np.int64) + 1, exact=exact)
    return upright, replace(
        header, names=names, units=[""] * len(names), notes=header.notes + notes
    )


def _series_names(cells: Cells, labels: int) -> list[str]:
    """From the first column that tells all rows apart, or else from all that differ."""
    columns = [
        [tidy_name(cell) for cell in pc.fill_null(column, "").to_pylist()]
        for column in cells.table.columns[:labels]
    ]
    distinct = [column for column in columns if len(set(column)) == len(cells) and all(column)]
    worded = [column for column in distinct if cell_kind(column[0]) == "text"]
    if distinct:
        return (worded or distinct)[0]
    # A code beside a name says nothing new.
    varied: list[list[str]] = []
    for column in columns:
        if len(set(zip(*varied, column, strict=True))) > max(
            len(set(zip(*varied, strict=True))), 1
        ):
            varied.append(column)
    names = [", ".join(filter(None, parts)) for parts in zip(*varied, strict=True)]
    return names or [""] * len(cells)
