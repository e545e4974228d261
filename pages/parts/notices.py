"""Messages above every page: a refusal, the offer of earlier work, and what is set aside."""

from collections.abc import Iterable

import streamlit as st

from lr_core.workspace import Source, Workspace
from pages.server import intake, state
from pages.server.visitors import Notice
from pages.widgets.text import plain

MOST_LISTED = 8


def draw() -> None:
    visitor = state.visitor()
    if visitor.notice is not None:
        _refusal(visitor.notice)
    if visitor.desk is None:
        return
    work = visitor.desk.shown
    if visitor.offer is not None and visitor.offer[1] is work.source and not work.holds_work:
        _offer(*visitor.offer)
    if work.not_carried:
        with _row():
            st.warning(_listed(work.not_carried), icon=":material/rule:")
            st.button("OK", "seen", on_click=state.change, kwargs={"not_carried": ()})
    if set_aside := work.set_aside:
        st.info(_listed(set_aside), icon=":material/pause_circle:")


def _row() -> st.delta_generator.DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall")


def _listed(sentences: Iterable[str]) -> str:
    lines = [*map(plain, sentences)]
    if len(lines) > MOST_LISTED:
        lines[MOST_LISTED:] = [f"And {len(lines) - MOST_LISTED:,} more."]
    return "  \n".join(lines)


def _refusal(notice: Notice) -> None:
    with _row():
        st.error(plain(notice.text))
        if notice.unshown is not None:
            st.button("Show it anyway", on_click=state.keep, args=(notice.unshown,))
        st.button("Dismiss", on_click=setattr, args=(state.visitor(), "notice", None))
    if notice.waiting is not None:
        _ask_for_room(notice.waiting)


def _ask_for_room(waiting: Source) -> None:
    """Asks which file to close to free memory. None is closed without a click."""
    desk = state.visitor().desk
    own = [work.source for work in (desk.latest_by_source if desk else ())]
    own = [source for source in own if source.example is None]
    if not own:
        st.caption("Try later, or try a smaller file.")
        return
    st.caption("To make room, close a file. Its steps and choices go with it, so save them first.")
    with _row():
        for source in own:
            st.button(
                plain(f"Close {source.name}"),
                f"close {source.serial}",
                on_click=_close,
                args=(source, waiting),
            )


def _close(source: Source, waiting: Source) -> None:
    state.keep_desk(state.desk().without(source.serial))
    state.visitor().offer = None
    intake.receive(waiting)


def _offer(earlier: Workspace, source: Source) -> None:
    with _row():
        st.info(plain(f"This file has the columns of {earlier.source.name}."))
        st.button(
            "Use the same steps and choices",
            type="primary",
            on_click=state.propose,
            args=(lambda: earlier.with_data(source),),
        )
        st.button("No thanks", on_click=setattr, args=(state.visitor(), "offer", None))
