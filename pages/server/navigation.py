"""The pages, in the order of the menu."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import Page

TITLES = {
    "fit": "Fit",
    "explore": "Explore",
    "data": "Data",
    "what-if": "What if",
    "forecast": "Forecast",
    "learn": "Learn",
}
HOME = "fit"


def page(name: str) -> Page:
    script = Path(__file__).parents[1] / f"{name.replace('-', '_')}.py"
    return st.Page(script, title=TITLES[name], url_path=name, default=name == HOME)
