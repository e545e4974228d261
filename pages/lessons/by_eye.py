"""Lesson 1: fit a line by eye."""

import streamlit as st

from lr_core.analysis.lessons import STUDY
from lr_core.present import lesson_scenes as scenes
from pages.lessons import address, stage

NAME = "By eye"


def draw() -> None:
    stage.heading(
        "Fit it by eye",
        "A line misses nearly every point. The best line makes the squared misses add up to least.",
    )
    points = stage.points(STUDY)
    held = stage.grips(NAME, points, scenes.flat_handles(points))
    chart, side = st.columns([5, 2], gap="medium")
    with side:
        stage.prompt("Try", "Drag the two handles to make the total as small as you can.")
        squares = address.toggle("Show the squares", "squares", at_first=True)
        # Only the label changes. With a new key or type, the button would lose keyboard focus.
        label = "Try again" if held.before else "Show the best line"
        if st.button(label, key="reveal", type="primary", width="stretch"):
            if held.before:
                stage.move(NAME, scenes.flat_handles(points))
            else:
                stage.move(NAME, scenes.best_handles(points), before=held.places)
        if held.before:
            stage.prompt("Notice", scenes.how_close(points, held.before))
        else:
            stage.prompt("Notice", "A miss twice as long makes a square four times as big.")
    with chart:
        stage.show(NAME, scenes.by_eye(points, held.before, squares=squares), held)
