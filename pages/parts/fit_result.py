"""The first screen of the Fit page."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lr_core import Fit
from lr_core.analysis.cases import Answer
from lr_core.analysis.forecasting.incomplete import unfinished_row
from lr_core.analysis.holdout import HeldOutScores, Split
from lr_core.model.scores import Scores
from lr_core.present import equation, sentences
from lr_core.present.charts.fit_charts import fit_chart, residual_chart
from lr_core.present.charts.scene import Scene
from lr_core.present.formula import equation_key
from lr_core.wording import count, listing, number
from lr_core.workspace import Workspace
from pages.server import navigation, results, state
from pages.widgets import charts, inputs, views
from pages.widgets.text import plain


def scene_of(line: Fit) -> Scene:
    """The prediction is marked once the visitor has asked for one."""
    space = state.workspace()
    asked = any(name in line.choices.x for name, _ in space.case)
    marked = inputs.current_answer(line) if asked else None
    ringed_for, ringed = st.session_state.get("ringed", (None, ()))
    return Scene(
        line,
        space.in_use.label,
        results.with_every_row(line),
        marked if isinstance(marked, Answer) else None,
        ringed if ringed_for == (space.source.serial, line.choices) else (),
    )


def draw_charts(line: Fit, *places: DeltaGenerator) -> None:
    scene = scene_of(line)
    subject = (scene.across.title, line.choices.y)
    drawings = (("fit_chart", fit_chart, 370), ("residual_chart", residual_chart, 200))
    for place, (key, build, height) in zip(places, drawings, strict=True):
        window = charts.window(key, subject)
        chart = state.remember(key, (scene, window), partial(build, scene, window))
        with place:
            charts.show(key, chart, height=height, subject=subject, on_pick=_toggle_rows)


def draw_equation(work: Workspace) -> None:
    line = work.line
    st.code(equation(line), language=None, wrap_lines=True)
    remarks = [equation_key(line), *sentences.remarks(line)]
    if work.split is not None:
        remarks.append(sentences.held_out(work.split))
    if any(remarks):
        st.caption(plain(" ".join(remarks)))


def draw_left_out(line: Fit) -> None:
    space, y = state.workspace(), line.choices.y
    unfinished = state.remember(
        "unfinished", (line.table, y), lambda: unfinished_row(line.table, y)
    )
    if unfinished and unfinished[0] not in space.leave_out:
        row, period = unfinished
        st.warning(f"The last {period} (row {row}) is incomplete, so its sum is too low.")
        st.button(f"Leave out the last {period}", on_click=_toggle_rows, args=([row],))
    if space.leave_out:
        with st.container(horizontal=True, vertical_alignment="center"):
            rows = listing(space.leave_out, most=6)
            st.markdown(
                f"You left out row{'s' * (len(space.leave_out) > 1)} {rows}.", width="content"
            )
            views.put_back_button()


def draw_scores(work: Workspace) -> None:
    line = work.line
    if work.split is not None:
        _training_beside_test(work.split)
    else:
        for score in sentences.scores(line):
            with st.container(gap=None):
                st.metric(score.name, score.value)
                st.caption(plain(score.meaning))
    assumed = len(line.table.notes)
    receipt = sentences.rows_used(work.whole) + (f" · {count(assumed, 'note')}" if assumed else "")
    st.page_link(
        navigation.page("data"),
        label=plain(f"{receipt} · {line.table.name}"),
        icon=":material/table:",
    )


def draw_prediction(line: Fit) -> None:
    with st.container(border=True, key="predict"):
        st.markdown("**Predict**")
        inputs.case_inputs(line)
        found = inputs.current_answer(line)
        if isinstance(found, Answer):
            views.prediction(line, found)
        else:
            st.error(plain(found))


def _training_beside_test(split: Split) -> None:
    sides: dict[str, Scores | HeldOutScores] = {
        "Training": split.train.scores,
        "Test": split.test_scores,
    }
    for column, (name, scores) in zip(st.columns(2), sides.items(), strict=True):
        share = scores.r_squared
        column.metric(f"{name} R²", "too few" if share is None else sentences.r_squared_text(share))
        column.metric(f"{name} RMSE", number(scores.rmse))
    meaning = "R² is the share of variation explained, and RMSE the typical miss."
    st.caption(plain(" ".join([meaning, *split.notes])))


def _toggle_rows(rows: list[int]) -> None:
    """Picking rows leaves them out. Picking only rows that are left out puts them back."""
    out, picked = set(state.workspace().leave_out), set(rows)
    rows = sorted(out - picked if picked <= out else out | picked)
    state.keep(state.workspace().leaving_out(rows))
