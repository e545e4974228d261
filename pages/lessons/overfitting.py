"""Lesson 5: overfitting."""

import streamlit as st

from lr_core.analysis.lessons import SEEDLINGS, by_degree
from lr_core.model.choices import MOST_DEGREE
from lr_core.present import lesson_scenes as scenes
from pages.lessons import address, stage
from pages.server import state
from pages.widgets import inputs

NAME = "Overfitting"
# With many more rows than this, even the highest degree hardly overfits.
MOST_ROWS = 30
MOST_SHUFFLES = 1_000_000


def draw() -> None:
    stage.heading(
        "Overfitting: a closer fit can predict worse",
        "The curve is fitted to 80% of the rows (training). It never sees the other 20% (test).",
    )
    points = stage.points(SEEDLINGS, MOST_ROWS)
    degree = int(address.number("degree", 1, MOST_DEGREE) or 1)
    seed = int(address.number("shuffle", 0, MOST_SHUFFLES) or 0)

    chart = st.container()
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="bending"):
        limits = {"min_value": 1, "max_value": MOST_DEGREE}
        inputs.bound(
            st.slider, "Degree", "learn degree", degree, address.setter("degree"), **limits
        )
        st.button(
            "Reshuffle",
            icon=":material/shuffle:",
            on_click=address.put,
            kwargs={"shuffle": seed + 1},
        )
        beyond = address.toggle("Look beyond the data", "beyond")

    splits = state.remember("lesson splits", (points, seed), lambda: by_degree(points, seed))
    with chart:
        stage.show(NAME, scenes.overfitted(points, splits[:degree], beyond=beyond))
    notice = scenes.how_they_part(splits[:degree])
    if degree > len(splits):
        notice = f"These training rows can fix a curve only up to degree {len(splits)}."
    stage.prompts(
        "Raise the degree to let the curve bend. Then reshuffle, and look beyond.", notice
    )
