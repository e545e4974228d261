"""Lesson 2: the working."""

import streamlit as st

from lr_core.analysis.lessons import SIX_POINTS
from lr_core.analysis.working import work_out
from lr_core.present import lesson_scenes, lesson_working
from pages.lessons import stage

NAME = "The working"
STEPS, WAYS, NOTATIONS = "Step by step", "One slope, three ways", "Notations"
NOTICE = {
    STEPS: "The line goes through both means.",
    WAYS: "Both sums are divided by n − 1, so it cancels.",
    NOTATIONS: "The letters differ; the line is the same.",
}


def draw() -> None:
    points = stage.points(SIX_POINTS)
    opening = st.container()
    table, chart = st.columns([7, 3])
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        view = st.segmented_control(
            "Formulas",
            list(NOTICE),
            default=STEPS,
            required=True,
            label_visibility="collapsed",
            wrap=True,
        )
        from_one = points.years and st.toggle("Count the years from 1", key=f"{hash(points)} count")
    if from_one:
        points = points.counted_from_one()

    with chart:
        stage.show(NAME, lesson_scenes.through_the_means(points))
    work = work_out(points)
    with opening:
        stage.opening(
            "The working: two totals give the slope", lesson_working.symbols(points, work)
        )
    table.html(lesson_working.table_html(work))
    if view == NOTATIONS:
        st.html(lesson_working.notations_html(work))
    else:
        formulas = lesson_working.steps if view == STEPS else lesson_working.three_ways
        st.html(lesson_working.formulas_html(formulas(work)))
    stage.prompts(
        "Work out one row of the table yourself.",
        "Only the intercept has changed." if from_one else NOTICE[view or STEPS],
    )
