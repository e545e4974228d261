"""Explore: what goes with y?"""

from functools import partial

import streamlit as st

from lr_core.present import explore_words
from pages.parts import exploring
from pages.widgets import views
from pages.widgets.text import plain

view = exploring.overview_or_stop()
views.heading(explore_words.headline(view))
exploring.draw_charts(view)
with st.container(gap="xxsmall"):
    for sentence in explore_words.set_apart(view):
        st.caption(plain(sentence))
if len(view.candidates):
    views.section("Build a model from several columns", partial(exploring.draw_builder, view))
views.section("Every column, with its blanks", partial(exploring.draw_table, view))
