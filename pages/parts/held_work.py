"""A new tab's offer to continue with work that is held for another tab of the same browser."""

import streamlit as st

from lr_core.workspace import Workspace
from pages.server import state
from pages.server.examples import open_example
from pages.server.visitors import VISITORS, Notice, Visitor
from pages.widgets.text import plain


def draw_offer() -> None:
    """The offer is shown until the user chooses something in this tab."""
    if state.visitor().has_chosen:
        return
    for other in VISITORS.latest_first(st.session_state.get("other_tabs", ())):
        if (work := _own_work(other)) is not None:
            st.button(
                plain(f"Continue with {work.source.name}"),
                icon=":material/history:",
                type="primary",
                on_click=_continue,
                args=(other.secret,),
            )
            return


def _own_work(visitor: Visitor) -> Workspace | None:
    """The visitor's latest workspace, not counting examples that were left unchanged."""
    for work in visitor.desk.latest_by_source if visitor.desk else ():
        if work.source.example is None or work.recipe != open_example(work.source.example).recipe:
            return work
    return None


def _continue(secret: str) -> None:
    resumed = VISITORS.resume(state.visitor(), [secret])
    if resumed is None:
        state.visitor().notice = Notice("That work is no longer held.")
    elif (work := _own_work(resumed)) is not None:
        state.propose(lambda: work)
