"""The table itself, with cells that can be corrected, its columns, and the rows left out."""

from contextlib import suppress
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from lr_core import DataError, Table
from lr_core.table.roles import role_of
from lr_core.table.rows import marks_of
from lr_core.table.steps import Edit
from lr_core.wording import count
from lr_core.workspace.typed import Spelling, read_count
from pages.parts import step_forms
from pages.server import state
from pages.widgets import inputs, views
from pages.widgets.text import plain

ROWS_SHOWN = 500
COLUMNS_SHOWN = 100
MOST_REFUSALS_NAMED = 10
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
            row, _ = inputs.entered(
                f"Show {ROWS_SHOWN} rows from row",
                partial(read_count, least=1),
                value=str(frame.index[0]),
                width=220,
            )
            first_row = min(int(frame.index.searchsorted(row or 0)), len(frame) - 1)
        if len(frame.columns) > COLUMNS_SHOWN:
            column = st.selectbox(f"Show {COLUMNS_SHOWN} columns from", frame.columns, width=220)
            first_column = frame.columns.get_loc(column)
        st.caption("Double-click a cell to correct it. Write numbers and dates as your file does.")
    part = frame.iloc[
        first_row : first_row + ROWS_SHOWN, first_column : first_column + COLUMNS_SHOWN
    ]
    # Streamlit knows the columns by position, so that no name of the user's can clash with its own.
    settings = {str(place): _column(table, name) for place, name in enumerate(part.columns)}
    key = f"cells {_grid_version()} {first_row} {first_column}"
    spellings = [(name, Spelling.of(table, name)) for name in part.columns]
    texts = state.remember(
        "cell texts", (table, first_row, first_column), partial(_texts, part, spellings)
    )
    with st.container():
        _say_refusals()
    st.data_editor(
        texts,
        column_config=settings,
        disabled=["_index"],
        hide_index=False,
        placeholder="",
        key=key,
        on_change=_take_edits,
        args=(key, part.index.tolist(), spellings),
        alt="The table as it was read",
    )
    if table.steps:
        views.download_table(frame, "prepared table", table)


def _grid_version() -> int:
    """A number for the grid's key. Edits in the grid keep it, and so keep the scroll position."""
    space, session = state.workspace(), st.session_state
    shown = (space.source.serial, space.reading, space.steps)
    if session.get("grid shows") != shown:
        session.update({"grid shows": shown, "grid version": session.get("grid version", 0) + 1})
    return session["grid version"]


def _texts(part: pd.DataFrame, spellings: list[tuple[str, Spelling]]) -> pd.DataFrame:
    """Every cell is text, since Streamlit's number cells would take 2291,38 for 229138."""
    texts = {
        str(place): [spelling.show(value) for value in part[name].tolist()]
        for place, (name, spelling) in enumerate(spellings)
    }
    return pd.DataFrame(texts, index=part.index.rename("Row"), dtype="str")


def _column(table: Table, name: str) -> Any:
    alignment: Any = "right" if table.kind(name) == "number" else "left"
    return st.column_config.TextColumn(name, disabled=name in table.questions, alignment=alignment)


def _take_edits(key: str, rows: list[int], spellings: list[tuple[str, Spelling]]) -> None:
    space, edits, refusals, is_as_shown = state.workspace(), [], [], True
    for place, changed in st.session_state[key]["edited_rows"].items():
        for position, text in changed.items():
            row, (name, spelling) = rows[int(place)], spellings[int(position)]
            try:
                value = spelling.read(text or "")
            except DataError as error:
                refusals.append(f"{name} in row {row:,} was not changed. {error}")
            else:
                if spelling.show(value) != spelling.show(space.table.frame[name].get(row)):
                    edits.append(Edit(row, name, value))
                is_as_shown &= spelling.show(value) == (text or "")
    # The grid reports all its edits each time, even those of rows that a filter has since removed.
    edits = [edit.moved_to(*marks_of(space.table, [edit.row])) for edit in edits]
    done = {(step.corrects, step.reads): step for step in space.steps}
    fresh = [edit for edit in edits if done.get((edit.corrects, edit.reads)) != edit]
    after = (space.source.serial, space.reading, (*space.steps, *fresh))
    # A grid keeps showing the typed text. If that was refused or read differently, replace it.
    st.session_state["grid shows"] = after if is_as_shown and not refusals else None
    st.session_state["grid refusals"] = (after, refusals)
    if fresh:
        step_forms.add(*fresh)


def _say_refusals() -> None:
    """Shows why cells of the last edit were refused, until the table changes again."""
    after, refusals = st.session_state.get("grid refusals", (None, []))
    if refusals and after == st.session_state["grid shows"]:
        named, more = refusals[:MOST_REFUSALS_NAMED], len(refusals) - MOST_REFUSALS_NAMED
        named += [f"{count(more, 'more cell')} could not be read either."] * (more > 0)
        st.error("  \n".join(map(plain, named)))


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
    if marks := state.workspace().left_out:  # those left out before a summary too
        label = f"Put back {count(len(marks), 'row')}"
        st.button(label, icon=":material/undo:", on_click=state.change, kwargs={"left_out": ()})


def _reasons(reasons: pd.Series, total: int, use: str) -> None:
    gone = len(reasons)
    st.markdown(plain(f"Of {count(total, 'row')}, {total - gone:,} {use} and {gone:,} left out."))
    if gone:
        tally = reasons.value_counts().head(10)
        st.markdown(
            "\n".join(f"- {plain(reason)}: {count(rows, 'row')}" for reason, rows in tally.items())
        )
        views.answers(reasons.to_frame("Reason"), f"Rows not {use}", state.workspace())
