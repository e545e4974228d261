"""Learn: why this line? The lesson and its data are kept in the address."""

import streamlit as st

from lr_core import DataError
from lr_core.workspace.masking import MaskedSource, is_example
from pages.lessons import (
    address,
    by_eye,
    one_point,
    overfitting,
    r_squared,
    sharing,
    stage,
    working,
)
from pages.parts import questions
from pages.server import state
from pages.widgets.components import asset
from pages.widgets.text import plain

LESSONS = {"1": by_eye, "2": working, "3": r_squared, "4": one_point, "5": overfitting}


def choose_points(points: str) -> None:
    if points == stage.OWN:
        state.keep_desk(state.desk())  # marks the example as chosen, so the address names it
    address.put(data=points)


@st.fragment
def draw_lesson(number: str) -> None:
    """A fragment, so that a drag runs the lesson again and not the whole page."""
    try:
        LESSONS[number].draw()
    except DataError as error:
        st.error(plain(error))


def follow_the_sidebar() -> None:
    """Switches the lesson to the sidebar's data when other data or columns are picked there."""
    work = state.workspace()
    # Hiding or showing names does not count as picking other data.
    identity = (
        work.source.original if isinstance(work.source, MaskedSource) else work.source.identity
    )
    chosen = (identity, work.in_use.x[:1], work.in_use.y)
    if st.session_state.setdefault("learn columns", chosen) != chosen:
        st.session_state["learn columns"] = chosen
        address.put(data=stage.OWN)
        st.rerun()  # this run has already sent the old address to the browser


follow_the_sidebar()
st.html(f"<style>{asset('drag.css')}</style>")
with st.container(key="learn", gap="xsmall"):
    with st.container(horizontal=True, horizontal_alignment="distribute", gap="xsmall"):
        names = {number: f"{number} · {lesson.NAME}" for number, lesson in LESSONS.items()}
        number = address.choice("Lesson", "lesson", names)
        own = "Example" if is_example(state.workspace().source) else "My data"
        address.choice("Points", "data", {"built-in": "Built-in", stage.OWN: own}, choose_points)
        sharing.copy_link(number)
    with st.container():
        sharing.say_if_the_file_is_missing()
    if stage.on_own_data():
        now = state.workspace().in_use
        questions.ask_first(state.workspace(), *now.x[:1], now.y)
    with st.container(key=f"lesson_{number}", gap="xsmall"):
        draw_lesson(number)
