"""Lesson 4: one point can pull the line."""

import streamlit as st

from lr_core.analysis.lessons import STUDY
from lr_core.present import lesson_scenes as scenes
from pages.lessons import stage

NAME = "One point"


def draw() -> None:
    stage.heading(
        "One point can pull the line",
        "A far miss makes a huge square, so the line leans towards it.",
    )
    points = stage.points(STUDY)
    held = stage.grips(NAME, points, points.places)
    places, chosen = held.places, held.chosen
    chart, side = st.columns([5, 2], gap="medium")
    with chart:
        stage.show(NAME, scenes.pulled(points, places), held)
    with side:
        stage.prompt("Try", "Drag a point far up or down. Click an empty spot to add one.")
        if st.button("Add a point", width="stretch", disabled=len(places) >= stage.MOST_GRIPS):
            stage.move(NAME, [*places, scenes.spare_place(points, places)], chosen=len(places))
        if st.button("Remove the ringed point", width="stretch", disabled=chosen is None):
            stage.move(NAME, [place for at, place in enumerate(places) if at != chosen])
        if st.button("Reset", width="stretch"):
            stage.move(NAME, points.places)
        stage.prompt(
            "Notice",
            "A point at either end tilts the line (leverage). One in the middle only lifts it.",
        )
