"""What if: what would y be if…?"""

from functools import partial

import streamlit as st

from lr_core.present import case_words
from pages.parts import export, verdict, what_if_case, what_if_sections
from pages.widgets import inputs, views

work = views.fitted_or_stop()
line = work.line

found = inputs.current_answer(line)
corner = views.heading(
    "What if?" if isinstance(found, str) else case_words.prediction_headline(line, found)
)
with st.container():
    st.caption(case_words.NOT_CAUSE)
    warnings = st.container()
what_if_case.draw_case(line, found)
with warnings:
    if work.split is not None:
        st.info("Rows are held out for testing, so these answers come from the training rows.")
    verdict.repeat_warnings(line)
what_if_case.draw_scenarios(line)

if line.curves:
    views.section(what_if_sections.EVERY_ROW, partial(what_if_sections.every_row, line))
    views.section(what_if_sections.GOAL, partial(what_if_sections.goal, line))
views.section("Predict many at once", partial(what_if_sections.many, line))
what_if_sections.forecast_link(line)
# Last, because the exports include what the open sections show.
with corner:
    export.for_what_if(work)
