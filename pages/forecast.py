"""Forecast: what comes next?"""

from functools import partial

import streamlit as st

from lr_core.present import forecast_words
from lr_core.present.charts.forecast_charts import forecast_chart
from lr_core.present.forecast_table import period_table
from pages.parts import export, forecast_controls
from pages.server import state
from pages.widgets import charts, views
from pages.widgets.text import plain

ahead = forecast_controls.forecast_or_stop()
record = forecast_words.record_words(ahead)

with st.container():
    if record.worse:
        st.warning(plain(record.text), icon=":material/warning:")
corner = views.heading(forecast_words.headline(ahead))
main, side = st.columns([7, 3], gap="medium")
with main:
    charts.show("main_chart", state.remember("fan", ahead, partial(forecast_chart, ahead)))
    if assumption := forecast_words.what_if_sentence(ahead):
        st.info(plain(assumption), icon=":material/edit:")
    st.markdown(
        plain(f"{forecast_words.total_sentence(ahead)} {forecast_words.line_sentence(ahead)}")
    )
    if not record.worse:
        st.markdown(f"**Track record.** {plain(record.text)}")
    if ahead.notes:
        st.caption(plain(" ".join(ahead.notes)))
    if ahead.leave_out:
        views.put_back_button()
with side:
    forecast_controls.draw(ahead)
with corner:
    export.for_forecast(ahead)

views.section("What if the future is different?", partial(forecast_controls.draw_what_if, ahead))
if ahead.method == "anchored":
    views.section("Trend and season apart", partial(forecast_controls.draw_parts, ahead))
views.grid(
    state.remember("periods", ahead, partial(period_table, ahead)),
    "The forecast by period",
    "Period",
)
