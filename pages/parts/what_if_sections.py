"""The folded sections of the What-if page."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from lr_core import Fit
from lr_core.analysis import bulk
from lr_core.analysis.cases import round_step
from lr_core.analysis.scenarios import Shift, TotalChange, change_every_row, goal_seek
from lr_core.present import case_words
from lr_core.wording import cell
from pages.parts.what_if_case import take_to_forecast_button
from pages.server import state
from pages.widgets import inputs, views
from pages.widgets.pasted import pasted_table
from pages.widgets.text import plain


def total_change(line: Fit, shift: Shift) -> TotalChange:
    return state.remember("total change", (line, shift), lambda: change_every_row(line, shift))


def every_row(line: Fit) -> None:
    names = [term.column for term in line.curves]
    shift = state.workspace().shift
    if shift is None or shift.column not in names:
        shift = Shift(names[0], 5.0)
    if line.table.kind(shift.column) == "date":
        shift, units = replace(shift, percent=False), {False: "days"}
    else:
        units = {True: "percent", False: "units"}
    if shift != state.workspace().shift:
        state.change(shift=shift)
    with st.container(horizontal=True):
        inputs.select("Input", "shift column", names, shift.column, partial(_set_shift, "column"))
        inputs.typed("Change by", "shift amount", shift.amount, partial(_set_shift, "amount"))
        inputs.select(
            "Measured in", "shift unit", units, shift.percent, partial(_set_shift, "percent")
        )
    change = total_change(line, shift)
    st.markdown(plain(case_words.total_sentence(line, change)))
    take_to_forecast_button(change.difference, "every row")


def _set_shift(name: str, value: Any) -> None:
    if (shift := state.workspace().shift) is not None:
        state.change(shift=replace(shift, **{name: value}))


def goal(line: Fit) -> None:
    y = line.choices.y
    with st.container(horizontal=True):
        target = st.number_input(
            plain(f"Target {y}"), value=None, step=round_step(line, y), format=inputs.ALL_DIGITS
        )
        column = st.selectbox("By changing", [term.column for term in line.curves])
    if target is None:
        return
    answers = goal_seek(line, column, target, inputs.current_case(line))
    st.markdown(plain(case_words.goal_sentence(line, column, target, answers)))
    if answers:
        views.range_and_doubts(line, answers[0])
    if len(line.design.terms) > 1:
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
    example = "\n".join("\t".join(map(cell, row)) for row in (list(case), list(case.values())))
    if pasted := pasted_table(
        "cases", "Paste rows of inputs, with their names in the first line", example
    ):
        found = state.remember("many", (line, pasted), lambda: bulk.predict_rows(line, pasted))
        views.answers(found, f"{y} for pasted rows", (line, pasted), y)
