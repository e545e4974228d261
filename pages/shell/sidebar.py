"""The sidebar: which data, and which columns."""

from dataclasses import replace

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lr_core import Table
from pages.shell import inputs, options, results, state
from pages.shell.examples import EXAMPLES, open_example
from pages.shell.own_data import paste_or_type
from pages.shell.text import plain
from pages.shell.workspace import Outlook, Source, Workspace, can_be_x


def draw(page: str) -> None:
    _source()
    if state.visitor().workspace is None:
        return
    table, space = results.table(), state.workspace()
    if page == "forecast":
        _time_and_y(table, space)
    elif space.x:
        _x_and_y(table, space)
        if page in ("fit", "what-if"):
            options.draw(table, space)


def _source() -> None:
    visitor = state.visitor()
    # A fresh uploader after each file, so that it never names a file that is not on show.
    key = f"upload {st.session_state.get('uploads', 0)}"
    st.file_uploader("Your file (CSV, Excel or text)", key=key, on_change=_take_upload, args=(key,))
    if st.button("Paste or type data", icon=":material/content_paste:", type="tertiary"):
        paste_or_type()

    space = visitor.workspace
    sources: dict[str | int | None, str] = {} if space else {None: "Choose an example"}
    for each in visitor.own:
        name = each.source.name
        sources[each.source.serial] = f"{name} (the other)" if name in sources.values() else name
    sources |= {name: f"Example: {example.title}" for name, example in EXAMPLES.items()}
    example = space.source.example if space else None
    inputs.select(
        "Data on show",
        "source",
        sources,
        (example or space.source.serial) if space else None,
        _show,
    )
    if example:
        st.caption(plain(EXAMPLES[example].about))


def _take_upload(key: str) -> None:
    upload, context = st.session_state[key], get_script_run_ctx()
    if upload is None or context is None:
        return
    state.propose(Workspace(Source(upload.name, upload.getvalue())))
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
    # Streamlit would hold every file of a replaced uploader until the session ends.
    context.uploaded_file_mgr.remove_session_files(context.session_id)


def _show(chosen: str | int | None) -> None:
    if isinstance(chosen, str):
        state.propose(open_example(chosen))
    for each in state.visitor().own:
        if each.source.serial == chosen:
            state.propose(each)


def _x_and_y(table: Table, space: Workspace) -> None:
    numeric = table.columns_of("number")
    with st.container(key="pick_x"):
        usable = [name for name in table.frame.columns if can_be_x(table, name)]
        inputs.select("Predict from (x)", "x", usable, space.x[0], _set_x)
    with st.container(key="pick_y"):
        inputs.select("What to predict (y)", "y", numeric, space.y, _set_y)
    st.button(
        "Swap x and y",
        icon=":material/swap_vert:",
        on_click=_set_y,
        args=(space.x[0],),
        disabled=space.x[0] not in numeric,
    )
    if space.guessed:
        st.caption("Bestfit guessed x and y. Change them if they are wrong.")


def _set_x(name: str) -> None:
    """Choosing y's column as x swaps the two, if x can be a y."""
    space = state.workspace()
    y = _other_y(space) if name == space.y else space.y
    state.keep(space.with_axes((name, *space.x[1:]), y))


def _set_y(name: str) -> None:
    space = state.workspace()
    x = tuple(space.y or each if each == name else each for each in space.x)
    state.keep(space.with_axes(x, name))


def _other_y(space: Workspace) -> str | None:
    numeric = results.table().columns_of("number")
    candidates = [name for name in (space.x[0], *numeric) if name in numeric and name != space.y]
    return next(iter(candidates), space.y)


def _time_and_y(table: Table, space: Workspace) -> None:
    clock = space.outlook.row_order or space.time_in(table)
    clocks: dict[str | bool | None, str] = {} if clock else {None: "None found"}
    clocks |= {name: name for name in table.columns_of("date", "number") if name != space.y}
    clocks[True] = "The order of the rows"
    inputs.select("Time", "time", clocks, clock, _set_time)
    if space.y is not None:
        with st.container(key="pick_y"):
            inputs.select("What to predict (y)", "y", table.columns_of("number"), space.y, _set_y)


def _set_time(clock: str | bool | None) -> None:
    fresh = Outlook(method=state.workspace().outlook.method, row_order=clock is True)
    state.change(outlook=replace(fresh, time=clock if isinstance(clock, str) else None))
