"""Learn: why this line? The lesson and its data are kept in the address."""

import streamlit as st

from lr_core import DataError
from pages.lessons import by_eye, one_point, overfitting, r_squared, stage, working
from pages.parts import questions
from pages.server import state
from pages.widgets import inputs
from pages.widgets.components import asset
from pages.widgets.text import plain

LESSONS = {"1": by_eye, "2": working, "3": r_squared, "4": one_point, "5": overfitting}


def choice_in_address(label: str, name: str, options: dict[str, str]) -> str:
    """The address is the truth. What it lacks, or gets wrong, is the first option."""
    chosen = st.query_params.get(name, "")
    chosen = chosen if chosen in options else next(iter(options))
    inputs.bound(
        st.segmented_control,
        label,
        f"learn {name}",
        chosen,
        lambda new: st.query_params.update({name: new}),
        options=list(options),
        format_func=options.get,
        required=True,
        label_visibility="collapsed",
        wrap=True,
    )
    return chosen


@st.fragment
def teach(number: str) -> None:
    """A fragment, so that a drag runs the lesson again and not the whole page."""
    try:
        LESSONS[number].draw()
    except DataError as error:
        st.error(plain(error))


def follow_the_sidebar() -> None:
    """Whoever picks other data or columns means the lesson to use them."""
    space = state.workspace()
    chosen = (space.source.identity, space.in_use.x[:1], space.in_use.y)
    if st.session_state.setdefault("learn columns", chosen) != chosen:
        st.session_state["learn columns"] = chosen
        st.query_params["data"] = stage.OWN
        st.rerun()  # the frame has already written the address


follow_the_sidebar()
st.html(f"<style>{asset('drag.css')}</style>")
with st.container(key="learn", gap="xsmall"):
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        names = {number: f"{number} · {lesson.NAME}" for number, lesson in LESSONS.items()}
        number = choice_in_address("Lesson", "lesson", names)
        choice_in_address("Points", "data", {"built-in": "Built-in", stage.OWN: "My data"})
    if stage.on_own_data():
        now = state.workspace().in_use
        questions.ask_first(state.workspace(), *now.x[:1], now.y)
    with st.container(key=f"lesson_{number}", gap="xsmall"):
        teach(number)
