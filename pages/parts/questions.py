"""The reader's questions, put where the user is working, with one click for each answer."""

import streamlit as st

from lr_core import Table, Workspace
from lr_core.table.table import Question
from pages.server import state
from pages.widgets.text import plain

MOST_AT_ONCE = 3


def ask_first(work: Workspace, *shown: str | None) -> None:
    """No result is shown while a column that it needs can be read two ways."""
    if questions := work.open_questions(*shown):
        st.title("One question about your file", anchor=False)
        ask(questions[:1])
        st.stop()
    ask(work.table.doubts_about(work.columns_needed(*shown)))


def ask(questions: list[Question]) -> None:
    table = state.workspace().as_read
    with st.container(gap="xsmall"):
        for question in questions[:MOST_AT_ONCE]:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.warning(plain(question.text), icon=":material/help:")
                for answer in question.answers:
                    st.button(
                        plain(answer.description),
                        f"answer {question.column} {question.rows[:1]} {answer.value}",
                        on_click=_answer,
                        args=(question.option, _subjects(table, question), answer.value),
                    )


def _subjects(table: Table, question: Question) -> list[str] | list[int]:
    """The rows or columns that an answer applies to. Columns with the same question share it."""
    if question.column is None:
        return list(question.rows)
    if question.column not in table.questions:
        return [question.column]
    ways = [answer.value for answer in question.answers]
    return [
        name
        for name, other in table.questions.items()
        if [answer.value for answer in other.answers] == ways
    ]


def _answer(option: str, subjects: list[str] | list[int], value: str) -> None:
    reading = state.workspace().reading.answered(option, subjects, value)
    state.propose(lambda: state.workspace().with_reading(reading))
