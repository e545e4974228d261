"""The folded sections of the What-if page."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from lr_core import Fit
from lr_core.analysis import bulk
from lr_core.analysis.scenarios import Shift, TotalChange, change_every_row, goal_seek
from lr_core.present import case_words
from lr_core.workspace.typed import Spelling
from pages.parts.what_if_case import take_to_forecast_button
from pages.server import state
from pages.widgets import inputs, views
from pages.widgets.pasted import pasted_table
from pages.widgets.text import plain

EVERY_ROW = "Change an input on every row"


def total_change(line: Fit, shift: Shift) -> TotalChange:
    return state.remember("total change", (line, shift), lambda: change_every_row(line, shift))


def shift_now(line: Fit) -> Shift:
    """The chosen change if this model can take it, and else one to start from."""
    names = [factor.column for factor in line.curves]
    shift = state.workspace().shift
    if shift is None or shift.column not in names:
        shift = Shift(names[0], 5.0)
    return replace(shift, percent=False) if line.table.kind(shift.column) == "date" else shift


def every_row(line: Fit) -> None:
    names, shift = [factor.column for factor in line.curves], shift_now(line)
    is_date = line.table.kind(shift.column) == "date"
    units = {False: "days"} if is_date else {True: "percent", False: "units"}
    spelling = Spelling.of(line.table, shift.column).for_change(shift.percent)
    with st.container(horizontal=True):
        inputs.select("Input", "shift column", names, shift.column, partial(_set_shift, "column"))
        inputs.typed(
            "Change by", "shift amount", shift.amount, partial(_set_shift, "amount"), spelling
        )
        inputs.select(
            "Measured in", "shift unit", units, shift.percent, partial(_set_shift, "percent")
        )
    change = total_change(line, shift)
    st.markdown(plain(case_words.total_sentence(line, change)))
    take_to_forecast_button(change.difference, "every row")


def _set_shift(name: str, value: Any) -> None:
    state.change(shift=replace(shift_now(state.workspace().line), **{name: value}))


def goal(line: Fit) -> None:
    y = line.choices.y
    with st.container(horizontal=True):
        target, _ = inputs.entered(plain(f"Target {y}"), Spelling.of(line.table, y).read)
        column = st.selectbox("By changing", [factor.column for factor in line.curves])
    if target is None:
        return
    answers = goal_seek(line, column, target, inputs.current_case(line))
    st.markdown(plain(case_words.goal_sentence(line, column, target, answers)))
    if answers:
        views.range_and_doubts(line, answers[0])
    if len(line.design.factors) > 1:
        st.caption("The other inputs are as you set them.")


def many(line: Fit) -> None:
    y = line.choices.y
    own = state.remember("unanswered", line, lambda: bulk.predict_unanswered(line))
    if len(own):
        st.markdown(plain(f"Rows of your file with no {y}, and what to expect (with a 95% range):"))
        views.answers(
            bulk.with_labels(own, line.table, state.workspace().in_use.label),
            f"{y} for rows of the file",
            (line, state.workspace().in_use.label),
            y,
        )
    case = inputs.current_case(line)
    values = [Spelling.of(line.table, name).show(value) for name, value in case.items()]
    example = "\n".join("\t".join(row) for row in (list(case), values))
    if pasted := pasted_table(
        "cases", "Paste rows of inputs, with their names in the first line", example
    ):
        found = state.remember("many", (line, pasted), lambda: bulk.predict_rows(line, pasted))
        views.answers(found, f"{y} for pasted rows", (line, pasted), y)
