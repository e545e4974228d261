"""Adding and removing the steps that prepare a table."""

from functools import partial

import streamlit as st

from lr_core import Workspace
from lr_core.table.steps import AnyStep
from pages.parts.forms import join, looking_back, one_table
from pages.server import state

JOIN = "Join a file"
FORMS = {
    "Filter": one_table.keep_rows,
    "Summarise": one_table.summarise,
    "New column": one_table.new_column,
    "Change or lag": looking_back.change_or_lag,
    "Rename": one_table.rename,
}


def add(*steps: AnyStep) -> None:
    state.propose(lambda: state.workspace().with_steps(*steps))


def draw_steps() -> None:
    work = state.workspace()
    steps = work.steps
    with st.container(gap="xxsmall"):
        if steps:
            st.header("Edits and steps", anchor=False)
        for place, step in enumerate(steps):
            with st.container(horizontal=True, vertical_alignment="center"):
                waiting = " (set aside)" * (place in work.prepared.set_aside)
                st.text(f"{place + 1}. {step.describe()}{waiting}")
                st.button("Remove", f"remove step {place}", on_click=_remove, args=(place, step))


def _remove(place: int, step: AnyStep) -> None:
    """A second click, on a list that has since changed, removes nothing."""

    def without_it() -> Workspace:
        work = state.workspace()
        return work.without_step(place) if work.steps[place : place + 1] == (step,) else work

    state.propose(without_it)


def draw_forms() -> None:
    table = state.workspace().table
    settled = [name for name in table.frame.columns if name not in table.questions]
    chosen = st.segmented_control(
        "Step",
        [*FORMS, JOIN],
        default="Filter",
        required=True,
        key="step kind",
        label_visibility="collapsed",
    )
    form = partial(join.join, join.draw_upload()) if chosen == JOIN else FORMS[chosen]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        step = form(table, settled) if settled else None
        if st.button("Apply", type="primary", disabled=step is None) and step is not None:
            if state.workspace().steps[-1:] != (step,):
                state.propose(partial(_with_step, step))
            st.rerun()


def _with_step(step: AnyStep) -> Workspace:
    """A second file stays in its form until it has been joined."""
    work = state.workspace().with_steps(step)
    if step.second_file:
        state.visitor().to_join = None
    return work
