"""What a tab starts with: its earlier work, a link's example, the command's file, or an example."""

import time

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lr_core import DataError
from pages.shell import examples, links, state
from pages.shell.components import component
from pages.shell.visitors import VISITORS, Visitor


def arrive(page: str) -> bool:
    """False while the browser has yet to say whether this tab has work to resume."""
    session = st.session_state
    visitor = VISITORS.find(session.get("secret"))
    if visitor is None:
        context = get_script_run_ctx()
        visitor = VISITORS.add(Visitor(context.session_id if context else ""))
        VISITORS.make_room(visitor)
        returning = "secret" in session or st.context.cookies.get("bestfit_returning") == "1"
        session.update(secret=visitor.secret, settled=False, waiting=returning)
        if not returning:
            _open_link_or_file(visitor)

    earlier = (session.get("tab") or {}).get("earlier") or {}
    if not session["settled"] and earlier.get("to") == visitor.secret:
        resumed = VISITORS.resume(visitor, map(str, earlier.get("secrets", ())))
        visitor = resumed or visitor
        if resumed is None and earlier.get("ownFile"):
            visitor.workspace, visitor.has_chosen = None, True
        _open_link_or_file(visitor)
        session.update(settled=True, waiting=False)

    visitor.last_active = time.monotonic()
    if not visitor.has_chosen and not session["waiting"]:
        key = examples.EXAMPLE_FOR_PAGE.get(page, examples.FIRST_EXAMPLE)
        visitor.workspace = examples.open_example(key)
    return not session["waiting"]


def keep_tab_informed(page: str) -> None:
    visitor, session = state.visitor(), st.session_state
    space = visitor.workspace
    # Whatever else a page keeps in its address, such as a lesson, stays there.
    query = [
        links.query_of(space) if space and visitor.has_chosen else "",
        links.page_query(st.query_params),
    ]
    data = {
        "secret": visitor.secret,
        "settled": session["settled"],
        "waiting": session["waiting"],
        "hasChosen": visitor.has_chosen,
        "ownFile": visitor.has_chosen and (space is None or space.source.example is None),
        "query": "&".join(filter(None, query)),
        "page": page,  # a page switch clears the address, and new data makes the script run again
    }
    component("tab")(key="tab", data=data, on_earlier_change=lambda: None)


def _open_link_or_file(visitor: Visitor) -> None:
    if "example" in st.query_params:
        try:
            visitor.proposed = links.workspace_from(st.query_params)
        except DataError as error:
            visitor.notice = str(error)
    elif not visitor.has_chosen:
        visitor.proposed = examples.file_from_command()
