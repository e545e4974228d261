"""Data without a file: pasted from a spreadsheet, or typed into a grid."""

import csv

import pandas as pd
import streamlit as st

from lr_core import DataError, read_table
from lr_core.workspace import Source
from pages.server import intake, state
from pages.widgets.text import plain

GRID_COLUMNS = list("ABCDE")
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
        st.caption("The first row holds the column names.")
        grid = st.data_editor(
            _typed_so_far(),
            num_rows="dynamic",
            hide_index=True,
            key="grid",
            alt="A grid to type data in",
        )
        if st.button("Use typed data", type="primary"):
            filled = grid.loc[:, grid.fillna("").ne("").any()]
            _use(
                Source(
                    TYPED,
                    filled.to_csv(sep="\t", header=False, index=False).encode(),
                    is_typed=True,
                )
            )


def _typed_so_far() -> pd.DataFrame:
    """What was typed last, with blank rows to go on in."""
    sources = (
        (each.source for each in desk.latest_by_source) if (desk := state.visitor().desk) else ()
    )
    text = next((source.content.decode() for source in sources if source.name == TYPED), "x\ty")
    rows = [row for row in csv.reader(text.splitlines(), delimiter="\t") if any(row)]
    grid = pd.DataFrame(rows, dtype="str")
    grid = grid.reindex(index=range(len(rows) + GRID_ROWS), columns=range(len(GRID_COLUMNS)))
    return grid.set_axis(GRID_COLUMNS, axis=1).astype("str").fillna("")


def _use(source: Source) -> None:
    """Tried here first, so that a refusal leaves what was typed in the dialog."""
    try:
        read_table(source.content, name=source.name)
    except DataError as error:
        st.error(plain(error))
    else:
        intake.receive(source)
        st.rerun()
