"""The current visitor's workspace: reading it, changing it, and remembering what it gave."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st

from pages.shell.visitors import VISITORS, Visitor
from pages.shell.workspace import Workspace

MOST_FILES = 3
Result = TypeVar("Result")


def visitor() -> Visitor:
    """Streamlit's own state holds only the secret, so that letting go of a visitor frees all."""
    found = VISITORS.find(st.session_state.get("secret"))
    if found is None:  # dropped during this very run; the next one says so
        st.rerun()
    return found


def workspace() -> Workspace:
    current = visitor().workspace
    if current is None:
        st.stop()
    return current


def keep(new: Workspace) -> None:
    current = visitor()
    current.workspace, current.has_chosen, current.notice = new, True, None
    if new.source.example is None:
        # Opening the wrong file must not cost anyone their corrections.
        known = any(each.source is new.source for each in current.own)
        others = [each for each in current.own if each.source is not new.source]
        current.own = (new, *(each for each in others if known or each.holds_work))[:MOST_FILES]


def change(**changes: Any) -> None:
    keep(replace(workspace(), **changes))


def change_options(**changes: Any) -> None:
    change(options=replace(workspace().options, **changes))


def change_outlook(**changes: Any) -> None:
    change(outlook=replace(workspace().outlook, **changes))


def propose(new: Workspace) -> None:
    """For a change that may fail. It is tried at the start of the next run."""
    visitor().proposed = new


def remember(kind: str, key: object, compute: Callable[[], Result]) -> Result:
    """`compute()`, reused for as long as `key` stays equal. One result of each kind is kept."""
    memo = visitor().memo
    known = memo.get(kind)
    if known is None or known[0] != key:
        known = memo[kind] = (key, compute())
    return known[1]
