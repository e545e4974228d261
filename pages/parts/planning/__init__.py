"""The Forecast page's section on drivers, their plans and holidays."""

import streamlit as st

from lr_core.analysis.forecasting import Forecast
from pages.parts.planning import changes, choosing, comparing, grid
from pages.parts.planning.choosing import has_choices, holidays_dropped
from pages.parts.planning.comparing import plans_in_words, say_plan
from pages.server import state

__all__ = ["draw", "has_choices", "holidays_dropped", "plans_in_words", "say_plan"]


def draw(ahead: Forecast) -> None:
    choosing.draw(ahead)
    work = state.workspace()
    if ahead.drivers or work.outlook_now.plan:
        st.header("Your plan", anchor=False)
        if ahead.drivers:
            changes.draw_form(ahead)
        changes.draw_list(ahead)
    if ahead.drivers:
        grid.draw(ahead)
    comparing.draw(ahead)
