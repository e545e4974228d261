"""Export → Figure: a chart for a slide or a paper, with its settings beside a preview."""

import struct
import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import uuid4

import streamlit as st

from lr_core import DataError
from lr_core.analysis.figure_choices import FigureChoices
from lr_core.present.charts.figure_for_print import (
    DOTS_PER_INCH,
    PIXELS_PER_INCH,
    SIZES,
    PrintFigure,
    fit_figure,
    forecast_figure,
)
from lr_core.present.forecast_view import ForecastView
from lr_core.workspace.typed import Spelling
from pages.parts import fit_result
from pages.server import state
from pages.server.server import plotly_address
from pages.widgets import inputs
from pages.widgets.charts import LOOK
from pages.widgets.components import asset, component
from pages.widgets.downloads import ICON
from pages.widgets.text import plain

SIZE_WORDS = {"slide": "Slide (16:9)", "column": "Column of a paper (3.5 in, 89 mm)"}
INCHES_PER_METRE = 39.37


@st.dialog("Figure", width="large", on_dismiss="rerun")
def for_fit() -> None:
    work = state.workspace()
    line, scene = work.line, fit_result.scene_of(work.line)
    up = Spelling.of(line.table, line.choices.y)
    across = up if scene.along is None else Spelling.of(line.table, scene.along.column)
    axes = {"x": None if (scene.along and scene.along.is_category) else across, "y": up}
    _draw(work.figure_for("fit", line.choices.y, *line.choices.x), partial(fit_figure, scene), axes)


@st.dialog("Figure", width="large", on_dismiss="rerun")
def for_forecast(view: ForecastView) -> None:
    ahead = view.ahead
    axes = {"x": Spelling.of(ahead.table, ahead.time), "y": Spelling.of(ahead.table, ahead.y)}
    chosen = state.workspace().figure_for("forecast", *filter(None, (ahead.y, ahead.time)))
    _draw(chosen, partial(forecast_figure, view), {**axes})


def _draw(
    chosen: FigureChoices,
    build: Callable[[FigureChoices], PrintFigure],
    axes: dict[str, Spelling | None],
) -> None:
    def setter(name: str) -> Callable[[Any], None]:
        def set_choice(value: Any) -> None:
            work = state.workspace()
            latest = work.figure_for(chosen.of, *chosen.columns)
            state.keep(work.with_figure(replace(latest, **{name: value})))

        return set_choice

    def control(widget: Callable[..., Any], label: str, name: str, value: Any) -> None:
        inputs.bound(widget, label, f"figure {name}", value, setter(name))

    try:
        drawn = build(chosen)
    except DataError as error:
        whole = build(replace(chosen, x_from=None, x_to=None, y_from=None, y_to=None))
        drawn = replace(whole, remark=str(error))
    settings, preview = st.columns([1, 2], gap="medium")
    with settings:
        control(st.text_input, "Title", "title", drawn.titles["title"])
        inputs.select("Size", "figure size", SIZE_WORDS, chosen.size, setter("size"))
        for axis, spelling in axes.items():
            name = f"{axis}_title"
            control(st.text_input, f"Title of the {axis} axis", name, drawn.titles[name])
            if spelling is None:
                continue
            for place, end in zip(st.columns(2), ("from", "to"), strict=True):
                name = f"{axis}_{end}"
                with place:
                    limit, key = getattr(chosen, name), f"figure {name}"
                    inputs.typed(f"{axis} {end}", key, limit, setter(name), spelling, optional=True)
        if chosen.of == "fit":
            with st.container(horizontal=True):
                control(st.checkbox, "Equation", "equation", chosen.equation)
                control(st.checkbox, "R²", "r_squared", chosen.r_squared)
    with preview:
        _preview(drawn, chosen)


def _preview(drawn: PrintFigure, chosen: FigureChoices) -> None:
    size, scale = SIZES[chosen.size], DOTS_PER_INCH / PIXELS_PER_INCH
    picture, download = st.container(), None
    # The buttons are Streamlit's, so that a title still being typed arrives before the click.
    with st.container(horizontal=True):
        for ending in ("png", "svg"):
            if st.button(f"Download {ending.upper()}", icon=ICON):
                name = f"{drawn.file_name}.{ending}"
                download = {"format": ending, "name": name, "click": uuid4().hex}
    data = {
        "figure": drawn.figure,
        "download": download,
        "description": f"Preview of the figure: {drawn.titles['title']}",
        "plotly": plotly_address(),
        "scale": scale,
        "resolutionChunk": list(_resolution_chunk()),
    }
    with picture:
        component("figure", LOOK + asset("plotly_loader.js"))(key="figure preview", data=data)
    pixels = f"{size.width * scale:,.0f} × {size.height * scale:,.0f} pixels"
    st.caption(f"The PNG has {pixels}, at {DOTS_PER_INCH} dpi.")
    if drawn.remark:
        st.warning(plain(drawn.remark))


def _resolution_chunk() -> bytes:
    """PNG's pHYs: its length, dots per metre across and down, and a checksum."""
    dots = round(DOTS_PER_INCH * INCHES_PER_METRE)
    body = b"pHYs" + struct.pack(">IIB", dots, dots, 1)
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
