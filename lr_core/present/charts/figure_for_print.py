"""A chart as a figure for a slide or a paper: titled, dark on white, and of a fixed size."""

import math
import textwrap
from dataclasses import dataclass
from datetime import date
from html import unescape
from typing import Any
from unicodedata import east_asian_width

import pandas as pd

from lr_core.analysis.figure_choices import FigureChoices
from lr_core.errors import DataError
from lr_core.numerics.thinning import Span
from lr_core.present.charts.canvas import Chart, Window, file_stem, literal, separator_settings
from lr_core.present.charts.fit_charts import fit_chart
from lr_core.present.charts.scene import Scene
from lr_core.present.forecast_view import ForecastView
from lr_core.present.formula import equation, equation_key
from lr_core.present.sentences import r_squared_text
from lr_core.table.values import Figure
from lr_core.wording import listing

DOTS_PER_INCH = 300
PIXELS_PER_INCH = 96
MOST_TITLE_LINES = 3
MOST_EQUATION_LINES = 3
# As multiples of the font size: a line's height, and a little over an average letter's width.
LINE, LETTER = 1.3, 0.56
INK = "#222"


@dataclass(frozen=True)
class Size:
    """In pixels. `marks` scales dots and lines."""

    width: int
    height: int
    font: int
    title_font: int
    marks: float


SIZES = {"slide": Size(1280, 720, 22, 32, 1.4), "column": Size(336, 288, 10, 12, 0.55)}


@dataclass(frozen=True)
class PrintFigure:
    figure: dict[str, Any]
    file_name: str
    # As they are shown, by field of FigureChoices.
    titles: dict[str, str]
    remark: str = ""


def fit_figure(scene: Scene, chosen: FigureChoices) -> PrintFigure:
    line, size = scene.line, SIZES[chosen.size]
    across = _limits(chosen.x_from, chosen.x_to, scene.across.calendar is not None)
    up = _limits(chosen.y_from, chosen.y_to, False)
    chart = fit_chart(scene, Window(_span(*across), _span(*up)))
    title = f"{line.choices.y} by {listing(line.choices.inputs, most=3)}"
    parts, remark, share = [], "", line.scores.r_squared
    if chosen.equation:
        written = ". ".join(
            filter(
                None, (equation(line).replace(" * ", " × ").replace("\n", "; "), equation_key(line))
            )
        )
        if len(_wrapped(written, size.width * 0.9, size.font)) <= MOST_EQUATION_LINES:
            parts.append(written)
        else:
            remark = "The equation is too long for this size, so it is left off."
    if chosen.r_squared and share is not None:
        parts.append(f"R² = {r_squared_text(share)}".replace(" ", "\N{NO-BREAK SPACE}"))
    return _for_print(chart, chosen, title, "     ".join(parts), remark)


def forecast_figure(view: ForecastView, chosen: FigureChoices) -> PrintFigure:
    group = "" if view.group is None else f", {view.name}"
    return _for_print(view.chart(), chosen, f"Forecast of {view.ahead.y}{group}")


def _for_print(
    chart: Chart, chosen: FigureChoices, title: str, subtitle: str = "", remark: str = ""
) -> PrintFigure:
    size, layout = SIZES[chosen.size], chart.figure["layout"]
    usual = {"title": title, "x_title": _title(layout["xaxis"]), "y_title": _title(layout["yaxis"])}
    titles = usual | {name: own for name in usual if (own := getattr(chosen, name)) is not None}
    room = size.width - 2 * size.font
    heading = _wrapped(titles["title"], room, size.title_font, MOST_TITLE_LINES)
    below = _wrapped(subtitle, room, size.font)
    heading_height = len(heading) * size.title_font * LINE + size.font / 3
    top = heading_height + len(below) * size.font * LINE + 1.5 * size.font
    margin = {"l": 5 * size.font, "r": 2 * size.font, "t": top, "b": size.font}
    x_title = _wrapped(titles["x_title"], room * 0.8, size.font, MOST_TITLE_LINES)
    y_title = _wrapped(
        titles["y_title"], size.height - top - 6 * size.font, size.font, MOST_TITLE_LINES
    )
    subheading = {"text": "<br>".join(below), "font": {"size": size.font, "color": "#555"}}
    printed = layout | {
        "width": size.width,
        "height": size.height,
        "font": {"family": "Arial, Helvetica, sans-serif", "size": size.font, "color": INK},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "margin": margin,
        "title": {"text": "<br>".join(heading) or " ", "subtitle": subheading}
        | {"font": {"size": size.title_font}, "x": size.font / size.width, "xanchor": "left"}
        # Plotly places a title of several lines by the foot of its first.
        | {"y": 1 - (size.title_font + size.font / 2) / size.height, "yanchor": "bottom"},
        "legend": {"orientation": "h", "font": {"size": size.font * 0.85}}
        | {"x": 0.5, "xanchor": "center", "xref": "container", "y": 0, "yref": "container"}
        | {"title": layout["legend"].get("title", {}) | {"font": {"size": size.font * 0.85}}},
        "xaxis": _axis(layout["xaxis"], x_title, chosen.x_from, chosen.x_to, size),
        "yaxis": _axis(layout["yaxis"], y_title, chosen.y_from, chosen.y_to, size),
    }
    # Small charts have more axes, which follow these two.
    for name, own in layout.items():
        if name[1:5] == "axis" and "matches" in own:
            printed[name] = printed[name[:5]] | {
                key: own[key] for key in ("domain", "matches", "title")
            }
    traces = [_scaled(trace, size.marks) for trace in chart.figure["data"]]
    name = file_stem(chosen.title) if chosen.title else chart.file_name
    return PrintFigure({"data": traces, "layout": printed}, name, titles, remark)


def _title(axis: dict[str, Any]) -> str:
    return unescape(axis["title"]["text"].replace("<br>", " "))


def _axis(
    own: dict[str, Any], title: list[str], low: Figure | None, high: Figure | None, size: Size
) -> dict[str, Any]:
    axis = own | {
        "title": {
            "text": "<br>".join(title),
            "standoff": size.font * 0.6,
            "font": {"size": size.font},
        },
        "automargin": True,
        "gridcolor": "#ebebeb",
        "linecolor": INK,
        "ticks": "outside",
        "ticklen": size.font / 3,
    }
    limits = _limits(low, high, own["type"] == "date")
    if limits == (None, None):
        return axis
    if own["type"] == "linear" and not own.get("separatethousands"):
        axis |= separator_settings(max(abs(limit or 0) for limit in limits))
    start, end = (
        usual if limit is None else limit.isoformat() if isinstance(limit, date) else limit
        for limit, usual in zip(limits, own.get("range", (None, None)), strict=True)
    )
    if start is not None and end is not None:
        return axis | {"range": [start, end]}
    return axis | {"autorangeoptions": {"minallowed": start, "maxallowed": end}}


def _limits(low: Figure | None, high: Figure | None, are_dates: bool) -> tuple[Any, Any]:
    """An axis's limits, ignoring a date on a number axis and a number on a date axis."""
    low, high = (end if isinstance(end, date) == are_dates else None for end in (low, high))
    if (span := _span(low, high)) and span[0] >= span[1]:
        raise DataError("An axis must start below where it ends. Change one of its limits.")
    return low, high


def _span(low: Figure | None, high: Figure | None) -> Span | None:
    """In the units of a Window."""

    def place(end: Figure | None, otherwise: float) -> float:
        if end is None:
            return otherwise
        return pd.Timestamp(end).timestamp() * 1000 if isinstance(end, date) else end

    return None if (low, high) == (None, None) else (place(low, -math.inf), place(high, math.inf))


def _wrapped(text: str, room: float, font: int, most_lines: int | None = None) -> list[str]:
    """Lines that fit `room` pixels, allowing for wide capitals and East Asian characters."""
    widths = [1.9 if east_asian_width(each) in "WF" else 1 + each.isupper() / 3 for each in text]
    letters = room / (font * LETTER * sum(widths) / len(widths)) if text else 1
    lines = textwrap.wrap(text, max(int(letters), 2), max_lines=most_lines, placeholder="…")
    return [literal(line) for line in lines]


def _scaled(trace: dict[str, Any], factor: float) -> dict[str, Any]:
    scaled = dict(trace)
    for part, measure in (("marker", "size"), ("line", "width"), ("error_y", "thickness")):
        if isinstance(usual := trace.get(part, {}).get(measure), int | float):
            scaled[part] = trace[part] | {measure: usual * factor}
    return scaled
