"""Widgets that show a value of the workspace and report a change to it. They keep no truth."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from functools import partial
from typing import Any

import streamlit as st

from lr_core import DataError, Fit
from lr_core.analysis.cases import Answer, Value, answer, complete_case, round_step
from lr_core.model.terms import Levels
from lr_core.wording import cell
from pages.server import state
from pages.widgets.text import plain

FIRST_DAY, LAST_DAY = date(1, 1, 1), date(9999, 12, 31)
ALL_DIGITS = "%.12g"


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    on_set: Callable[[Any], None],
    **settings: Any,
) -> None:
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(label, key=key, on_change=lambda: on_set(st.session_state[key]), **settings)


def select(
    label: str,
    key: str,
    options: Sequence[Any] | dict[Any, str],
    value: Any,
    on_set: Callable[[Any], None],
    **settings: Any,
) -> None:
    """`options` may map each value to its words. None is an option like any other."""
    words = options if isinstance(options, dict) else {each: cell(each) for each in options}
    words = words if value in words else words | {value: cell(value)}
    # The widget holds the words, since it would take None for "nothing chosen".
    values: dict[str, Any] = {}
    for each, text in words.items():
        while text in values:
            text += " "
        values[text] = each
    shown = next(text for text, each in values.items() if each == value)

    def report(text: str) -> None:
        if text in values:
            on_set(values[text])

    bound(st.selectbox, label, key, shown, report, options=list(values), **settings)


def typed(
    label: str, key: str, value: Value, on_set: Callable[[Any], None], **settings: Any
) -> None:
    """A box for a number, a day or a moment, whichever `value` is."""

    def report(new: Value | None) -> None:
        if new is not None:
            on_set(new)

    if isinstance(value, datetime):
        first, last = (datetime.combine(day, datetime.min.time()) for day in (FIRST_DAY, LAST_DAY))
        moment = value.replace(second=0, microsecond=0)
        bound(
            st.datetime_input,
            label,
            f"{key} moment",
            moment,
            report,
            min_value=first,
            max_value=last,
        )
    elif isinstance(value, date):
        bound(
            st.date_input,
            label,
            f"{key} day",
            value,
            report,
            min_value=FIRST_DAY,
            max_value=LAST_DAY,
        )
    else:
        settings = {"step": 1.0, "format": ALL_DIGITS} | settings
        bound(st.number_input, label, key, float(value), report, **settings)


def optional_number(
    label: str, key: str, value: Any, on_set: Callable[[float | None], None]
) -> None:
    bound(partial(st.number_input, value=None), label, key, value, on_set, format=ALL_DIGITS)


def current_case(line: Fit) -> dict[str, Value]:
    return complete_case(line, dict(state.workspace().case))


def current_answer(line: Fit) -> Answer | str:
    """The prediction for the current case, or why there is none."""
    case = current_case(line)
    try:
        return state.remember("answer", (line, case), lambda: answer(line, case))
    except DataError as error:
        return str(error)


def case_inputs(line: Fit) -> None:
    """One input for each predictor, and for the case's weight if weights come from a column."""
    case = current_case(line)
    for term in line.design.terms:
        name = term.column
        if isinstance(term, Levels):
            select(plain(name), f"case level {name}", term.levels, case[name], _setter(name))
        else:
            typed(
                plain(name), f"case {name}", case[name], _setter(name), step=round_step(line, name)
            )
    if (weight := line.choices.weights_column) is not None and weight not in line.choices.x:
        label = f"{plain(weight)} (weight, optional)"
        optional_number(label, f"case weight {weight}", case.get(weight), _setter(weight))


def _setter(name: str) -> Callable[[Any], None]:
    def set_input(value: Value | None) -> None:
        case = dict(state.workspace().case) | {name: value}
        state.change(case=tuple(pair for pair in case.items() if pair[1] is not None))

    return set_input
