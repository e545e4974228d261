"""Can the line be trusted? At most three findings, each with its fix."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from lr_core import Fit
from lr_core.analysis.verdict import Finding, headline
from lr_core.model.choices import Choices
from lr_core.present.sentences import NOTHING_WRONG
from lr_core.table.steps import AnyStep
from lr_core.workspace import Workspace
from pages.server import navigation, results, state
from pages.widgets.text import plain


def draw(line: Fit) -> None:
    shown = headline(results.findings(line))
    with st.container(key="verdict", gap="xsmall"):
        if not shown:
            st.success(NOTHING_WRONG, icon=":material/check_circle:")
        for finding in shown:
            _finding(line, finding)


def repeat_warnings(line: Fit) -> None:
    for finding in headline(results.findings(line)):
        if finding.level == "warning":
            st.warning(plain(finding.message), icon=":material/warning:")


def apply(changes: Mapping[str, Any], steps: Sequence[AnyStep] = ()) -> None:
    """Takes `steps` and then the keywords of `Fit.refit` into the workspace, as one change."""

    def changed() -> Workspace:
        work = state.workspace().with_guesses_kept()
        # Skip steps that are already there, so that a double click adds them once.
        new = (step for step in steps if step not in work.steps)
        return work.with_steps(*new).with_fit_changes(changes)

    state.propose(changed)


def _finding(line: Fit, finding: Finding) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if finding.level == "warning":
            st.warning(plain(finding.message), icon=":material/warning:")
        else:
            st.info(plain(finding.message), icon=":material/help:")
        if finding.rows:
            st.button(
                "Show the rows" if len(finding.rows) > 1 else "Show the row",
                f"show {finding.code}",
                on_click=_ring,
                args=(line.choices, finding.rows),
                type="primary",
            )
        if (offer := finding.offer) is None:
            return
        label, key = plain(offer.label), f"fix {finding.code}"
        if offer.changes is not None:
            # A far row may be correct, so showing it is the primary action, not removing it.
            st.button(
                label,
                key,
                on_click=apply,
                args=(offer.changes, offer.steps),
                type="secondary" if finding.rows else "primary",
            )
        elif offer.page and st.button(label, key, type="primary"):
            work = state.workspace()
            state.keep(work.with_outlook(time=None, row_order=True) if offer.row_order else work)
            st.switch_page(navigation.page(offer.page))


def _ring(choices: Choices, rows: tuple[int, ...]) -> None:
    st.session_state["ringed"] = ((state.workspace().source.serial, choices), tuple(rows))
