"""What surrounds every page: the menu, the sidebar, and messages about refused changes."""

import streamlit as st

from lr_core import DataError
from pages.lessons import address
from pages.parts import held_work, notices
from pages.server import arrival, intake, navigation, state
from pages.server.visitors import HOLD_MINUTES
from pages.sidebar import columns, hiding, options, sources
from pages.widgets.components import asset
from pages.widgets.text import plain


def run() -> None:
    page = st.navigation([navigation.page(name) for name in navigation.TITLES], position="top")
    st.set_page_config(f"{page.title} · Bestfit", "📈", layout="wide")
    st.logo(asset("logo.svg"), size="large")
    st.html(f"<style>{asset('style.css')}</style>")
    name = page.url_path or navigation.HOME
    address.keep_over_other_pages(name)
    arrived = arrival.arrive(name)
    visitor = state.visitor()

    # Each part has a fixed place, so that a message coming or going never remounts a chart.
    top, body, hidden = st.container(gap=None), st.container(), st.container()
    if arrived:
        with top:
            intake.apply_proposals()
    with hidden:
        arrival.send_state_to_tab(name)
    if not arrived:
        return
    with top, st.container(gap="xsmall"):
        held_work.draw_offer()
        notices.draw()
    if visitor.desk is None:
        body.warning(
            "Your file is no longer held. Bestfit keeps it only in memory, for up to "
            f"{HOLD_MINUTES:g} minutes after you leave. Upload it again, or choose an example."
        )
    with st.sidebar:
        _sidebar(name)
    if visitor.desk is not None:
        with body:
            try:
                page.run()
            except DataError as error:
                st.error(plain(error))


def _sidebar(page: str) -> None:
    sources.draw()
    if state.visitor().desk is None:
        return
    work = state.workspace()
    if page == "forecast":
        columns.draw_time_and_y(work)
    elif page == "explore":
        columns.draw_y(work)
    else:
        columns.draw_x_and_y(work, with_more=page in ("fit", "what-if"))
        if page in ("fit", "what-if") and work.in_use.x:
            options.draw(work.table, work)
    sources.draw_history()
    hiding.draw()
