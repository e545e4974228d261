"""The foot of the What-if page: its folded sections, and the way on to Forecast."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from lr_core import Fit
from lr_core.analysis import bulk
from lr_core.analysis.forecasting import time_columns
from lr_core.analysis.scenarios import (
    Shift,
    TotalChange,
    change_every_row,
    goal_seek,
    looks_impossible,
)
from lr_core.present import case_words
from lr_core.table.roles import role_of
from lr_core.wording import count, listing
from lr_core.workspace.typed import Spelling
from pages.server import navigation, state
from pages.widgets import inputs, views
from pages.widgets.pasted import pasted_table
from pages.widgets.text import plain

EVERY_ROW = "Change an input on every row"
GOAL = "Goal seek"


def total_change(line: Fit, shift: Shift) -> TotalChange:
    return state.remember("total change", (line, shift), lambda: change_every_row(line, shift))


def shift_now(line: Fit) -> Shift:
    """The user's change on every row, or a default if its column is not in this model."""
    names = [factor.column for factor in line.curves]
    shift = state.workspace().shift
    if shift is None or shift.column not in names:
        column = min(names, key=partial(_is_time, line))
        shift = Shift(column, 1.0 if _is_time(line, column) else 5.0)
    return replace(shift, percent=False) if _is_time(line, shift.column) else shift


def _is_time(line: Fit, column: str) -> bool:
    """Time has no true zero, so a percentage of it means nothing."""
    return line.table.kind(column) == "date" or role_of(line.table, column) == "time"


def every_row(line: Fit) -> None:
    names, shift = [factor.column for factor in line.curves], shift_now(line)
    units = {False: "days" if line.table.kind(shift.column) == "date" else "units"}
    if not _is_time(line, shift.column):
        units = {True: "percent"} | units
    spelling = Spelling.of(line.table, shift.column).for_change(shift.percent)
    with st.container(horizontal=True):
        inputs.select("Input", "shift column", names, shift.column, partial(_set_shift, "column"))
        inputs.typed(
            "Change by", "shift amount", shift.amount, partial(_set_shift, "amount"), spelling
        )
        inputs.select(
            "Measured in", "shift unit", units, shift.percent, partial(_set_shift, "percent")
        )
    st.markdown(plain(case_words.total_sentence(line, total_change(line, shift))))


def forecast_link(line: Fit) -> None:
    """Opens Forecast with the model's other inputs added to its drivers."""
    times = time_columns(line.table)
    drivers = [name for name in line.choices.x if name not in (*times, line.choices.by)]
    if not drivers or set(times) <= {line.choices.y}:
        return
    label = plain(f"Forecast {line.choices.y} with a plan for {listing(drivers, most=3)}")
    if st.button(label, type="tertiary", icon=":material/trending_up:"):
        chosen = state.workspace().outlook.drivers
        state.change_outlook(drivers=tuple(dict.fromkeys([*chosen, *drivers])))
        st.switch_page(navigation.page("forecast"))


def _set_shift(name: str, value: Any) -> None:
    state.change(shift=replace(shift_now(state.workspace().line), **{name: value}))


def goal(line: Fit) -> None:
    y, serial = line.choices.y, state.workspace().source.serial
    state.visitor().memo.pop(GOAL, None)
    with st.container(horizontal=True):
        target, _ = inputs.entered(
            plain(f"Target {y}"),
            Spelling.of(line.table, y).read,
            key=f"goal target {serial} {y}",
            persist_state="session",
        )
        names = [factor.column for factor in line.curves]
        column = st.selectbox(
            "By changing", names, key=f"goal input {serial}", persist_state="session"
        )
    if target is None:
        return
    answers = goal_seek(line, column, target, inputs.current_case(line))
    said = [case_words.goal_sentence(line, column, target, answers)]
    st.markdown(plain(said[0]))
    possible = [each for each in answers if not looks_impossible(line, column, each.case[column])]
    if possible:
        views.range_and_doubts(line, possible[0])
        said += [case_words.range_text(line, possible[0]), *case_words.doubts(line, possible[0])]
    if len(line.design.factors) > 1:
        said.append("The other inputs are as you set them.")
        st.caption(said[-1])
    state.visitor().memo[GOAL] = (line, said)


def notes_on_show(line: Fit) -> dict[str, list[str]]:
    """For the exports, by heading: the answer of Goal seek, while that section is open."""
    drawn_for, said = state.visitor().memo.get(GOAL, (None, []))
    return {GOAL: said} if drawn_for is line and views.is_open(GOAL) else {}


def many(line: Fit) -> None:
    y = line.choices.y
    own = state.remember("unanswered", line, lambda: bulk.predict_unanswered(line))
    if len(own):
        st.markdown(plain(f"Rows of your file with no {y}, and what to expect (with a 95% range):"))
        _predictions(own, f"{y} for rows of the file", line, y)
    case = inputs.current_case(line)
    values = [Spelling.of(line.table, name).show(value) for name, value in case.items()]
    example = "\n".join("\t".join(row) for row in (list(case), values))
    if pasted := pasted_table(
        "cases", "Paste rows of inputs, with their names in the first line", example
    ):
        found = state.remember("many", (line, pasted), lambda: bulk.predict_rows(line, pasted))
        _predictions(found, f"{y} for pasted rows", (line, pasted), y)


def _predictions(found: pd.DataFrame, about: str, contents: object, y: str) -> None:
    views.answers(found, about, contents, y)
    if len(failed := bulk.not_predicted(found)):
        st.warning(f"{count(len(failed), 'row')} could not be predicted:")
        views.grid(failed.to_frame("Reason"), "Rows that could not be predicted")
