"""One case with its prediction, and named scenarios side by side."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from lr_core import DataError, Fit
from lr_core.analysis.cases import Answer, Case, complete_case
from lr_core.analysis.scenarios import Comparison, Outcome, Scenario, compare_scenarios
from lr_core.present import case_words
from lr_core.present.charts.fit_charts import what_if_chart
from lr_core.present.charts.scenario_charts import contribution_chart
from lr_core.present.effects import ranked_factors
from pages.server import state
from pages.widgets import charts, inputs, views
from pages.widgets.text import plain

MOST_SCENARIOS = 12
BASELINE = "Baseline"
CARD_WIDTH = 250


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
        _save()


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


def _cards(line: Fit, compared: Comparison) -> None:
    start = compared.baseline
    with st.container(horizontal=True):
        with st.container(border=True, width=CARD_WIDTH, height="stretch", gap="xsmall"):
            st.subheader(BASELINE, anchor=False)
            st.caption(plain(case_words.case_text(start.case)))
            views.prediction(line, start)
            with st.container(horizontal=True):
                _load_button("load the baseline", start.case)
                if state.workspace().baseline:
                    st.button(
                        "Reset to typical values",
                        on_click=state.change,
                        kwargs={"baseline": ()},
                        type="tertiary",
                    )
        for outcome in compared.outcomes:
            with st.container(border=True, width=CARD_WIDTH, height="stretch", gap="xsmall"):
                _card(line, outcome, start.case)


def _card(line: Fit, outcome: Outcome, baseline: Case) -> None:
    """Buttons are keyed by the scenario's name, so a double click cannot remove the next one."""
    name, case = outcome.name, outcome.answer.case
    st.subheader(plain(name), anchor=False)
    changed = {column: value for column, value in case.items() if value != baseline.get(column)}
    st.caption(plain(case_words.case_text(changed) or "The same as the baseline"))
    views.prediction(line, outcome.answer)
    st.markdown(f"**Difference:** {plain(case_words.difference_text(outcome.difference))}")
    with st.container(horizontal=True):
        _load_button(f"load scenario {name}", case)
        with st.popover("Rename", type="tertiary", key=f"rename {name}"):
            rename = partial(_rename, name)
            inputs.bound(st.text_input, "New name", f"new name {name}", name, rename)
        st.button("Remove", f"remove {name}", on_click=_remove, args=(name,), type="tertiary")


def _load_button(key: str, case: Case) -> None:
    st.button(
        "Load",
        key,
        help="Put these values into the inputs above",
        on_click=state.change,
        kwargs={"case": tuple(case.items())},
        type="tertiary",
    )


def _save() -> None:
    space = state.workspace()
    with st.container(border=True, gap="xsmall"):
        st.text_input("Name this scenario", key="scenario name", placeholder=_unused_name())
        full = len(space.scenarios) >= MOST_SCENARIOS
        st.button("Save to compare", on_click=_add, type="primary", disabled=full)
        if full:
            st.caption(f"Up to {MOST_SCENARIOS} scenarios fit. Remove one to save another.")
        if space.scenarios:
            st.button("Make this the baseline", on_click=_make_baseline)


def _typed_case() -> Case:
    """Read when the button is clicked, so that it includes a value typed just before."""
    return inputs.current_case(state.workspace().line)


def _make_baseline() -> None:
    state.change(baseline=tuple(_typed_case().items()))


def _unused_name() -> str:
    taken = {each.name for each in state.workspace().scenarios}
    names = (f"Scenario {number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def _add() -> None:
    space, case = state.workspace(), _typed_case()
    name = st.session_state["scenario name"].strip()
    if not name and any(dict(each.inputs) == case for each in space.scenarios):
        return
    name = _unique_name(name or _unused_name(), space.scenarios)
    st.session_state["scenario name"] = ""
    state.keep(replace(space, scenarios=(*space.scenarios, Scenario(name, tuple(case.items())))))


def _rename(old: str, text: str) -> None:
    saved = state.workspace().scenarios
    name = _unique_name(text.strip() or old, [each for each in saved if each.name != old])
    state.change(
        scenarios=tuple(replace(each, name=name) if each.name == old else each for each in saved)
    )


def _unique_name(name: str, others: Sequence[Scenario]) -> str:
    while name in {BASELINE, *(each.name for each in others)}:
        name += " (again)"
    return name


def _remove(name: str) -> None:
    state.change(scenarios=tuple(each for each in state.workspace().scenarios if each.name != name))
