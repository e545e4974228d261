"""The current visitor's workspace: reading it, changing it, and caching results made from it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st

from lr_core.workspace import Desk, Workspace
from pages.server.visitors import VISITORS, Visitor

Result = TypeVar("Result")


def visitor() -> Visitor:
    """Streamlit's state holds only the secret, so that dropping a visitor frees their data."""
    found = VISITORS.find(st.session_state.get("secret"))
    if found is None:  # dropped during this run; the rerun tells the visitor
        st.rerun()
    return found


def desk() -> Desk:
    current = visitor().desk
    if current is None:
        st.stop()
    return current


def workspace() -> Workspace:
    return desk().shown


def keep(work: Workspace) -> None:
    """Makes a change that Undo can take back."""
    current = visitor().desk
    keep_desk(Desk.of(work) if current is None else current.changed(work))


def keep_desk(new: Desk | None) -> None:
    current = visitor()
    current.desk, current.has_chosen, current.notice = new, True, None


def change(**changes: Any) -> None:
    keep(replace(workspace(), **changes))


def change_options(**changes: Any) -> None:
    keep(workspace().with_options(**changes))


def change_outlook(**changes: Any) -> None:
    keep(workspace().with_outlook(**changes))


def propose(make: Callable[[], Workspace]) -> None:
    """For a change that may fail or take a while. It is tried at the start of the next run."""
    visitor().proposals.append(make)


def remember(kind: str, key: object, compute: Callable[[], Result]) -> Result:
    """`compute()`, reused for as long as `key` stays equal. One result of each kind is kept."""
    memo = visitor().memo
    known = memo.get(kind)
    if known is None or known[0] != key:
        known = memo[kind] = (key, compute())
    return known[1]
