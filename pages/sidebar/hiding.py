"""“Hide names” puts a masked copy on show, in place of the data."""

from dataclasses import replace

import streamlit as st

from lr_core import DataError
from lr_core.workspace import Desk, Workspace
from lr_core.workspace.masking import MaskedSource, columns_to_mask, masked
from pages.server import state
from pages.server.visitors import Notice
from pages.widgets import inputs


def is_on() -> bool:
    desk = state.visitor().desk
    return desk is not None and isinstance(desk.shown.source, MaskedSource)


def draw() -> None:
    if is_on() or columns_to_mask(state.workspace()):
        inputs.bound(st.toggle, "Hide names", "hide names", is_on(), _switch)
    if is_on():
        st.caption("This is a copy. Changes to it go when you show the names again.")


def _switch(hide: bool) -> None:
    desk = state.desk()
    source = desk.shown.source
    try:
        if hide and not is_on():
            # Kept out of the history, so that Undo never brings the names back.
            state.keep_desk(replace(desk.changed(masked(desk.shown)), past=desk.past))
        elif not hide and isinstance(source, MaskedSource):
            original = _work_with_names(desk, source.original)
            state.keep_desk((desk.without(source.serial) or desk).changed(original))
    except DataError as error:
        state.visitor().notice = Notice(str(error))


def _work_with_names(desk: Desk, identity: str | int) -> Workspace:
    for work in desk.latest_by_source:
        if work.source.identity == identity:
            return work
    raise DataError("The file with the names was closed. Upload it again.")
