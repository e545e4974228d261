"""Which columns are x and y, or the time and y."""

from contextlib import suppress

import streamlit as st

from lr_core import DataError, Table
from lr_core.analysis.exploring.overview import overview_of
from lr_core.analysis.grouping import columns_with_groups
from lr_core.present.charts.scene import Lines
from lr_core.table.roles import role_of
from lr_core.workspace import Workspace
from pages.server import navigation, state
from pages.widgets import inputs


def draw_x_and_y(work: Workspace, *, with_more: bool) -> None:
    """A chosen column that cannot be used just now stays selected, since it may come back."""
    x = next(iter(work.in_use.x or work.x), None)
    if x is None:
        return
    with st.container(gap="xxsmall"):
        _draw_columns(work, x, with_more)


def _draw_columns(work: Workspace, x: str, with_more: bool) -> None:
    table, now = work.table, work.in_use
    usable = _ranked(table, now.y)
    with st.container(key="pick_x"):
        inputs.select("Predict from (x)", "x", [*usable, *filter(None, [now.y])], x, _set_x)
    with st.container():
        if with_more and (len(usable) > 1 or len(work.x) > 1):
            _more_predictors(work, x, usable)
    draw_y(work)
    with st.container():
        if with_more:
            _groups(work, x)
    with st.container():
        if len(usable) < 2:  # with more columns, the user swaps by choosing y's column as x
            can_swap = x in table.columns_of("number")
            st.button(
                "Swap x and y",
                icon=":material/swap_vert:",
                on_click=_set_y,
                args=(x,),
                disabled=not can_swap,
            )
        elif work.guessed and work.options.by is None:
            label = f"Bestfit picked {' and '.join(work.guessed)}. Explore"
            st.page_link(navigation.page("explore"), label=label, icon=":material/explore:")


def draw_y(work: Workspace) -> None:
    if (y := work.in_use.y or work.y) is not None:
        with st.container(key="pick_y"):
            inputs.select("What to predict (y)", "y", work.table.columns_of("number"), y, _set_y)


def _ranked(table: Table, y: str | None) -> list[str]:
    """The columns that can be x, in the order of the Explore page."""
    with suppress(DataError):  # the page says what is wrong with y
        if y is not None:
            return overview_of(table, y).ordered
    categories = [name for name in table.columns_of("text") if role_of(table, name) == "category"]
    return [name for name in (*table.columns_of("number", "date"), *categories) if name != y]


def _more_predictors(work: Workspace, x: str, usable: list[str]) -> None:
    more = [name for name in work.with_guesses_kept().x if name != x]
    inputs.bound(
        st.multiselect,
        "More predictors",
        "more",
        more,
        lambda names: state.keep(state.workspace().with_axes((x, *names))),
        options=[
            name
            for name in dict.fromkeys([*usable, *more])
            if name != x and (name in more or name != work.options.by)
        ],
        placeholder="Add a predictor",
        label_visibility="collapsed",
    )


def _groups(work: Workspace, x: str) -> None:
    table, now, by = work.table, work.in_use, work.options.by
    names = [name for name in columns_with_groups(table) if name not in (x, now.y)]
    has_numeric_x = any(table.kind(name) != "text" for name in now.x)
    if by is not None or (names and has_numeric_x):
        choices = {None: "None"} | {name: name for name in names}
        inputs.select("Separate lines for", "by", choices, by, set_groups)


def set_groups(name: str | None, lines: Lines = "separate") -> None:
    """Also removes the column from the predictors, so that “one line” ignores the groups."""
    work = state.workspace().with_guesses_kept()
    others = tuple(each for each in work.x if each != name)
    if others and others != work.x:
        work = work.with_axes(others)
    state.keep(work.with_options(by=name, parallel=lines == "parallel", one_line=lines == "one"))


def draw_time_and_y(work: Workspace) -> None:
    table, y, outlook = work.table, work.in_use.y or work.y, work.outlook_now
    clock = outlook.row_order or outlook.time
    clocks: dict[str | bool | None, str] = {} if clock else {None: "None found"}
    clocks |= {name: name for name in table.columns_of("date", "number") if name != y}
    clocks[True] = "The order of the rows"
    inputs.select("Time", "time", clocks, clock, _set_time)
    draw_y(work)


def _set_x(name: str) -> None:
    """Choosing y's column as x swaps the two, if x can be a y."""
    work = state.workspace().with_guesses_kept()
    first = next(iter(work.in_use.x or work.x))
    y = None
    if name == work.y:
        numeric = work.table.columns_of("number")
        y = next((each for each in (first, *numeric) if each in numeric and each != name), None)
    state.keep(work.with_axes((name, *(each for each in work.x if each != first)), y))


def _set_y(name: str) -> None:
    work = state.workspace().with_guesses_kept()
    if "x" in work.guessed:  # a guessed x was the best for the earlier y
        state.keep(work.with_axes((), name).with_guesses_kept())
        return
    swapped = tuple(work.y or each if each == name else each for each in work.x)
    state.keep(work.with_axes(swapped, name))


def _set_time(clock: str | bool | None) -> None:
    state.change_outlook(time=clock if isinstance(clock, str) else None, row_order=clock is True)
