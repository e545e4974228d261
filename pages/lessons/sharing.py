"""The Copy link panel, and the warnings that a link does not include an uploaded file."""

from urllib.parse import urlencode

import streamlit as st

from pages.lessons import address, stage
from pages.server import state
from pages.server.examples import link_query
from pages.widgets.downloads import save_work
from pages.widgets.text import plain


def copy_link(lesson: str) -> None:
    panel = st.popover("Copy link", key="copy_link", on_change="rerun")
    if not panel.open:
        return
    work, query = state.workspace(), {"lesson": lesson}
    if stage.on_own_data():
        query = link_query(work) | query | {"data": stage.OWN}
    query |= {
        name: text for name, text in address.view().items() if name in address.SETTINGS[lesson]
    }
    with panel, st.container(width=480):
        if stage.on_own_data() and (work.source.example is None or work.second_files):
            st.warning(
                "Your file does not travel in a link. Hand out the saved file with it: "
                "pupils open the link, then upload that file."
            )
            save_work("Save the file (holds all the data)", work)
        st.code(f"{st.context.url}?{urlencode(query, safe=':,')}", language=None, wrap_lines=True)
        st.caption("Copy it with the button in the box. Anything that you dragged starts afresh.")


def say_if_the_file_is_missing() -> None:
    """Warns a visitor who opened a link made on someone's file, and so sees an example instead."""
    if stage.on_own_data() and not state.visitor().has_chosen:
        example = state.workspace().source.name
        st.warning(
            plain(
                f"A link does not carry a file, so this is the example “{example}”. "
                "To see the same data as the sender, ask for their saved file and upload it."
            )
        )
