"""What the lessons share: their points, their words, and the drawing with its grips."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

import streamlit as st

from lr_core.analysis.exploring.opening import guess_x_and_y
from lr_core.analysis.lessons import MOST_POINTS, Place, Points, points_of
from lr_core.present.lesson_drawing import Drawing
from lr_core.workspace.masking import is_example
from pages.server import state
from pages.widgets.components import asset, component
from pages.widgets.text import plain

OWN = "mine"
MOST_GRIPS = 2 * MOST_POINTS


@dataclass(frozen=True)
class Grips:
    """The handles or points that can be dragged, and where they are."""

    # The hash of the points that they belong to.
    subject: int
    places: tuple[Place, ...]
    # The index of the selected grip.
    chosen: int | None = None
    # Where they were before the last `move`, if the lesson shows that.
    before: tuple[Place, ...] = ()
    # New on each `move`. It tells the browser to drop its own places and use these.
    turn: str = field(default_factory=secrets.token_hex)


def on_own_data() -> bool:
    return st.query_params.get("data") == OWN


def points(built_in: Points, most: int = MOST_POINTS) -> Points:
    if not on_own_data():
        return built_in
    table, work = state.workspace().table, state.workspace()
    x, y = guess_x_and_y(table, x=work.in_use.x, y=work.in_use.y)
    choice = (table, x, y, work.leave_out, most)
    found = state.remember("lesson points", choice, lambda: points_of(*choice))
    if not is_example(work.source):
        return found
    return state.remember("example points", found, lambda: replace(found, of_example=True))


def heading(title: str, words: str) -> None:
    st.title(title, anchor=False)
    st.markdown(plain(words))


def prompt(kind: str, words: str) -> None:
    st.markdown(f"**{kind}:** {plain(words)}")


def prompts(to_do: str, to_notice: str) -> None:
    """Side by side, under a drawing that needs the full width."""
    left, right = st.columns(2)
    with left:
        prompt("Try", to_do)
    with right:
        prompt("Notice", to_notice)


def grips(name: str, subject: Points, start: Sequence[Place]) -> Grips:
    """Where the visitor has left the grips, or `start` if the points are new."""
    held = st.session_state.get(f"{name} grips")
    if held is None or held.subject != hash(subject):
        held = Grips(hash(subject), tuple(start))
    moved = (st.session_state.get(f"{name} drawing") or {}).get("moved") or {}
    if moved.get("turn") == held.turn:
        places = tuple((float(x), float(y)) for x, y in moved["places"][:MOST_GRIPS])
        held = replace(held, places=places, chosen=moved.get("chosen"))
    st.session_state[f"{name} grips"] = held
    return held


def move(
    name: str, places: Sequence[Place], chosen: int | None = None, before: Sequence[Place] = ()
) -> None:
    """Puts the grips somewhere new, and runs the lesson again to show it."""
    subject = st.session_state[f"{name} grips"].subject
    st.session_state[f"{name} grips"] = Grips(subject, tuple(places), chosen, tuple(before))
    st.rerun()


def show(name: str, drawing: Drawing, held: Grips | None = None) -> None:
    data = asdict(drawing)
    if held is not None:
        data |= {"places": held.places, "chosen": held.chosen, "turn": held.turn}
    with st.container(key="main_chart", gap=None):
        component("drag", asset("drag_view.js"))(
            key=f"{name} drawing", data=data | {"most": MOST_GRIPS}, on_moved_change=lambda: None
        )
        st.caption(plain(drawing.caption))
