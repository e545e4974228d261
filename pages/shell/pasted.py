"""Rows that are pasted or uploaded beside the main table, to get many answers at once."""

from functools import partial
from typing import Any

import streamlit as st

from lr_core import Table, read_table
from pages.shell import state
from pages.shell.text import plain


def pasted_table(
    key: str, label: str, example: str = "", separator: str | None = None
) -> Table | None:
    """None until there are rows, each column with one reading. `separator` is for pasted text."""
    box = f"{key} {state.workspace().source.serial}"
    text = st.text_area(label, key=box, placeholder=example, persist_state="session")
    upload = st.file_uploader("Or upload them", key=f"{key} file")
    if upload is None and not text.strip():
        return None
    content = upload.getvalue() if upload else text.encode()
    identity = upload.file_id if upload else text
    read = partial(read_table, content, separator=None if upload else separator)
    table = state.remember(f"{key} rows", identity, read)
    answers: dict[str, Any] = {}
    for question in table.questions.values():
        ways = {plain(answer.description): answer.value for answer in question.answers}
        chosen = st.radio(plain(question.text), list(ways), index=None)
        if chosen is None:
            return None
        answers.setdefault(question.option, {})[question.column] = ways[chosen]
    if not answers:
        return table
    return state.remember(f"{key} answered", (table, answers), lambda: read(**answers))
