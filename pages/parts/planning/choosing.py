"""The choice of drivers and of a country's holidays, and whether they helped."""

import streamlit as st

from lr_core.analysis.forecasting import Forecast
from lr_core.analysis.forecasting.drivers.countries import (
    country_name,
    country_names,
    country_of_language,
)
from lr_core.analysis.forecasting.drivers.holiday_columns import has_holidays
from lr_core.present import driver_words
from lr_core.table.roles import columns_with
from pages.parts import forecast_controls
from pages.server import state
from pages.widgets import inputs
from pages.widgets.text import plain


def draw(ahead: Forecast) -> None:
    chosen = state.workspace().outlook_now
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _drivers(ahead, chosen.drivers)
        if has_holidays(ahead.clock) or chosen.holidays:
            _holidays(chosen.holidays)
    forecast_controls.show_objections("drivers", "holidays")
    for text in holidays_dropped(ahead):
        st.info(plain(text))
    if ahead.drivers:
        st.markdown("\n".join(f"- {plain(each)}" for each in driver_words.effect_sentences(ahead)))
    if helped := driver_words.helped_sentence(ahead):
        st.markdown(plain(helped))


def holidays_dropped(ahead: Forecast) -> list[str]:
    """A sentence on why the chosen holidays are not in the forecast, or none if they are."""
    code, run = state.workspace().outlook_now.holidays, state.workspace().forecast_run
    if not code or ahead.holidays is not None or "holidays" in run.set_aside:
        return []
    why = "They did not improve the track record."
    if not ahead.track_record.enough:
        why = "There is too little history to test them."
    if not has_holidays(ahead.clock):
        why = "They are only for daily and weekly data."
    return [f"Holidays ({country_name(code)}) were not kept. {why}"]


def has_choices(ahead: Forecast) -> bool:
    work = state.workspace()
    chosen = work.outlook_now
    in_use = chosen.drivers or chosen.holidays or chosen.plan or work.plans
    return bool(in_use or _possible_drivers(ahead) or has_holidays(ahead.clock))


def _possible_drivers(ahead: Forecast) -> list[str]:
    taken = {ahead.y, ahead.time, ahead.by, *ahead.table.questions}
    return [name for name in columns_with(ahead.table, "quantity", "category") if name not in taken]


def _drivers(ahead: Forecast, chosen: tuple[str, ...]) -> None:
    free = _possible_drivers(ahead)
    inputs.bound(
        st.multiselect,
        plain(f"What drives {ahead.y}?"),
        "drivers",
        list(chosen),
        lambda names: state.change_outlook(drivers=tuple(names)),
        options=list(dict.fromkeys([*free, *chosen])),
        placeholder="Such as a price or a promotion" if free else "No other column could be one",
    )


def _holidays(chosen: str | None) -> None:
    def choose(code: str | None) -> None:
        state.change_outlook(holidays=code)

    names = country_names()
    inputs.select("Public holidays", "holidays", {None: "None"} | names, chosen, choose, width=240)
    if chosen is None and (likely := country_of_language(st.context.locale or "")):
        st.button(plain(f"Try {names[likely]}"), on_click=choose, args=(likely,))
