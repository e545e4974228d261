"""Lesson 3: what R² means, and what it does not."""

from functools import cache

import streamlit as st

from lr_core import read_table
from lr_core.analysis.lessons import SIX_POINTS
from lr_core.present import lesson_scenes as scenes
from lr_core.present.lesson_drawing import Drawing
from pages.lessons import address, stage
from pages.server.examples import open_example
from pages.widgets.text import plain

NAME = "R²"
VIEWS = {"squares": "The squares", "anscombe": "Anscombe's four sets"}


def draw() -> None:
    stage.heading(
        "What R² means",
        "Without x, your best guess is the mean. R² is the share of its squares that the line "
        "removes.",
    )
    row = st.container(horizontal=True, vertical_alignment="center", gap="medium")
    with row:
        view = address.choice("Show", "show", VIEWS)
    if view == "anscombe":
        stage.show(NAME, _anscombe())
        stage.prompts(
            "Decide in which of the four you would trust the line.",
            "The same line, the same R², and four stories. Always look at the points.",
        )
        return
    points = stage.points(SIX_POINTS)
    stage.show(NAME, scenes.two_totals(points))
    row.container(key="r_squared_sum").markdown(plain(scenes.r_squared_sum(points)))
    stage.prompts(
        "Compare the two areas. Then see what R² hides in Anscombe's four sets.",
        scenes.r_squared_meaning(points),
    )


@cache
def _anscombe() -> Drawing:
    return scenes.anscombe(read_table(open_example("anscombe").source.content))
