"""Puts a chart from `lr_core` on the page, with its sentence."""

from collections.abc import Callable
from importlib.resources import files
from uuid import uuid4

import streamlit as st

from lr_core.present.charts.canvas import Chart, Window
from lr_core.present.charts.merged_dots import with_merged_dots
from pages.server import state
from pages.server.server import plotly_address
from pages.widgets.components import asset, component
from pages.widgets.text import plain

LOOK = (files("lr_core.present.charts") / "look.js").read_text(encoding="utf-8")


def show(
    key: str,
    chart: Chart,
    *,
    height: int = 380,
    subject: object = None,
    on_pick: Callable[[list[int]], None] | None = None,
) -> None:
    """The zoom lasts while the table and `subject` (by default, the axes) stay the same."""
    name = f"{key} drawing"

    def picked() -> None:
        rows = st.session_state[name].get("picked")
        if on_pick and rows:
            on_pick([int(row) for row in rows])

    data = {
        "figure": with_merged_dots(chart.figure),
        "caption": chart.caption,
        "fileName": chart.file_name,
        "dense": chart.dense,
        "height": height,
        "subject": _zoom_token(
            key, subject or [chart.figure["layout"][axis]["title"] for axis in ("xaxis", "yaxis")]
        ),
        "pickable": on_pick is not None,
        "plotly": plotly_address(),
    }
    data["digest"] = str(hash(repr(data)))
    with st.container(key=key, gap="xxsmall"):
        component("chart", LOOK + asset("plotly_loader.js"))(
            key=name, data=data, on_picked_change=picked, on_view_change=lambda: None
        )
        shaded = chart.figure["data"] and chart.figure["data"][0]["type"] == "heatmap"
        st.caption(plain(chart.caption + " Zoom in to see each row." * bool(shaded)))


def window(key: str, subject: object) -> Window:
    """Where the visitor has zoomed a dense chart."""
    view = (st.session_state.get(f"{key} drawing") or {}).get("view") or {}
    if view.get("of") != _zoom_token(key, subject):
        return Window()
    x, y = (
        None if span is None else (float(span[0]), float(span[1]))
        for span in (view["x"], view["y"])
    )
    return Window(x, y)


def _zoom_token(key: str, subject: object) -> str:
    """Changes whenever the subject does, even back to an earlier one, which resets the zoom."""
    work, name = state.workspace(), f"{key} subject"
    now = hash((work.source.serial, work.reading, work.steps, repr(subject)))
    if st.session_state.get(name, (None,))[0] != now:
        st.session_state[name] = (now, uuid4().hex)
    return st.session_state[name][1]
