"""Forecast: what comes next?"""

from dataclasses import replace
from functools import partial

import streamlit as st

from lr_core.present import forecast_words
from lr_core.present.charts.forecast_charts import suits_a_straight_line
from lr_core.present.forecast_view import ForecastView
from pages.parts import export, forecast_controls, forecast_groups, planning
from pages.server import state
from pages.widgets import charts, views
from pages.widgets.text import plain

run = forecast_controls.run_or_stop()
whole = run.ahead
view = ForecastView(
    whole, run.baseline if run.follows_plan else None, forecast_groups.on_show(whole)
)
ahead = view.ahead
with_line = suits_a_straight_line(ahead) or st.session_state.get("straight line", False)
view = replace(view, with_line=with_line)
record = forecast_words.record_words(ahead)

with st.container():
    if whole.repeats_in_doubt:
        forecast_controls.ask_about_repeats(forecast_words.repeats_question(whole))
    if record.worse:
        st.warning(plain(record.text), icon=":material/warning:")
corner = views.heading(view.headline)
main, side = st.columns([7, 3], gap="medium")
with main:
    charts.show("main_chart", state.remember("fan", view, view.chart))
    planning.say_plan()
    if assumption := forecast_words.what_if_sentence(ahead):
        st.info(plain(assumption), icon=":material/edit:")
    straight = f" {forecast_words.line_sentence(ahead)}" * with_line
    st.markdown(plain(forecast_words.total_sentence(ahead) + straight))
    if not record.worse:
        st.markdown(f"**Track record.** {plain(record.text)}")
    forecast_controls.draw_unusual(ahead)
    if ahead.notes:
        st.caption(plain(" ".join(ahead.notes)))
    if ahead.leave_out:
        views.put_back_button()
with side:
    forecast_controls.draw(whole)
    if not suits_a_straight_line(ahead):
        st.toggle("Show the plain straight line", key="straight line")
with corner:
    export.for_forecast(view)

with st.container():
    forecast_groups.draw_table(whole)
if planning.has_choices(whole):
    views.section("Prices, promotions and holidays", partial(planning.draw, whole))
views.section("What if the future is different?", partial(forecast_controls.draw_what_if, whole))
if ahead.method == "anchored":
    views.section(forecast_controls.PARTS, partial(forecast_controls.draw_parts, ahead))
views.grid(
    state.remember("periods", view, view.table),
    "The forecast by period",
    "Period",
)
