"""Rows that are pasted or uploaded beside the main table, to get many answers at once."""

from functools import partial
from typing import Any

import streamlit as st

from lr_core import Table, read_table
from lr_core.workspace.typed import Spelling
from pages.server import state
from pages.widgets.text import plain


def pasted_table(key: str, label: str, example: str = "") -> Table | None:
    return table_of(key, *paste_or_upload(key, label, example))


def paste_or_upload(key: str, label: str, example: str = "") -> tuple[str, Any]:
    """Returns the text and the file. New text replaces the file; folding the section keeps both."""
    serial, session = state.workspace().source.serial, st.session_state
    uploader = f"{key} upload {session.get(f'{key} uploads', 0)}"

    def keep(upload: Any) -> None:
        state.visitor().memo[f"{key} upload"] = (serial, upload)

    def take_upload() -> None:
        """Keeps the file in the memo, since an uploader loses it when its section is folded."""
        keep(session[uploader])
        session[f"{key} uploads"] = session.get(f"{key} uploads", 0) + 1

    text = st.text_area(
        label,
        key=f"{key} {serial}",
        placeholder=example,
        persist_state="session",
        on_change=keep,
        args=(None,),
    )
    st.file_uploader("Or upload them", key=uploader, on_change=take_upload)
    upload: Any = state.remember(f"{key} upload", serial, lambda: None)
    if upload is not None:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(f"Using the rows of {upload.name}."), width="content")
            st.button("Remove this file", f"{key} remove", on_click=keep, args=(None,))
    return text, upload


def table_of(key: str, text: str, upload: Any) -> Table | None:
    """None if there are no rows yet, or a question about how to read a column is unanswered."""
    if upload is None and not text.strip():
        return None
    identity = upload.file_id if upload else text
    read = partial(read_table, upload.getvalue() if upload else text.encode())
    table = state.remember(f"{key} rows", identity, read)
    answers: dict[str, Any] = {}
    for question in table.questions.values():
        ways = {plain(answer.description): answer.value for answer in question.answers}
        # Pasted text takes the main file's decimal mark and date order. An upload may differ.
        own = Spelling.of(state.workspace().table, question.column)
        known = {"decimal": own.decimal, "date_order": own.date_order}.get(question.option)
        chosen = next((way for way in ways if ways[way] == known and not upload), None)
        if chosen is None:
            chosen = st.radio(
                plain(question.text),
                list(ways),
                index=None,
                key=f"{key} {hash((identity, question))}",
                persist_state="session",
            )
        else:
            st.caption(f"{plain(question.column)} is read as in your file: {chosen}")
        if chosen is None:
            return None
        answers.setdefault(question.option, {})[question.column] = ways[chosen]
    if answers:
        table = state.remember(f"{key} answered", (table, answers), lambda: read(**answers))
    if table.notes:
        st.caption("\n".join(f"- {plain(note)}" for note in table.notes))
    return table
