"""The first screen of the Fit page."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lr_core import Fit
from lr_core.analysis.cases import Answer
from lr_core.analysis.forecasting.incomplete import unfinished_rows
from lr_core.analysis.holdout import HeldOutScores, Split
from lr_core.model.scores import Scores
from lr_core.present import equation, sentences
from lr_core.present.case_words import MOST_INPUTS
from lr_core.present.charts.fit_charts import fit_chart, residual_chart
from lr_core.present.charts.scene import Scene
from lr_core.present.charts.share_chart import share_chart, share_chart_height
from lr_core.present.formula import equation_key
from lr_core.wording import count, listing, spoken
from lr_core.workspace import Workspace
from pages.server import navigation, results, state
from pages.widgets import charts, inputs, views
from pages.widgets.text import plain

MOST_COEFFICIENTS_ON_SHOW = 4
MOST_GROUPS_ON_SHOW = 3


def scene_of(line: Fit) -> Scene:
    """The prediction is marked once the visitor has asked for one."""
    space = state.workspace()
    marked = inputs.current_answer(line) if _has_typed_case(line) else None
    ringed_for, ringed = st.session_state.get("ringed", (None, ()))
    return Scene(
        line,
        space.in_use.label,
        results.with_every_row(line),
        marked if isinstance(marked, Answer) else None,
        ringed if ringed_for == (space.source.serial, line.choices) else (),
        space.in_use.by,
    )


def draw_charts(line: Fit, *places: DeltaGenerator) -> None:
    scene = scene_of(line)
    subject = (scene.across.title, line.choices.y, scene.has_panels and scene.colours)
    drawings = (("fit_chart", fit_chart, 370), ("residual_chart", residual_chart, 200))
    for place, (key, build, height) in zip(places, drawings, strict=True):
        window = charts.window(key, subject)
        chart = state.remember(key, (scene, window), partial(build, scene, window))
        with place:
            charts.show(
                key,
                chart,
                height=max(height, chart.least_height),
                subject=subject,
                on_pick=_toggle_rows,
            )


def draw_shares(line: Fit, above: DeltaGenerator, below: DeltaGenerator) -> None:
    """Draws the shares of R² above the main chart, or below it if its x axis is a predictor."""
    if len(line.choices.x) > 1:
        chart = state.remember("shares", line, partial(share_chart, line))
        with above if Scene(line).along is None else below:
            charts.show("share_chart", chart, height=share_chart_height(line), subject=line.choices)


def draw_equation(work: Workspace) -> None:
    line, found = work.line, inputs.current_answer(work.line)
    text = equation(line, found if isinstance(found, Answer) else None)
    remarks = sentences.remarks(line)
    groups = len(line.sample.levels[line.choices.by]) if line.choices.by else 1
    if groups > MOST_GROUPS_ON_SHOW or line.design.width > MOST_COEFFICIENTS_ON_SHOW * groups:
        with st.expander("Equation" + "s" * (groups > 1)):
            st.code(text, language=None, wrap_lines=True)
            st.caption(plain(equation_key(line)))
    else:
        st.code(text, language=None, wrap_lines=True)
        remarks.insert(0, equation_key(line))
    if work.split is not None:
        remarks.append(sentences.held_out(work.split))
    if any(remarks):
        st.caption(plain(" ".join(remarks)))


def draw_left_out(line: Fit) -> None:
    space, y = state.workspace(), line.choices.y
    unfinished = state.remember(
        "unfinished", (line.table, y), lambda: unfinished_rows(line.table, y)
    )
    if unfinished and (warning := sentences.unfinished_period(unfinished, space.leave_out)):
        last, period = unfinished
        st.warning(warning)
        st.button(f"Leave out the last {period}", on_click=_toggle_rows, args=(last,))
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
                if score.meaning:
                    st.caption(plain(score.meaning))
    assumed = len(line.table.notes)
    receipt = sentences.rows_used(work.whole) + (f" · {count(assumed, 'note')}" if assumed else "")
    st.page_link(
        navigation.page("data"),
        label=plain(f"{receipt} · {line.table.name}"),
        icon=":material/table:",
    )
    with st.container():
        if lost := state.remember("rows lost", line, partial(sentences.rows_lost, line)):
            st.caption(plain(lost))


def draw_prediction(line: Fit) -> None:
    with st.container(border=True, key="predict"):
        st.markdown("**Predict**")
        many = len(line.design.factors) > MOST_INPUTS
        with st.expander(f"Set the {len(line.design.factors)} inputs") if many else st.container():
            inputs.case_inputs(line)
        if many and not _has_typed_case(line):
            st.caption("For a typical case.")
        found = inputs.current_answer(line)
        if isinstance(found, Answer):
            views.prediction(line, found)
        else:
            st.error(plain(found))


def _has_typed_case(line: Fit) -> bool:
    fields = (*line.choices.inputs, line.choices.weights_column)
    return any(name in fields for name, _ in state.workspace().case)


def _training_beside_test(split: Split) -> None:
    sides: dict[str, Scores | HeldOutScores] = {
        "Training": split.train.scores,
        "Test": split.test_scores,
    }
    for column, (name, scores) in zip(st.columns(2), sides.items(), strict=True):
        share = scores.r_squared
        column.metric(f"{name} R²", "too few" if share is None else sentences.r_squared_text(share))
        column.metric(f"{name} RMSE", spoken(scores.rmse))
    meaning = "R² is the share of variation explained, and RMSE the typical miss."
    st.caption(plain(" ".join([meaning, *split.notes])))


def _toggle_rows(rows: list[int]) -> None:
    """Picking rows leaves them out. Picking only rows that are left out puts them back."""
    out, picked = set(state.workspace().leave_out), set(rows)
    rows = sorted(out - picked if picked <= out else out | picked)
    state.keep(state.workspace().leaving_out(rows))
