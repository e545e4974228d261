"""Data without a file: pasted from a spreadsheet, or typed into a grid."""

import csv
import io
from dataclasses import replace

import pandas as pd
import streamlit as st

from lr_core import DataError, read_table
from lr_core.workspace import Source, Workspace
from lr_core.workspace.typed import Spelling
from pages.server import intake, state
from pages.widgets.text import plain

GRID_COLUMNS = list("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
# The grid silently drops cells pasted past its last column. Data this near it brings a warning.
EDGE_COLUMNS = 3
GRID_ROWS = 12
TYPED = "Typed data"


@st.dialog("Paste or type data", width="medium")
def paste_or_type() -> None:
    pasting, typing = st.tabs(["Paste", "Type"])
    with pasting, st.form("paste", border=False):
        text = st.text_area(
            "Copy cells in your spreadsheet, with their names, and paste here", height=260
        )
        if st.form_submit_button("Use pasted data", type="primary"):
            _use(Source("Pasted data", text.encode(), is_typed=True))
    with typing:
        _type()


def _type() -> None:
    st.caption("The first row holds the column names.")
    earlier = _typed_last()
    rows = _corrected_rows(earlier) if earlier else [["x", "y"]]
    grid = st.data_editor(
        _with_empty_cells(rows),
        column_config={name: st.column_config.TextColumn(width=110) for name in GRID_COLUMNS},
        num_rows="dynamic",
        hide_index=True,
        key="grid",
        alt="A grid to type data in",
    ).fillna("")
    is_filled = grid.ne("").any()
    if is_filled.iloc[-EDGE_COLUMNS:].any():
        st.warning(
            f"This grid ends at column {GRID_COLUMNS[-1]}, and anything pasted beyond it is cut "
            "off. For a wider table, use the Paste tab."
        )
    if st.button("Use typed data", type="primary"):
        filled = grid.loc[:, is_filled]
        content = filled.to_csv(sep="\t", header=False, index=False).encode()
        is_same = _is_same_table(rows, filled.to_numpy().tolist())
        _use(Source(TYPED, content, is_typed=True), earlier if is_same else None)


def _typed_last() -> Workspace | None:
    desk = state.visitor().desk
    works = desk.latest_by_source if desk else []
    return next(
        (work for work in works if work.source.is_typed and work.source.name == TYPED), None
    )


def _corrected_rows(work: Workspace) -> list[list[str]]:
    """What was typed, with the corrections that were made on the Data page since."""
    rows = list(csv.reader(io.StringIO(work.source.content.decode()), delimiter="\t"))
    table, corrected = work.as_read, work.table.stages[0]
    names = list(table.frame.columns)
    # Only then does each cell of the table match one of the grid. Otherwise corrections stay steps.
    if not table.layout.turned and len(names) == len(rows[0]):
        for step in corrected.steps:
            row = step.corrects
            if isinstance(row, int) and row in corrected.frame.index and step.reads[0] in names:
                name = step.reads[0]
                text = Spelling.of(table, name).show(
                    corrected.frame.at[row, corrected.name_now(name)]
                )
                rows[row - 1][names.index(name)] = text
    return [row for row in rows if any(row)]


def _with_empty_cells(rows: list[list[str]]) -> pd.DataFrame:
    grid = pd.DataFrame(rows, dtype="str")
    grid = grid.reindex(index=range(len(rows) + GRID_ROWS), columns=range(len(GRID_COLUMNS)))
    return grid.set_axis(GRID_COLUMNS, axis=1).astype("str").fillna("")


def _is_same_table(old: list[list[str]], new: list[list[str]]) -> bool:
    """Whether the column names, and at least half of the rows, are still there."""
    kept = {tuple(row[: len(old[0])]) for row in new}
    names, *rows = (tuple(row) in kept for row in old)
    return names and 2 * sum(rows) >= len(rows)


def _use(source: Source, continued: Workspace | None = None) -> None:
    """Reads the data before closing the dialog, so that an error does not lose what was typed."""
    try:
        read_table(source.content, name=source.name)
    except DataError as error:
        st.error(plain(error))
    else:
        if continued is None:
            intake.receive(source)
        else:
            state.propose(
                lambda: continued.with_data(replace(source, serial=continued.source.serial))
            )
        st.rerun()
