"""Saved plans, each against the baseline."""

from dataclasses import replace

import streamlit as st

from lr_core import DataError
from lr_core.analysis.forecasting import Forecast
from lr_core.analysis.forecasting.drivers import compare_plans
from lr_core.present import driver_words, forecast_words
from lr_core.wording import listing
from lr_core.workspace.outlook import ForecastRun, period_of
from lr_core.workspace.plans import MOST_PLANS, Changes, SavedPlan
from pages.server import state
from pages.widgets import inputs
from pages.widgets.progress import progress_bar
from pages.widgets.text import plain

CARD_WIDTH = 270
OTHER_PERIODS = "This plan was made for periods of another length."
CHANGES_ON_SCREEN, CHANGES_IN_EXPORTS = 3, 24


def say_plan() -> None:
    """Shows the plan and its difference from the baseline, if the forecast follows one."""
    work = state.workspace()
    run, plan = work.forecast_run, work.outlook_now.plan
    if run.follows_plan:
        words = _account("Your plan", plan, run, CHANGES_ON_SCREEN)
        st.info(plain(words), icon=":material/edit:")


def plans_in_words() -> list[str]:
    """For exports: the plan on show and each saved one, with its outcome or why it has none."""
    work = state.workspace()
    plan, run = work.outlook_now.plan, work.forecast_run
    said = [_in_full("Your plan", plan, run)] if plan else []
    for saved in work.plans:
        name = f"Saved plan “{saved.name}”"
        if saved.for_period == period_of(work.table):
            said.append(_in_full(name, saved.changes, work.run_forecast(plan=saved.changes)))
        else:
            changes = _in_words(run.ahead, saved.changes, CHANGES_IN_EXPORTS)
            said.append(f"{name}: {changes}. {OTHER_PERIODS}")
    return said


def _in_full(name: str, plan: Changes, run: ForecastRun) -> str:
    outcome = _account(name, plan, run, CHANGES_IN_EXPORTS) if run.follows_plan else f"{name}:"
    return f"{outcome} {_not_followed(plan, run, CHANGES_IN_EXPORTS)}".strip()


def _not_followed(plan: Changes, run: ForecastRun, most: int) -> str:
    """Why the plan, or some of its changes, could not be followed. Empty if all were."""
    if why := run.set_aside.get("plan"):
        return f"{why} The forecast is made without the plan."
    reasons = list(run.changes_set_aside.items())[:most]
    return " ".join(f"{plan[at].describe(run.ahead)} is set aside. {why}" for at, why in reasons)


def _account(name: str, plan: Changes, run: ForecastRun, most: int) -> str:
    made = tuple(each for at, each in enumerate(plan) if at not in run.changes_set_aside)
    scope = "" if run.ahead.by is None else f" For every {run.ahead.by} together:"
    return f"{name}: {_in_words(run.ahead, made, most)}.{scope} {_difference(run)}"


def draw(ahead: Forecast) -> None:
    work = state.workspace()
    run = work.forecast_run
    if run.follows_plan or work.plans:
        prices = [name for name in ahead.drivers if ahead.table.kind(name) == "number"]
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if prices:
                options = {None: "No price"} | {name: name for name in prices}
                inputs.select("Price, for revenue", "price", options, _price(ahead), _set_price)
            if run.follows_plan:
                _saving()
    if run.follows_plan:
        st.markdown(f"**This plan.** {plain(_difference(run))}")
    if work.plans:
        st.header("Saved plans", anchor=False)
        with st.container(horizontal=True, key="plans"):
            with _card("Baseline"):
                st.markdown(plain(forecast_words.total_sentence(run.baseline)))
            for place, saved in enumerate(work.plans):
                with _card(saved.name):
                    _outcome(ahead, saved)
                    _buttons(place, saved)


def _card(name: str) -> st.delta_generator.DeltaGenerator:
    card = st.container(border=True, width=CARD_WIDTH, height="stretch", gap="xsmall")
    card.subheader(plain(name), anchor=False)
    return card


def _outcome(ahead: Forecast, saved: SavedPlan) -> None:
    work = state.workspace()
    st.caption(plain(_in_words(ahead, saved.changes)))
    if saved.for_period != period_of(work.table):
        st.warning(OTHER_PERIODS)
        return
    with progress_bar() as progress:
        run = work.run_forecast(progress, saved.changes)
    if run.follows_plan:
        st.markdown(plain(_difference(run)))
    if why := _not_followed(saved.changes, run, CHANGES_ON_SCREEN):
        st.warning(plain(why))


def _buttons(place: int, saved: SavedPlan) -> None:
    work = state.workspace()
    with st.container(horizontal=True):
        if saved.for_period == period_of(work.table):
            st.button("Load", f"load plan {place}", on_click=_load, args=(saved,), type="tertiary")
        with st.popover("Rename", type="tertiary"):
            key = f"plan name {place}"
            inputs.bound(
                st.text_input, "New name", key, saved.name, lambda new: _rename(saved, new)
            )
        key = f"remove plan {place} {saved.name}"
        st.button("Remove", key, on_click=_replace, args=(saved,), type="tertiary")


def _saving() -> None:
    work = state.workspace()
    st.text_input("Name this plan", key="plan name", placeholder=_unused_name(), autocomplete="off")
    is_full = len(work.plans) >= MOST_PLANS
    st.button("Save to compare", on_click=_save, type="primary", disabled=is_full)
    if is_full:
        st.caption(f"{MOST_PLANS} plans are saved. Remove one to save another.")


def _save() -> None:
    """A name already in use gets a number. Saving the same plan again only renames it."""
    work, name = state.workspace(), st.session_state["plan name"].strip()
    st.session_state["plan name"] = ""
    changes, period = work.outlook_now.plan, period_of(work.table)
    same = [each for each in work.plans if (each.changes, each.for_period) == (changes, period)]
    if same:
        _rename(same[0], name)
    elif changes and len(work.plans) < MOST_PLANS:
        state.change(plans=(*work.plans, SavedPlan(_unused_name(name), changes, period)))


def _unused_name(wanted: str = "") -> str:
    taken = {"", "Baseline", *(each.name for each in state.workspace().plans)}
    numbered = (f"{wanted or 'Plan'} {n}" for n in range(1 + bool(wanted), len(taken) + 2))
    return next(name for name in (wanted, *numbered) if name not in taken)


def _rename(saved: SavedPlan, name: str) -> None:
    if (name := name.strip()) and name != saved.name:
        _replace(saved, replace(saved, name=_unused_name(name)))


def _replace(old: SavedPlan, new: SavedPlan | None = None) -> None:
    plans = (new if each == old else each for each in state.workspace().plans)
    state.change(plans=tuple(filter(None, plans)))


def _load(saved: SavedPlan) -> None:
    state.change_outlook(plan=saved.changes)


def _set_price(name: str | None) -> None:
    state.change(price=name)


def _price(ahead: Forecast) -> str | None:
    price = state.workspace().price
    return price if price in ahead.drivers else None


def _difference(run: ForecastRun) -> str:
    try:
        return driver_words.plan_sentence(compare_plans(run.baseline, run.ahead, _price(run.ahead)))
    except DataError as error:
        return str(error)


def _in_words(ahead: Forecast, changes: Changes, most: int = CHANGES_ON_SCREEN) -> str:
    return listing((each.describe(ahead) for each in changes), most=most)
