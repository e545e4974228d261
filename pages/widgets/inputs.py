"""Widgets that show a value from the workspace and report changes. Only the workspace stores it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from lr_core import DataError, Fit
from lr_core.analysis.cases import Answer, Value, answer, complete_case
from lr_core.wording import cell
from lr_core.workspace.typed import Spelling, read_count
from pages.server import state
from pages.widgets.text import plain


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    on_set: Callable[[Any], None],
    **settings: Any,
) -> None:
    """Draws `widget` showing `value`, and calls `on_set` when the user changes it."""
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
    label: str,
    key: str,
    value: Value | None,
    on_set: Callable[[Any], None],
    spelling: Spelling,
    optional: bool = False,
) -> None:
    """A box for a figure or a date. Streamlit's number input would read 0,5 as 5."""
    _box(label, key, spelling.show(value), spelling.read, on_set, optional)


def whole_number(
    label: str,
    key: str,
    value: int | None,
    on_set: Callable[[Any], None],
    least: int,
    most: int | None = None,
    optional: bool = False,
    **settings: Any,
) -> None:
    read = partial(read_count, least=least, most=most)
    _box(label, key, "" if value is None else str(value), read, on_set, optional, **settings)


def entered(label: str, read: Callable[[str], Any], **settings: Any) -> tuple[Any, bool]:
    """A box that is not kept in the workspace. Returns its value, and whether it could be read."""
    with st.container(gap="xsmall", width=settings.pop("width", "stretch")):
        try:
            return read(st.text_input(label, autocomplete="off", **settings)), True
        except DataError as error:
            st.error(plain(error))
            return None, False


def _box(
    label: str,
    key: str,
    shown: str,
    read: Callable[[str], Any],
    on_set: Callable[[Any], None],
    optional: bool,
    **settings: Any,
) -> None:
    """Text that cannot be read stays in the box, with the reason, until anything else changes."""
    session, refusal = st.session_state, f"refusal of {key}"

    def report(text: str) -> None:
        session.pop(refusal, None)
        try:
            value = read(text)
        except DataError as error:
            session[refusal] = (_work_version(), text, str(error))
        else:
            if value is not None or optional:
                on_set(value)

    if refusal in session and session[refusal][0] != _work_version():
        del session[refusal]
    _, text, why = session.get(refusal, (None, shown, None))
    with st.container(gap="xsmall"):
        bound(st.text_input, label, key, text, report, autocomplete="off", **settings)
        if why:
            st.error(plain(f"{why} Still using {shown}." if shown else why))


def _work_version() -> object:
    """Differs after any change or Undo. It holds no table, so Streamlit's state may keep it."""
    work = state.workspace()
    return work.source.serial, work.recipe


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
    for factor in line.design.factors:
        name = factor.column
        if factor.is_category:
            select(plain(name), f"case level {name}", factor.levels, case[name], _setter(name))
        else:
            spelling = Spelling.of(line.table, name)
            typed(plain(name), f"case {name}", case[name], _setter(name), spelling)
    if (weight := line.choices.weights_column) is not None and weight not in line.choices.inputs:
        label = f"{plain(weight)} (weight, optional)"
        key, spelling = f"case weight {weight}", Spelling.of(line.table, weight)
        typed(label, key, case.get(weight), _setter(weight), spelling, optional=True)


def _setter(name: str) -> Callable[[Any], None]:
    def set_input(value: Value | None) -> None:
        case = dict(state.workspace().case) | {name: value}
        state.change(case=tuple(pair for pair in case.items() if pair[1] is not None))

    return set_input
