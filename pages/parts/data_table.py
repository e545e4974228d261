"""The table itself, with cells that can be corrected, its columns, and the rows left out."""

from contextlib import suppress
from datetime import datetime
from typing import Any

import pandas as pd
import streamlit as st

from lr_core import DataError, Table
from lr_core.table.roles import role_of
from lr_core.table.rows import marks_of
from lr_core.table.steps import Edit
from lr_core.table.table import Kind
from lr_core.wording import count
from pages.parts import step_forms
from pages.server import state
from pages.widgets import views
from pages.widgets.text import plain

ROWS_SHOWN = 500
COLUMNS_SHOWN = 100
ROLES = {
    "quantity": "",
    "time": "time",
    "category": "category",
    "label": "label or code",
    "counter": "row counter",
}


def draw_cells(table: Table) -> None:
    frame = table.frame
    first_row = first_column = 0
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(frame) > ROWS_SHOWN:
            row = st.number_input(
                f"Show {ROWS_SHOWN} rows from row", 1, value=int(frame.index[0]), width=220
            )
            first_row = min(int(frame.index.searchsorted(row)), len(frame) - 1)
        if len(frame.columns) > COLUMNS_SHOWN:
            column = st.selectbox(f"Show {COLUMNS_SHOWN} columns from", frame.columns, width=220)
            first_column = frame.columns.get_loc(column)
        st.caption("Double-click a cell to correct it. Type numbers plainly, such as 1234.5.")
    part = frame.iloc[
        first_row : first_row + ROWS_SHOWN, first_column : first_column + COLUMNS_SHOWN
    ]
    # Streamlit knows the columns by position, so that no name of the user's can clash with its own.
    settings = {str(place): _column(table, part[name]) for place, name in enumerate(part.columns)}
    key = f"cells {_grid_version()} {first_row} {first_column}"
    columns = [(name, table.kind(name)) for name in part.columns]
    st.data_editor(
        part.set_axis(list(settings), axis=1).rename_axis("Row"),
        column_config=settings,
        disabled=["_index"],
        hide_index=False,
        placeholder="",
        key=key,
        on_change=_take_edits,
        args=(key, part.index.tolist(), columns),
        alt="The table as it was read",
    )
    if table.steps:
        views.download_table(frame, "prepared table", table)


def _grid_version() -> int:
    """The grid, and its scroll, last through its own edits. Any other change needs a new one."""
    space, session = state.workspace(), st.session_state
    shown = (space.source.serial, space.reading, space.steps)
    if session.get("grid shows") != shown:
        session.update({"grid shows": shown, "grid version": session.get("grid version", 0) + 1})
    return session["grid version"]


def _column(table: Table, cells: pd.Series) -> Any:
    name = str(cells.name)
    unsettled = name in table.questions
    if table.kind(name) == "number":
        return st.column_config.NumberColumn(name, format="%.15g", disabled=unsettled)
    if table.kind(name) == "text":
        return st.column_config.TextColumn(name, disabled=unsettled)
    whole_days = bool((cells.dropna().dt.normalize() == cells.dropna()).all())
    spelling = "D MMM YYYY" if whole_days else "D MMM YYYY HH:mm:ss"
    return st.column_config.DatetimeColumn(name, format=spelling, disabled=unsettled)


def _take_edits(key: str, rows: list[int], columns: list[tuple[str, Kind]]) -> None:
    edits = []
    for place, changed in st.session_state[key]["edited_rows"].items():
        for position, value in changed.items():
            name, kind = columns[int(position)]
            if value is not None and kind != "text":
                value = (
                    float(value)
                    if kind == "number"
                    else datetime.fromisoformat(value).replace(tzinfo=None)
                )
            edits.append(Edit(rows[int(place)], name, None if value == "" else value))
    # The grid reports all its edits each time.
    space = state.workspace()
    edits = [edit.moved_to(*marks_of(space.table, [edit.row])) for edit in edits]
    done = {(step.corrects, step.reads): step for step in space.steps}
    fresh = [edit for edit in edits if done.get((edit.corrects, edit.reads)) != edit]
    st.session_state["grid shows"] = (space.source.serial, space.reading, (*space.steps, *fresh))
    step_forms.add(*fresh)


def draw_columns(table: Table) -> None:
    st.header("Columns", anchor=False)

    def describe() -> pd.DataFrame:
        names = table.frame.columns[:COLUMNS_SHOWN]
        return pd.DataFrame(
            {
                "Column": names,
                "Type": [
                    "to be settled" if name in table.questions else table.kind(name)
                    for name in names
                ],
                "Taken as": [ROLES[role_of(table, name)] for name in names],
                "Unit": [table.units.get(name, "") for name in names],
                "Cells with no value": [int(table.frame[name].isna().sum()) for name in names],
            }
        )

    views.grid(state.remember("columns", table, describe), "Each column's type", index=None)
    if len(table.frame.columns) > COLUMNS_SHOWN:
        st.caption(f"The first {COLUMNS_SHOWN} of {len(table.frame.columns):,} columns.")


def draw_left_out(table: Table) -> None:
    st.header("Rows left out", anchor=False)
    reasons, use = table.left_out, "kept"
    with suppress(DataError):  # the Fit page says what is wrong
        line = state.workspace().line
        reasons, use = line.left_out, f"used to fit {line.choices.y}"
    _reasons(reasons, table.row_count, use)
    while table.summarised_from is not None:
        table = table.summarised_from
        _reasons(table.left_out, table.row_count, "summarised")
    if state.workspace().leave_out:
        views.put_back_button()


def _reasons(reasons: pd.Series, total: int, use: str) -> None:
    gone = len(reasons)
    st.markdown(plain(f"Of {count(total, 'row')}, {total - gone:,} {use} and {gone:,} left out."))
    if gone:
        tally = reasons.value_counts().head(10)
        st.markdown(
            "\n".join(f"- {plain(reason)}: {count(rows, 'row')}" for reason, rows in tally.items())
        )
        views.answers(reasons.to_frame("Reason"), f"Rows not {use}", state.workspace())
