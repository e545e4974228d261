"""Lesson 5: overfitting."""

import streamlit as st

from lr_core.analysis.lessons import SEEDLINGS, by_degree
from lr_core.model.choices import MOST_DEGREE
from lr_core.present import lesson_scenes as scenes
from pages.lessons import stage
from pages.server import state

NAME = "Overfitting"
# With many more rows than this, even the highest degree has little room to go wrong.
MOST_ROWS = 30


def draw() -> None:
    stage.opening(
        "Overfitting: a closer fit can predict worse",
        "The curve is fitted to 80% of the rows (training). It never sees the other 20% (test).",
    )
    points = stage.points(SEEDLINGS, MOST_ROWS)
    subject = hash(points)
    shuffled, seed = st.session_state.get("shuffles", (subject, 0))
    seed = seed if shuffled == subject else 0

    chart = st.container()
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        degree = st.slider("Degree", 1, MOST_DEGREE, key=f"{subject} degree")
        if st.button("Reshuffle", icon=":material/shuffle:"):
            seed += 1
        beyond = st.toggle("Look beyond the data")
    st.session_state["shuffles"] = (subject, seed)

    splits = state.remember("lesson splits", (points, seed), lambda: by_degree(points, seed))
    with chart:
        stage.show(NAME, scenes.overfitted(points, splits[:degree], beyond=beyond))
    notice = scenes.how_they_part(splits[:degree])
    if degree > len(splits):
        notice = f"These training rows can fix a curve only up to degree {len(splits)}."
    stage.prompts(
        "Raise the degree to let the curve bend. Then reshuffle, and look beyond.", notice
    )
