"""The Forecast page's choices, and what to offer when there is no forecast."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, Literal

import streamlit as st

from lr_core import Table
from lr_core.analysis.forecasting import METHODS, MOST_AHEAD, Forecast
from lr_core.analysis.forecasting.defaults import RepeatsInDoubt
from lr_core.present import forecast_words
from lr_core.present.charts.forecast_charts import drivers_chart, season_chart, trend_chart
from lr_core.table.steps import PERIODS, Summarise, not_for_adding
from lr_core.workspace.outlook import ForecastRun
from lr_core.workspace.typed import Spelling, typeable
from pages.parts import forecast_groups, questions, step_forms
from pages.server import results, state
from pages.server.examples import EXAMPLE_FOR_PAGE
from pages.sidebar import sources
from pages.widgets import charts, inputs, views
from pages.widgets.progress import progress_bar
from pages.widgets.text import plain

PARTS = "Trend and season apart"
SHORTER_THAN_A_WEEK = ("hour", "day", "working day")
REPEATS = {"sum": "Add them up", "mean": "Average them"}
SUMMARIES: tuple[tuple[str, Literal["sum", "mean"]], ...] = (("Sum", "sum"), ("Average", "mean"))


def run_or_stop() -> ForecastRun:
    work = state.workspace()
    table, y, outlook = work.table, work.in_use.y, work.outlook_now
    if y is None and work.in_use.set_aside:
        views.offer_stand_ins(work)
    if y is not None and not outlook.row_order and outlook.time is None:
        questions.ask([doubt for doubt in table.doubts if doubt.option == "types"])
        _offer_row_order(table)
    questions.ask_first(work, y, outlook.time)
    try:
        with results.working("Forecasting…"), progress_bar() as progress:
            return work.run_forecast(progress)
    except RepeatsInDoubt as doubt:
        st.title("One question about your file", anchor=False)
        ask_about_repeats(doubt.question)
        return st.stop()


def ask_about_repeats(question: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.warning(plain(question), icon=":material/help:")
        for way, words in REPEATS.items():
            st.button(words, f"answer {way}", on_click=_set, args=("repeats", way))


def show_objections(*names: str) -> None:
    """Says why these choices were not used. Their values stay in their fields."""
    for text in objections(*names):
        st.error(plain(text))


def objections(*names: str) -> list[str]:
    """Why each of these choices was not used. With no names, every choice except the plan."""
    set_aside = state.workspace().forecast_run.set_aside
    names = names or tuple(name for name in set_aside if name != "plan")
    reasons = (set_aside[name] for name in names if name in set_aside)
    return [f"{why} The forecast is made without this." for why in reasons]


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
        st.button("Show an example", on_click=sources.show, args=(EXAMPLE_FOR_PAGE["forecast"],))
    st.stop()


def draw(ahead: Forecast) -> None:
    forecast_groups.draw_choices(ahead)
    show_objections("by", "usual")
    label = f"How many {ahead.step_name}s ahead"
    inputs.whole_number(label, "periods", len(ahead.periods), _set_periods, 1, MOST_AHEAD)
    show_objections("periods")
    outlook = state.workspace().outlook_now
    end = typeable(ahead.periods[-1])
    spelling = Spelling.of(ahead.table, ahead.time)
    spelling = replace(spelling, kind="date" if isinstance(end, date) else "number")
    inputs.typed(
        "Or until", "until", end if outlook.until is None else outlook.until, _set_until, spelling
    )
    show_objections("until")
    methods = {name: method.title for name, method in METHODS.items()}
    inputs.select("Method", "method", methods, outlook.method, partial(_set, "method"))
    show_objections("method")
    st.caption(plain(forecast_words.method_sentence(ahead)))
    if ahead.repeated_periods:
        inputs.select(
            f"Rows in the same {ahead.step_name}",
            "repeats",
            REPEATS,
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


def draw_unusual(ahead: Forecast) -> None:
    """Names the periods ignored as unusual, with buttons to count them as usual again."""
    usual = state.workspace().outlook_now.usual
    if sentence := forecast_words.unusual_sentence(ahead):
        st.markdown(plain(sentence))
    found = {typeable(period): ahead.clock.label(period) for period in ahead.unusual}
    if not (found or usual):
        return
    with st.container(horizontal=True):
        ways = {"All of them": tuple(found)} if len(found) > 1 else {}
        ways |= {label: (period,) for period, label in found.items()}
        chosen = st.menu_button("Count as usual", list(ways)) if ways else None
        if usual:
            label = f"Judge {ahead.clock.span(len(usual))} again"
            st.button(label, icon=":material/undo:", on_click=_set, args=("usual", ()))
    if chosen is not None:
        _set("usual", (*usual, *ways[chosen]))
        st.rerun()


def draw_what_if(ahead: Forecast) -> None:
    outlook, spelling = state.workspace().outlook_now, Spelling.of(ahead.table, ahead.y)
    with st.container(horizontal=True):
        inputs.typed(
            f"Change the trend, per {ahead.step_name}",
            "trend",
            outlook.trend_change,
            partial(_set, "trend_change"),
            spelling.for_change(),
        )
        inputs.typed(
            "Step up or down by",
            "step",
            outlook.step,
            partial(_set, "step"),
            spelling.for_change(outlook.step_in_percent),
        )
        units = {True: "percent", False: f"units of {ahead.y}"}
        inputs.select(
            "Step in", "step unit", units, outlook.step_in_percent, partial(_set, "step_in_percent")
        )
        starts = {typeable(period): ahead.clock.label(period) for period in ahead.periods[:500]}
        start = next(iter(starts)) if outlook.step_from is None else outlook.step_from
        inputs.select("Step from", "step from", starts, start, partial(_set, "step_from"))
    show_objections("trend_change", "step", "step_from")
    if outlook.trend_change or outlook.step:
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
            st.markdown("No season was found, so none is added to the trend.")
    if "drivers" in ahead.parts:
        charts.show("drivers_chart", drivers_chart(ahead), height=260)


def _set(name: str, value: Any) -> None:
    state.change_outlook(**{name: value})


def _set_periods(periods: int) -> None:
    state.change_outlook(periods=periods, until=None)


def _set_until(end: date | float) -> None:
    state.change_outlook(periods=None, until=end)
