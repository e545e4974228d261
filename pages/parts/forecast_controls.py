"""The Forecast page's choices, and what to offer when there is no forecast."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, Literal

import pandas as pd
import streamlit as st

from lr_core import DataError, Table
from lr_core.analysis.forecasting import METHODS, MOST_AHEAD, Forecast, forecast
from lr_core.present import forecast_words
from lr_core.present.charts.forecast_charts import season_chart, trend_chart
from lr_core.table.roles import guess_x_and_y
from lr_core.table.steps import PERIODS, Summarise, not_for_adding
from pages.parts import questions, step_forms
from pages.shell import charts, inputs, results, state
from pages.shell.examples import EXAMPLE_FOR_PAGE, open_example
from pages.shell.text import plain
from pages.shell.workspace import Outlook

SHORTER_THAN_A_WEEK = ("hour", "day", "working day")
SUMMARIES: tuple[tuple[str, Literal["sum", "mean"]], ...] = (("Sum", "sum"), ("Average", "mean"))


def forecast_or_stop() -> Forecast:
    space, table = state.workspace(), results.table()
    y = space.y or guess_x_and_y(table)[1]
    outlook = space.outlook
    if not outlook.row_order:
        outlook = replace(outlook, time=space.time_in(table))
        if outlook.time is None:
            questions.ask(table, [doubt for doubt in table.doubts if doubt.option == "types"])
            _offer_row_order(table)
    questions.ask_first(table, [y, outlook.time])
    try:
        with results.working("Forecasting…"):
            return state.remember(
                "forecast", (table, y, outlook), lambda: forecast(table, y, **outlook.keywords())
            )
    except DataError as error:
        st.error(plain(error))
    if outlook.until is not None:
        inputs.typed("Or until", "until", outlook.until, _set_until, width=220)
    if (usual := Outlook(time=space.outlook.time, row_order=outlook.row_order)) != space.outlook:
        st.button("Back to the usual forecast", on_click=state.change, kwargs={"outlook": usual})
    return st.stop()


def _offer_row_order(table: Table) -> None:
    st.title(plain(f"{table.name} has no time column."), anchor=False)
    st.markdown(
        "A forecast needs dates, years or numbered periods. If one column is the time, choose it "
        "in the sidebar. If the rows are in time order, that order can serve."
    )
    with st.container(horizontal=True):
        st.button(
            "Use the order of the rows", on_click=_set, args=("row_order", True), type="primary"
        )
        example = open_example(EXAMPLE_FOR_PAGE["forecast"])
        st.button("Show an example", on_click=state.propose, args=(example,))
    st.stop()


def draw(ahead: Forecast) -> None:
    label = f"How many {ahead.step_name}s ahead"
    inputs.bound(
        st.number_input,
        label,
        "periods",
        len(ahead.periods),
        _set_periods,
        min_value=1,
        max_value=MOST_AHEAD,
    )
    until = state.workspace().outlook.until
    inputs.typed(
        "Or until", "until", _typeable(ahead.periods[-1]) if until is None else until, _set_until
    )
    methods = {name: method.title for name, method in METHODS.items()}
    inputs.select("Method", "method", methods, ahead.method, partial(_set, "method"))
    st.caption(plain(forecast_words.method_sentence(ahead)))
    if ahead.repeated_periods:
        ways = {"sum": "Add them up", "mean": "Average them"}
        inputs.select(
            f"Rows in the same {ahead.step_name}",
            "repeats",
            ways,
            ahead.repeats,
            partial(_set, "repeats"),
        )
    if ahead.empty_periods:
        ways = {"zero": "Counts as zero", "missing": "Is missing"}
        inputs.select(
            f"An empty {ahead.step_name}", "empty", ways, ahead.empty, partial(_set, "empty")
        )
    dated = ahead.time is not None and ahead.table.kind(ahead.time) == "date"
    if dated and ahead.step_name in SHORTER_THAN_A_WEEK:
        _roll_up(ahead)


def _roll_up(ahead: Forecast) -> None:
    averaged = tuple(name for name in not_for_adding(ahead.table) if name != ahead.y)
    ways = {
        f"{word} for each {period}": Summarise(
            str(ahead.time), how, period, averaged * (how == "sum")
        )
        for period in list(PERIODS)[ahead.step_name != "hour" : -1]
        for word, how in SUMMARIES
    }
    chosen = st.menu_button(
        "Roll up", list(ways), help="Adds a step, which the Data page can undo."
    )
    if chosen is not None:
        step_forms.add(ways[chosen])
        st.rerun()


def draw_what_if(ahead: Forecast) -> None:
    outlook = state.workspace().outlook
    with st.container(horizontal=True):
        inputs.typed(
            f"Change the trend, per {ahead.step_name}",
            "trend",
            outlook.trend_change,
            partial(_set, "trend_change"),
        )
        inputs.typed("Step up or down by", "step", outlook.step, partial(_set, "step"))
        units = {True: "percent", False: f"units of {ahead.y}"}
        inputs.select(
            "Step in", "step unit", units, outlook.step_in_percent, partial(_set, "step_in_percent")
        )
        starts = {_typeable(period): ahead.clock.label(period) for period in ahead.periods[:500]}
        start = next(iter(starts)) if outlook.step_from is None else outlook.step_from
        inputs.select("Step from", "step from", starts, start, partial(_set, "step_from"))
    if ahead.what_if is not None:
        st.button(
            "Remove my assumption",
            on_click=partial(state.change_outlook, trend_change=0.0, step=0.0, step_from=None),
        )


def draw_parts(ahead: Forecast) -> None:
    left, right = st.columns(2)
    with left:
        charts.show("trend_chart", trend_chart(ahead), height=260)
    with right:
        if ahead.cycles:
            charts.show("season_chart", season_chart(ahead), height=260)
        else:
            st.markdown("No season was found, so the trend is the whole forecast.")


def _typeable(period: Any) -> date | float:
    if not isinstance(period, pd.Timestamp):
        return float(period)
    return period.date() if period == period.normalize() else period.to_pydatetime()


def _set(name: str, value: Any) -> None:
    state.change_outlook(**{name: value})


def _set_periods(periods: int) -> None:
    state.change_outlook(periods=periods, until=None)


def _set_until(end: date | float) -> None:
    state.change_outlook(periods=None, until=end)
