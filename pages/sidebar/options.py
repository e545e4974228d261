"""The Options control: everything beyond one straight line."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from lr_core import Table
from lr_core.model.choices import ESTIMATED, SHAPES
from lr_core.workspace import ModelOptions, Workspace
from pages.server import state
from pages.widgets import inputs

DEGREES = range(2, 6)


def draw(table: Table, work: Workspace) -> None:
    panel = st.expander("Options", icon=":material/tune:", key="options", on_change="rerun")
    if panel.open:
        with panel:
            _model(table, work)
            _hold_out(work.options)
            labels = {None: "Row number only"} | {name: name for name in table.frame.columns}
            inputs.select(
                "Name each point by",
                "label",
                labels,
                work.in_use.label,
                lambda name: state.change(label=name),
            )
            if work.options != ModelOptions() or len(work.x) > 1:
                st.button("Back to one straight line", on_click=reset)


def reset() -> None:
    work = state.workspace()
    state.keep(replace(work, x=work.in_use.x[:1] or work.x[:1], options=ModelOptions()))


def _set(name: str, value: Any) -> None:
    state.change_options(**{name: value})


def _model(table: Table, work: Workspace) -> None:
    options = work.options
    shapes = {name: shape.title.capitalize() for name, shape in SHAPES.items()}
    inputs.select("Shape", "shape", shapes, options.shape, partial(_set, "shape"))
    if options.shape == "polynomial":
        inputs.select("Degree", "degree", DEGREES, options.degree, partial(_set, "degree"))

    weights = {None: "None", "1/x": "1/x", "1/x^2": "1/x²", ESTIMATED: "Estimated from the misses"}
    weights |= {
        name: f"Column: {name}" for name in table.columns_of("number") if name not in weights
    }
    inputs.select("Weights", "weights", weights, options.weights, partial(_set, "weights"))
    if options.shape == "exponential":  # it cannot pass through the origin
        return
    inputs.bound(
        st.toggle,
        "Through the origin",
        "origin",
        not options.intercept,
        lambda on: _set("intercept", not on),
    )


def _hold_out(options: ModelOptions) -> None:
    inputs.bound(
        st.toggle,
        "Hold out rows to test on",
        "hold_out",
        options.hold_out,
        partial(_set, "hold_out"),
    )
    if options.hold_out:
        shares = {share: f"{100 - share}/{share}" for share in (10, 20, 25, 30, 40, 50)}
        inputs.select(
            "Training/test split",
            "share",
            shares,
            options.test_percent,
            partial(_set, "test_percent"),
        )
        inputs.whole_number("Seed", "seed", options.seed, partial(_set, "seed"), 0, 2**32 - 1)
