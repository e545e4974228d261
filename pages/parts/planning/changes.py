"""The changes that make up the plan being edited, such as "Price +5% from March"."""

from dataclasses import replace
from typing import Any

import streamlit as st

from lr_core.analysis.forecasting import Forecast
from lr_core.table.values import Value, categories_of
from lr_core.workspace.plans import PlanChange, PlanWay, with_change
from lr_core.workspace.typed import Spelling, typeable
from pages.server import state
from pages.widgets import inputs
from pages.widgets.text import plain

MOST_PERIODS_OFFERED = 1000
WAYS: dict[PlanWay, str] = {
    "percent": "by percent",
    "add": "by amount",
    "set": "to a value",
}


def add(*new: PlanChange) -> None:
    plan = state.workspace().outlook_now.plan
    for change in new:
        plan = with_change(plan, change)
    state.change_outlook(plan=plan)


def levels_of(driver: str) -> list[str]:
    """The driver's categories in the file, plus the name that the forecast gives to blanks."""
    baseline = state.workspace().forecast_run.baseline
    return list(dict.fromkeys([*categories_of(baseline.table, driver)[1], *baseline.plan[driver]]))


def draw_form(ahead: Forecast) -> None:
    periods = {
        ahead.clock.label(each).removeprefix("the week of "): each
        for each in ahead.periods[:MOST_PERIODS_OFFERED]
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        driver = st.selectbox("Driver", ahead.drivers)
        way, value = _how_much(ahead, driver)
        start = st.selectbox("Starting", list(periods))
        end = st.selectbox("Ending", list(periods), None, placeholder="No end")
        group = None
        if ahead.groups:
            group = st.selectbox("Only for", list(ahead.groups), None, placeholder="All")
        is_pressed = st.button("Add to the plan")
    if is_pressed and value is None:
        st.error(plain(f"Type the change to {driver} first."))
    elif is_pressed and value is not None:
        change = PlanChange(driver, way, value, typeable(periods[start]), group=group)
        add(change if end is None else replace(change, end=typeable(periods[end])))
        st.rerun()


def _how_much(ahead: Forecast, driver: str) -> tuple[PlanWay, Value | None]:
    if ahead.table.kind(driver) != "number":
        return "set", st.selectbox("Becomes", levels_of(driver))
    way = st.selectbox("Changes", list(WAYS), format_func=WAYS.__getitem__)
    spelling = Spelling.of(ahead.table, driver)
    if way != "set":
        spelling = spelling.for_change(way == "percent")
    label = {"percent": "Percent", "add": "Amount", "set": "Value"}[way]
    hint: dict[str, Any] = {"placeholder": "+5"} if way == "percent" else {}
    return way, inputs.entered(label, spelling.read, width=110, **hint)[0]


def draw_list(ahead: Forecast) -> None:
    work = state.workspace()
    plan, run = work.outlook_now.plan, work.forecast_run
    with st.container(gap="xxsmall"):
        for place, change in enumerate(plan):
            why = run.changes_set_aside.get(place)
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(change.describe(ahead) + (f" is set aside. {why}" if why else ""))
                st.button(
                    "Remove", f"remove change {place} {change}", on_click=_remove, args=(change,)
                )
    if why := run.set_aside.get("plan"):
        st.error(plain(f"{why} The forecast is made without the plan."))
    if len(plan) > 1:
        st.button("Back to the baseline", on_click=state.change_outlook, kwargs={"plan": ()})


def _remove(change: PlanChange) -> None:
    plan = state.workspace().outlook_now.plan
    state.change_outlook(plan=tuple(each for each in plan if each != change))
