"""Lesson 2: the working."""

import streamlit as st

from lr_core.analysis.lessons import SIX_POINTS
from lr_core.analysis.working import work_out
from lr_core.present import lesson_scenes, lesson_working
from lr_core.workspace.typed import Spelling
from pages.lessons import address, stage
from pages.server import state
from pages.widgets import inputs

NAME = "The working"
STEPS, WAYS, NOTATIONS = "steps", "ways", "notations"
VIEWS = {STEPS: "Step by step", WAYS: "One slope, three ways", NOTATIONS: "Notations"}
LARGEST_X = 1e100
NOTICE = {
    STEPS: "The line goes through both means.",
    WAYS: "Both sums are divided by n − 1, so it cancels.",
    NOTATIONS: "The letters differ; the line is the same.",
}


def draw() -> None:
    points = stage.points(SIX_POINTS)
    top = st.container()
    table, chart = st.columns([7, 3])
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        view = address.choice("Formulas", "formulas", VIEWS)
        from_one = points.years and address.toggle("Count the years from 1", "from_one")
        x = _box_for_x() if view == STEPS else None
    if from_one:
        points = points.counted_from_one()

    with chart:
        stage.show(NAME, lesson_scenes.through_the_means(points))
    work = work_out(points)
    with top:
        stage.heading(
            "The working: two totals give the slope", lesson_working.symbols(points, work)
        )
    table.html(lesson_working.table_html(work))
    if view == NOTATIONS:
        st.html(lesson_working.notations_html(work))
    else:
        formulas = (
            lesson_working.steps(work, x) if view == STEPS else lesson_working.three_ways(work)
        )
        st.html(lesson_working.formulas_html(formulas))
    stage.prompts(
        "Work out one row of the table yourself.",
        "Only the intercept has changed." if from_one else NOTICE[view],
    )


def _box_for_x() -> float | None:
    x = address.number("at", -LARGEST_X, LARGEST_X)
    spelling = Spelling.of(state.workspace().table, None)
    with st.container(key="substitute", width=170):
        inputs.typed("Try x =", "learn at", x, address.setter("at"), spelling, optional=True)
    return x
