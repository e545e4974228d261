"""What surrounds every page: the menu, the sidebar, and word of anything refused."""

import streamlit as st

from lr_core import DataError
from pages.shell import arrival, navigation, results, sidebar, state
from pages.shell.components import asset
from pages.shell.text import plain
from pages.shell.visitors import HOLD_MINUTES


def run() -> None:
    page = st.navigation([navigation.page(name) for name in navigation.TITLES], position="top")
    st.set_page_config(f"{page.title} · Bestfit", "📈", layout="wide")
    st.logo(asset("logo.svg"), size="large")
    st.html(f"<style>{asset('style.css')}</style>")
    name = page.url_path or navigation.HOME
    arrived = arrival.arrive(name)
    visitor = state.visitor()

    # Each part has a fixed place, so that a message coming or going never remounts a chart.
    top, body, hidden = st.container(gap=None), st.container(), st.container()
    if arrived:
        with top:
            results.settle()
    with hidden:
        arrival.keep_tab_informed(name)
    if not arrived:
        return
    if visitor.notice:
        top.error(plain(visitor.notice))
    if visitor.workspace is None:
        body.warning(
            "Your file is no longer held. Bestfit keeps it only in memory, for up to "
            f"{HOLD_MINUTES:g} minutes after you leave. Upload it again, or choose an example."
        )
    with st.sidebar:
        sidebar.draw(name)
    if visitor.workspace is not None:
        with body:
            try:
                page.run()
            except DataError as error:
                st.error(plain(error))
