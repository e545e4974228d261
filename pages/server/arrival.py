"""What a tab starts with: its earlier work, a link's example, the command's file, or an example."""

import time
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from lr_core.workspace import Desk
from lr_core.workspace.links import LINK_FIELDS
from pages.server import examples, state
from pages.server.internals import session_id
from pages.server.server import is_personal
from pages.server.visitors import VISITORS, Visitor
from pages.widgets.components import asset, component


def arrive(page: str) -> bool:
    """Finds or makes this tab's visitor. False until the browser says if it has work to resume."""
    session = st.session_state
    visitor = VISITORS.find(session.get("secret"))
    if visitor is None:
        visitor = VISITORS.add(Visitor(session_id()))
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
            visitor.desk, visitor.has_chosen = None, True
        _open_link_or_file(visitor)
        other_tabs = [*map(str, earlier.get("otherTabs", ()))] if is_personal() else []
        session.update(settled=True, waiting=False, other_tabs=other_tabs)

    visitor.last_active = time.monotonic()
    if not visitor.has_chosen and not session["waiting"]:
        key = examples.EXAMPLE_FOR_PAGE.get(page, examples.FIRST_EXAMPLE)
        if visitor.desk is None or visitor.desk.shown.source.example != key:
            visitor.desk = Desk.of(examples.open_example(key))
    return not session["waiting"]


def send_state_to_tab(page: str) -> None:
    """Gives browser/tab.js the secret to store and the address to show."""
    visitor, session = state.visitor(), st.session_state
    work = visitor.desk.shown if visitor.desk else None
    query = examples.link_query(work) if work and visitor.has_chosen else {}
    # Whatever else a page keeps in its address, such as a lesson, stays there.
    ours = {"example", *LINK_FIELDS}
    query |= {name: value for name, value in st.query_params.items() if name not in ours}
    if work and work.source.settled and work.source.serial not in visitor.saved:
        visitor.mark_saved(work)  # it has just been opened from a saved file
    data = {
        "secret": visitor.secret,
        "settled": session["settled"],
        "waiting": session["waiting"],
        "hasChosen": visitor.has_chosen,
        "ownFile": visitor.has_chosen and (work is None or work.source.example is None),
        "isPersonal": is_personal(),
        "unsaved": visitor.has_unsaved_typing,
        "query": urlencode(query, safe=":,"),
        "page": page,  # a page switch clears the address; this makes tab.js write it again
    }
    component("tab", asset("clicks.js") + asset("uploaders.js"))(
        key="tab", data=data, on_earlier_change=lambda: None, on_reconnected_change=lambda: None
    )


def _open_link_or_file(visitor: Visitor) -> None:
    if "example" in st.query_params:
        visitor.proposals.append(partial(examples.open_link, st.query_params.to_dict()))
    elif not visitor.has_chosen and (source := examples.file_from_command()):
        visitor.proposals.append(source)
