"""The form that joins a second file: its upload, the reader's questions, and the keys."""

from functools import partial

import streamlit as st

from lr_core import DataError, Table
from lr_core.table.matching import matching
from lr_core.table.roles import role_of
from lr_core.table.second_file import SecondFile
from lr_core.table.steps import WAYS_TO_COMBINE, AnyStep, Join
from lr_core.table.table import Question
from lr_core.table.values import local_times
from lr_core.wording import count
from lr_core.workspace import ReadingChoices, Source, Workspace, carrying
from pages.server import state
from pages.server.internals import release_uploads
from pages.server.visitors import ROOM_PER_BYTE, VISITORS, Notice
from pages.widgets.text import plain

KEY_ROLES = ("time", "label", "category", "counter", "quantity")


def draw_upload() -> SecondFile | None:
    """None until there is a file and its questions are answered."""
    key = f"second upload {st.session_state.get('second uploads', 0)}"
    st.file_uploader("A second file, to take columns from", key=key, on_change=_take, args=(key,))
    if (source := state.visitor().to_join) is None:
        return None
    try:
        reading = _reading(source)
        if reading is None:
            return None
        table = source.read(reading)
    except DataError as error:
        st.error(plain(f"{source.name} was not opened. {error}"))
        return None
    file = source.remember("to join", table, lambda: SecondFile.of(table, source.content, reading))
    for place, step in enumerate(state.workspace().steps):
        if step.second_file and step.could_take(table):
            st.button(
                plain(f"Use it in place of {step.second_file.name}, in step {place + 1}"),
                on_click=state.propose,
                args=(partial(_with_newer_file, step, file),),
            )
    return file


def _with_newer_file(step: AnyStep, file: SecondFile) -> Workspace:
    work = state.workspace()
    if step in work.steps:
        work = carrying.with_second_file(work, work.steps.index(step), file)
        state.visitor().to_join = None
    return work


def join(file: SecondFile | None, table: Table, columns: list[str]) -> AnyStep | None:
    if file is None:
        return None
    theirs = list(file.table.frame.columns)
    on = st.selectbox("Match", _likely_keys(table, columns, file.table))
    ranked = _likely_keys(file.table, theirs, table)
    ranked.sort(key=lambda name: (name != on, role_of(file.table, name) != role_of(table, on)))
    other_on = st.selectbox(plain(f"To {file.name}'s"), ranked)
    how = None
    if repeats := state.remember(
        "keys repeat", (table, on, file, other_on), lambda: _repeats(table, on, file, other_on)
    ):
        ways = WAYS_TO_COMBINE
        how = st.selectbox("Several rows match, so take the", ways, None, ways.__getitem__)
    rest = [name for name in theirs if name != other_on]
    wanted = st.multiselect("Add", rest, placeholder="All its columns")
    return None if repeats and how is None else Join(file, on, other_on, how, tuple(wanted))


def _repeats(table: Table, on: str, file: SecondFile, other_on: str) -> bool:
    try:
        return matching(local_times(table, on), file.table.column(other_on)).repeats
    except DataError:  # pressing Apply reports the error
        return False


def _take(key: str) -> None:
    if (upload := st.session_state[key]) is None:
        return
    visitor = state.visitor()
    visitor.to_join = None
    if VISITORS.make_room(visitor, ROOM_PER_BYTE * upload.size):
        visitor.to_join = Source(upload.name, upload.getvalue())
    else:
        visitor.notice = Notice(f"There is no room for {upload.name} just now.")
    st.session_state["second uploads"] = st.session_state.get("second uploads", 0) + 1
    release_uploads()


def _reading(source: Source) -> ReadingChoices | None:
    """Asks the reader's questions about the file. None until the required ones are answered."""
    reading = ReadingChoices()
    layout = state.remember("second layout", source.serial, lambda: source.read(reading).layout)
    if len(sheets := layout.sheets) > 1:
        sheet = st.selectbox("Its sheet", sheets, sheets.index(layout.sheet), width=400)
        reading = ReadingChoices(sheet=sheet)
    table = _unanswered(source, reading)
    st.caption(plain(f"{source.name} has {count(len(table.frame), 'row')}."))
    is_settled = True
    for question in (*table.questions.values(), *table.doubts):
        answer = _ask(question, f"{source.serial} {reading.sheet}")
        if answer is not None:
            subjects = question.rows if question.column is None else [question.column]
            reading = reading.answered(question.option, subjects, answer)
        is_settled &= answer is not None or question in table.doubts
    return reading if is_settled else None


def _unanswered(source: Source, reading: ReadingChoices) -> Table:
    """Read without the user's answers, so that answered questions stay on show."""
    return state.remember("second file", (source.serial, reading), lambda: source.read(reading))


def _ask(question: Question, whose: str) -> str | None:
    ways = {answer.value: plain(answer.description) for answer in question.answers}
    return st.radio(
        plain(question.text),
        list(ways),
        index=None,
        format_func=ways.__getitem__,
        horizontal=True,
        key=f"second file {whose} {question.column} {question.option} {question.rows[:1]}",
    )


def _likely_keys(table: Table, columns: list[str], partner: Table) -> list[str]:
    """`columns`, likeliest key first: dates if both have some, then shared names, numbers last."""
    has_dates = bool(partner.columns_of("date"))

    def rank(name: str) -> tuple[bool, bool, bool, int]:
        role, is_dated = role_of(table, name), has_dates and table.kind(name) == "date"
        is_shared = name in partner.frame.columns
        return role == "quantity", not is_dated, not is_shared, KEY_ROLES.index(role)

    return sorted(columns, key=rank)
