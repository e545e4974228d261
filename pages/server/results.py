"""Results that several parts of a page need, each worked out once."""

from contextlib import AbstractContextManager, nullcontext

import streamlit as st

from lr_core import DataError, Fit
from lr_core.analysis.verdict import Finding, diagnose
from pages.server import state

LARGE_ROWS = 200_000


def with_every_row(line: Fit) -> Fit | None:
    """The fit before any row was left out by hand."""
    if not line.choices.leave_out:
        return None
    try:
        return state.remember("every row", line, lambda: line.refit(leave_out=()))
    except DataError:
        return None


def findings(line: Fit) -> list[Finding]:
    return state.remember("verdict", line, lambda: diagnose(line))


def working(words: str) -> AbstractContextManager[None]:
    """A spinner, if the table is large enough for a wait."""
    return st.spinner(words) if len(state.workspace().table.frame) > LARGE_ROWS else nullcontext()
