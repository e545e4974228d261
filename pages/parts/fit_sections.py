"""The folded sections under the Fit page's result. A closed one does no work."""

from contextlib import suppress
from functools import partial

import pandas as pd
import streamlit as st

from lr_core import DataError, Fit
from lr_core.analysis import calibration
from lr_core.analysis.shapes import Contest, compare_shapes
from lr_core.present import details
from lr_core.present.charts.fit_charts import effect_chart, qq_chart
from lr_core.present.effects import ranked_factors
from lr_core.wording import count, listing, number
from lr_core.workspace import Workspace
from pages.parts import calibrating, verdict
from pages.server import results, state
from pages.widgets import charts, views
from pages.widgets.text import plain

MOST_EFFECTS = 12
SHAPES, DETAILS = "Compare shapes", "Details"


def draw(work: Workspace) -> None:
    line = work.line
    with st.container():
        if len(line.choices.x) > 1:
            _effects(line)
    if line.curves:
        views.section(SHAPES, partial(_compare_shapes, work.whole))
    if calibration.can_read_x(line):
        unknown_rows = state.remember("unknown_rows", line, lambda: len(calibration.unknowns(line)))
        hint = f"{count(unknown_rows, 'row')} with {line.choices.y} but no {line.curves[0].column}"
        views.section(
            calibrating.SECTION,
            partial(calibrating.draw, line, unknown_rows),
            hint if unknown_rows else "",
        )
    views.section(DETAILS, partial(_details, line))


def _effects(line: Fit) -> None:
    st.header("Each predictor, with the others held fixed", anchor=False)
    factors = ranked_factors(line)
    if len(factors) > MOST_EFFECTS:
        ranked = [factor.column for factor in factors]
        names = st.multiselect(
            "Predictors to show", ranked, ranked[:6], max_selections=MOST_EFFECTS
        )
        factors = [line.design.factor(name) for name in names]
    across = 2 if len(factors) in (2, 4) else 3
    for start in range(0, len(factors), across):
        for place, column in zip(range(start, len(factors)), st.columns(across), strict=False):
            key = f"effect_{place}"
            chart = state.remember(
                key, (line, factors[place]), partial(effect_chart, line, factors[place])
            )
            with column:
                charts.show(key, chart, height=220)


def notes_on_show(work: Workspace) -> dict[str, list[str]]:
    """For the exports, by heading: what the open sections say."""
    notes = {}
    if work.line.curves and views.is_open(SHAPES):
        with suppress(DataError):  # the section shows the error
            contest = _contest(work.whole)
            rows = (row.values() for row in _shape_rows(contest))
            notes[SHAPES] = [contest.message, *(_shape_sentence(*row) for row in rows)]
    if views.is_open(DETAILS):
        notes["Every check"] = [finding.message for finding in results.findings(work.line)]
    return notes


def _contest(whole: Fit) -> Contest:
    how = state.workspace().options.share_and_seed
    return state.remember("contest", (whole, how), lambda: compare_shapes(whole, *how))


def _shape_rows(contest: Contest) -> list[dict[str, str]]:
    return [
        {
            "Shape": entry.title[0].upper() + entry.title[1:],
            "Miss on training rows (RMSE)": _miss(entry.train_rmse),
            "Miss on test rows (RMSE)": _miss(entry.test_rmse),
            "Note": entry.problem or "Recommended" * (entry is contest.best),
        }
        for entry in contest.entries
    ]


def _shape_sentence(shape: str, training: str, test: str, note: str) -> str:
    sides = (("training", training), ("test", test))
    misses = listing(f"{miss} on {side} rows" for side, miss in sides if miss)
    return " ".join(filter(None, [f"{shape}:", misses and f"typical miss (RMSE) {misses}.", note]))


def _compare_shapes(whole: Fit) -> None:
    contest = _contest(whole)
    st.markdown(plain(contest.message))
    views.grid(pd.DataFrame(_shape_rows(contest)), "Each shape's typical miss", index=None)
    best = contest.best
    if any(getattr(whole.choices, name) != value for name, value in best.changes.items()):
        st.button(
            f"Use the {best.title}",
            on_click=verdict.apply,
            args=(best.changes,),
            type="primary",
        )


def _miss(rmse: float | None) -> str:
    return "" if rmse is None else number(rmse, 4)


def _details(line: Fit) -> None:
    views.grid(details.coefficient_table(line), "The coefficients", index="Term")
    left, right = st.columns(2)
    with left:
        st.markdown("  \n".join(map(plain, details.summary_lines(line))))
        st.markdown("**Every check**")
        st.markdown("\n".join(f"- {plain(finding.message)}" for finding in results.findings(line)))
    with right:
        label = state.workspace().in_use.label
        charts.show(
            "qq_chart",
            state.remember("qq", (line, label), lambda: qq_chart(line, label)),
            height=300,
        )
