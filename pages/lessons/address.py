"""The lesson and its settings. The address holds them, so that a link gives the same view."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.server import state
from pages.server.examples import link_query
from pages.widgets import inputs

# What the address may hold for each lesson, besides `lesson` and `data`.
SETTINGS = {
    "1": ("squares",),
    "2": ("formulas", "from_one", "at"),
    "3": ("show",),
    "4": (),
    "5": ("degree", "shuffle", "beyond"),
}
NAMES = ("lesson", "data", *(name for names in SETTINGS.values() for name in names))
KEPT = "learn view"


def view() -> dict[str, str]:
    return {name: st.query_params[name] for name in NAMES if name in st.query_params}


def keep_over_other_pages(page: str) -> None:
    """Restores the lesson on a return to Learn. Streamlit clears the address on a page change."""
    session = st.session_state
    if page == "learn":
        if session.get("last page") != page and not view() and session.get(KEPT):
            st.query_params.update(session[KEPT])
        session[KEPT] = view()
    session["last page"] = page


def put(**changes: object) -> None:
    """Writes settings into the address. None removes one.

    The example is written too, because a lesson can rerun without the rest of the page.
    """
    kept = {name: str(value) for name, value in (view() | changes).items() if value is not None}
    example = link_query(state.workspace()) if state.visitor().has_chosen else {}
    st.query_params.from_dict(example | kept)
    st.session_state[KEPT] = kept


def choice(
    label: str, name: str, options: dict[str, str], on_set: Callable[[str], None] | None = None
) -> str:
    """A row of buttons for a setting. A missing or invalid setting gives the first option."""
    chosen = st.query_params.get(name, "")
    chosen = chosen if chosen in options else next(iter(options))
    inputs.bound(
        st.segmented_control,
        label,
        f"learn {name}",
        chosen,
        on_set or setter(name),
        options=list(options),
        format_func=options.get,
        required=True,
        label_visibility="collapsed",
        wrap=True,
    )
    return chosen


def toggle(label: str, name: str, *, at_first: bool = False) -> bool:
    is_on = {"1": True, "0": False}.get(st.query_params.get(name, ""), at_first)
    inputs.bound(st.toggle, label, f"learn {name}", is_on, lambda new: put(**{name: int(new)}))
    return is_on


def number(name: str, least: float, most: float) -> float | None:
    """None if the address has no number in this range."""
    try:
        value = float(st.query_params.get(name, ""))
    except ValueError:
        return None
    return value if least <= value <= most else None


def setter(name: str) -> Callable[[Any], None]:
    return lambda new: put(**{name: new})
