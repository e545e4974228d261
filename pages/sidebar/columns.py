"""Which columns are x and y, or the time and y."""

import streamlit as st

from lr_core import Table
from lr_core.table.roles import role_of
from lr_core.workspace import Workspace
from pages.server import state
from pages.widgets import inputs


def can_be_x(table: Table, name: str) -> bool:
    return table.kind(name) != "text" or role_of(table, name) == "category"


def draw_x_and_y(work: Workspace) -> None:
    """A choice that is set aside stays on show, so that the user sees what will come back."""
    table, now = work.table, work.in_use
    numeric = table.columns_of("number")
    x, y = next(iter(now.x or work.x), None), now.y or work.y
    if x is None:
        return
    with st.container(key="pick_x"):
        usable = [name for name in table.frame.columns if can_be_x(table, name)]
        inputs.select("Predict from (x)", "x", usable, x, _set_x)
    with st.container(key="pick_y"):
        inputs.select("What to predict (y)", "y", numeric, y, _set_y)
    st.button(
        "Swap x and y",
        icon=":material/swap_vert:",
        on_click=_set_y,
        args=(x,),
        disabled=x not in numeric,
    )
    if len(work.guessed) == 2:
        st.caption("Bestfit guessed x and y. Change them if they are wrong.")


def draw_time_and_y(work: Workspace) -> None:
    table, y, outlook = work.table, work.in_use.y or work.y, work.outlook_now
    clock = outlook.row_order or outlook.time
    clocks: dict[str | bool | None, str] = {} if clock else {None: "None found"}
    clocks |= {name: name for name in table.columns_of("date", "number") if name != y}
    clocks[True] = "The order of the rows"
    inputs.select("Time", "time", clocks, clock, _set_time)
    if y is not None:
        with st.container(key="pick_y"):
            inputs.select("What to predict (y)", "y", table.columns_of("number"), y, _set_y)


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
    swapped = tuple(work.y or each if each == name else each for each in work.x)
    state.keep(work.with_axes(swapped if name in work.x else None, name))


def _set_time(clock: str | bool | None) -> None:
    state.change_outlook(time=clock if isinstance(clock, str) else None, row_order=clock is True)
