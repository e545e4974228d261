"""One case with its prediction, and named scenarios side by side."""

from dataclasses import replace

import streamlit as st

from lr_core import DataError, Fit
from lr_core.analysis.cases import Answer, Case, complete_case
from lr_core.analysis.scenarios import Comparison, Difference, Scenario, compare_scenarios
from lr_core.present import case_words
from lr_core.present.charts.fit_charts import what_if_chart
from lr_core.present.charts.scenario_charts import contribution_chart
from lr_core.present.effects import ranked_factors
from lr_core.wording import signed
from pages.server import navigation, state
from pages.widgets import charts, inputs, views
from pages.widgets.text import plain

MOST_SCENARIOS = 12


def draw_case(line: Fit, found: Answer | str) -> None:
    left, right = st.columns([3, 7], gap="medium")
    with left:
        inputs.case_inputs(line)
    if isinstance(found, str):
        right.error(plain(found))
        return
    with right:
        above, factor = st.container(), line.design.factors[0]
        drawing = st.container()
        if len(line.design.factors) > 1:
            names = [each.column for each in ranked_factors(line)]
            factor = line.design.factor(st.selectbox("Chart along", names, width=260))
        with drawing:
            charts.show("main_chart", what_if_chart(line, factor, found), height=340)
        with above:
            views.range_and_doubts(line, found)
    with left:
        _save(found.case)


def comparison(line: Fit) -> Comparison | None:
    """The saved scenarios, under the model as it is now."""
    space = state.workspace()
    if not space.scenarios:
        return None
    baseline = complete_case(line, dict(space.baseline))
    scenarios = [
        Scenario(each.name, tuple(complete_case(line, baseline | dict(each.inputs)).items()))
        for each in space.scenarios
    ]
    return state.remember(
        "comparison",
        (line, baseline, scenarios),
        lambda: compare_scenarios(line, scenarios, baseline),
    )


def draw_scenarios(line: Fit) -> None:
    with st.container(key="scenarios"):
        try:
            compared = comparison(line)
        except DataError as error:
            st.error(plain(f"The scenarios cannot be compared. {error}"))
            st.button(
                "Remove the scenarios",
                on_click=state.change,
                kwargs={"scenarios": (), "baseline": ()},
            )
            return
        if compared is None:
            return
        st.header("Scenarios", anchor=False)
        _cards(line, compared)
        charts.show("contribution_chart", contribution_chart(line, compared), height=280)


def take_to_forecast_button(difference: Difference, key: str) -> None:
    share = difference.percent
    if share and st.button(
        f"Forecast with {signed(share)}%",
        f"to forecast {key}",
        type="tertiary",
        icon=":material/trending_up:",
    ):
        state.change_outlook(step=float(f"{share:.6g}"), step_in_percent=True)
        st.switch_page(navigation.page("forecast"))


def _cards(line: Fit, compared: Comparison) -> None:
    start = compared.baseline
    with st.container(horizontal=True):
        with st.container(border=True, width=250, height="stretch", gap="xsmall"):
            st.subheader("Baseline", anchor=False)
            st.caption(plain(case_words.case_text(start.case)))
            views.prediction(line, start)
        for place, outcome in enumerate(compared.outcomes):
            with st.container(border=True, width=250, height="stretch", gap="xsmall"):
                st.subheader(plain(outcome.name), anchor=False)
                changed = {
                    name: value
                    for name, value in outcome.answer.case.items()
                    if value != start.case.get(name)
                }
                st.caption(plain(case_words.case_text(changed) or "The same as the baseline"))
                views.prediction(line, outcome.answer)
                st.markdown(
                    f"**Difference:** {plain(case_words.difference_text(outcome.difference))}"
                )
                take_to_forecast_button(outcome.difference, str(place))
                st.button(
                    "Remove",
                    f"remove {place}",
                    on_click=_remove,
                    args=(outcome.name,),
                    type="tertiary",
                    icon=":material/close:",
                )


def _save(case: Case) -> None:
    space = state.workspace()
    with st.container(border=True, gap="xsmall"):
        st.text_input("Name this scenario", key="scenario name", placeholder=_unused_name())
        full = len(space.scenarios) >= MOST_SCENARIOS
        st.button("Save to compare", on_click=_add, type="primary", disabled=full)
        if space.scenarios:
            st.button(
                "Make this the baseline",
                on_click=state.change,
                kwargs={"baseline": tuple(case.items())},
            )


def _unused_name() -> str:
    taken = {each.name for each in state.workspace().scenarios}
    names = (f"Scenario {number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def _add() -> None:
    """Read from the workspace, which has taken in an input typed just before the click."""
    space = state.workspace()
    case = inputs.current_case(space.line)
    name = st.session_state["scenario name"].strip()
    if not name and any(dict(each.inputs) == case for each in space.scenarios):
        return
    name = name or _unused_name()
    while name in {each.name for each in space.scenarios}:
        name += " (again)"
    st.session_state["scenario name"] = ""
    state.keep(replace(space, scenarios=(*space.scenarios, Scenario(name, tuple(case.items())))))


def _remove(name: str) -> None:
    state.change(scenarios=tuple(each for each in state.workspace().scenarios if each.name != name))
