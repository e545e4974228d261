"""The uploader, the choice of data on show, and Undo and Redo."""

from collections import Counter

import streamlit as st

from lr_core.workspace import Source, Workspace
from lr_core.workspace.desk import Held
from pages.server import intake, state
from pages.server.examples import EXAMPLES, open_example
from pages.server.internals import release_uploads
from pages.sidebar import hiding
from pages.sidebar.own_data import paste_or_type
from pages.widgets import inputs
from pages.widgets.text import plain


def draw() -> None:
    # A fresh uploader after each file, so that it never names a file that is not on show.
    key = f"upload {st.session_state.get('uploads', 0)}"
    label = "Your file (CSV, Excel, text or saved work)"
    st.file_uploader(label, key=key, on_change=_take_upload, args=(key,))
    # Disabled while names are hidden, because the dialog's grid would show the names typed last.
    if st.button(
        "Paste or type data",
        icon=":material/content_paste:",
        type="tertiary",
        disabled=hiding.is_on(),
    ):
        paste_or_type()
    desk = state.visitor().desk
    sources: dict[str | int | None, str] = {} if desk else {None: "Choose an example"}
    own = (
        work.source for work in (desk.latest_by_source if desk else ()) if not work.source.example
    )
    seen: Counter[str] = Counter()
    for source in sorted(own, key=lambda source: source.serial):
        seen[source.name] += 1
        sources[source.serial] = source.name + f" ({seen[source.name]})" * (seen[source.name] > 1)
    sources |= {name: f"Example: {example.title}" for name, example in EXAMPLES.items()}
    shown = desk.shown.source if desk else None
    inputs.select("Data on show", "source", sources, shown and shown.identity, show)
    with st.container():
        if shown and shown.example:
            st.caption(plain(EXAMPLES[shown.example].about))


def draw_history() -> None:
    desk = state.desk()
    with st.container(horizontal=True, gap="xsmall", key="history"):
        if _may_return_to(desk.past):
            st.button("Undo", icon=":material/undo:", on_click=_undo)
        if _may_return_to(desk.future):
            st.button("Redo", icon=":material/redo:", on_click=_redo)


def _may_return_to(history: tuple[Held, ...]) -> bool:
    """While names are hidden, Undo and Redo stay within the masked copy."""
    if not history:
        return False
    return not hiding.is_on() or history[-1].work.source is state.workspace().source


def show(identity: str | int) -> None:
    """Switches to a file or example. One that was open before keeps its steps and choices."""

    def held() -> Workspace:
        desk = state.visitor().desk
        works = desk.latest_by_source if desk else []
        found = next((work for work in works if work.source.identity == identity), None)
        return found or open_example(str(identity))

    state.propose(held)


def _undo() -> None:
    state.keep_desk(state.desk().undone())


def _redo() -> None:
    state.keep_desk(state.desk().redone())


def _take_upload(key: str) -> None:
    if (upload := st.session_state[key]) is None:
        return
    intake.receive(Source(upload.name, upload.getvalue()))
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
    release_uploads()
