"""Fit: how does y follow x?"""

import streamlit as st

from lr_core.present import effects
from pages.parts import export, fit_result, fit_sections, group_lines, verdict
from pages.widgets import views

work = views.fitted_or_stop()
line = work.line

corner = views.heading(effects.headline(line))
main, side = st.columns([7, 3], gap="medium")
with main:
    above, first_chart, between, slopes, second_chart, below = (st.container() for _ in range(6))

# The charts are sent first; the rest follows while the browser draws them.
fit_result.draw_charts(line, first_chart, second_chart)
with above:
    fit_result.draw_equation(work)
    group_lines.draw_switch(fit_result.scene_of(line))
fit_result.draw_shares(line, above, below)
with side:
    fit_result.draw_scores(work)
    fit_result.draw_prediction(line)
with between:
    fit_result.draw_left_out(line)
    verdict.draw(line)
with slopes:
    group_lines.draw_slopes(line)
fit_sections.draw(work)
# Last, because the exports include what the open sections show.
with corner:
    export.for_fit(work)
