"""The Explore page's charts. A bar or dot carries its column's place in the ranking."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd

from lr_core.analysis.exploring.excerpt import excerpt_of, spread_over
from lr_core.analysis.exploring.overview import Overview
from lr_core.present import explore_words
from lr_core.present.charts.canvas import (
    DATA,
    MUTED,
    Axis,
    Chart,
    Trace,
    faded,
    figure,
    file_stem,
    literal,
    packed,
)
from lr_core.table.values import calendar_of
from lr_core.wording import percent

MOST_BARS = 14
MOST_PANELS = 5
DOTS = 250
MOST_LEVELS_NAMED = 6
_GRID = "rgba(128, 128, 128, 0.18)"


def ranking_chart(view: Overview) -> Chart:
    shown = view.candidates.head(MOST_BARS)
    places = list(range(len(shown)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": shown["explains"].tolist(),
        "y": places,
        "customdata": places,
        "marker": {"color": [DATA if clear else MUTED for clear in shown["clear"]]},
        "text": [literal(explore_words.bar_text(view, name)) for name in shown.index],
        "textposition": "outside",
        "cliponaxis": False,
        "constraintext": "none",
        "hoverinfo": "none",
    }
    across = Axis(f"Share of the variation in {view.y} explained")
    drawn = figure([bars], across, Axis(""), hovermode="y", dragmode=False, bargap=0.3)
    layout = drawn["layout"]
    # The axis leaves room for the longest bar's label, but its ticks stop at 100%.
    reach = max(float(shown["explains"].max()), 0.2) * 1.6
    ticks = np.arange(0, 1.01, 0.25 if reach > 0.6 else 0.1)
    layout["xaxis"] |= {"range": [0, reach], "tickvals": ticks.tolist(), "fixedrange": True}
    layout["xaxis"]["ticktext"] = [literal(percent(tick)) for tick in ticks]
    layout["yaxis"] |= {
        "tickvals": places,
        "ticktext": [_wrapped(name, 22, 2) for name in shown.index],
        "range": [max(len(shown), 5) - 0.5, -0.5],
        "showgrid": False,
        "ticklabelstandoff": 6,
        "fixedrange": True,
    }
    layout["margin"]["t"] = 24
    caption = explore_words.bars_caption(view, len(shown))
    return Chart(drawn, caption, file_stem(f"what goes with {view.y}"))


def leading_charts(view: Overview) -> Chart:
    """y against each of the leading columns, and y's own distribution, two to a row."""
    rows = excerpt_of(view.table, view.y)
    some = spread_over(len(rows.y), DOTS)
    panels = [
        _dots(view, name, place, rows.positions[some], rows.y[some])
        for place, name in enumerate(view.candidates.index[:MOST_PANELS])
    ]
    panels.append(_distribution(view, rows.y))
    grid = {"rows": -(-len(panels) // 2), "columns": 2, "pattern": "independent"}
    drawn = figure([], Axis(""), Axis(""), dragmode=False, hoverdistance=-1)
    layout = drawn["layout"]
    layout |= {"grid": grid | {"xgap": 0.22, "ygap": 0.42}, "margin": layout["margin"] | {"t": 24}}
    for place, (trace, across, up) in enumerate(panels):
        number = str(place + 1) * bool(place)
        drawn["data"].append(trace | {"xaxis": f"x{number}", "yaxis": f"y{number}"})
        layout[f"xaxis{number}"], layout[f"yaxis{number}"] = across, up
    sample = f" The dots are {DOTS} rows from all along the table." * (len(rows.y) > DOTS)
    caption = f"{view.y} against the leading columns, and how {view.y} itself is spread.{sample}"
    return Chart(drawn, caption, file_stem(f"{view.y} against the leading columns"))


Panel = tuple[Trace, dict[str, Any], dict[str, Any]]


def _dots(view: Overview, name: str, place: int, positions: np.ndarray, y: np.ndarray) -> Panel:
    cells = view.table.frame[name].take(positions)
    if view.table.kind(name) == "text":
        codes, levels = pd.factorize(cells.astype("str"), sort=True)
        axis = Axis(name)
        # Spread sideways by the golden ratio, so that the dots do not hide each other.
        x = np.where(codes >= 0, codes + (positions * 0.618_034 % 1 - 0.5) * 0.6, np.nan)
        named = levels if len(levels) <= MOST_LEVELS_NAMED else levels[:0]
        width = 30 // max(len(named), 1)
        ticks = {"tickvals": list(range(len(named))), "tickangle": 0}
        ticks["ticktext"] = [_wrapped(level, width, 1) for level in named]
    else:
        calendar = calendar_of(view.table, name)
        axis, ticks = Axis(name, calendar), {}
        x = calendar.days(cells) if calendar else cells.to_numpy(dtype=float, na_value=np.nan)
    known = np.isfinite(x)
    colour = DATA if view.candidates.at[name, "clear"] else MUTED
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": axis.values(x[known]),
        "y": packed(y[known]),
        "customdata": [place] * int(known.sum()),
        "marker": {"color": faded(colour, 0.55), "size": 5},
        "hoverinfo": "none",
    }
    return trace, _small(axis, name) | ticks, _small(Axis(view.y), "")


def _distribution(view: Overview, y: np.ndarray) -> Panel:
    counts, edges = np.histogram(y, min(30, 2 * int(np.sqrt(len(y))) + 1))
    trace = {
        "type": "bar",
        "x": packed(edges[:-1] / 2 + edges[1:] / 2),
        "y": counts.tolist(),
        "width": float(edges[1] - edges[0]) * 0.9,
        "marker": {"color": faded(DATA, 0.6)},
        "hoverinfo": "skip",
    }
    blank = float(view.table.frame[view.y].isna().mean())
    title = f"{view.y} itself" + f" ({percent(blank)} blank)" * bool(blank)
    return trace, _small(Axis(view.y), title), _small(Axis(""), "") | {"visible": False}


def _small(axis: Axis, title: str) -> dict[str, Any]:
    return axis.layout() | {
        "title": {"text": _wrapped(title, 30, 2), "standoff": 4, "font": {"size": 12}},
        "tickfont": {"size": 10},
        "nticks": 4,
        "gridcolor": _GRID,
        "fixedrange": True,
        "automargin": False,
    }


def _wrapped(text: object, width: int, lines: int) -> str:
    parts = textwrap.wrap(str(text), width)
    if len(parts) > lines:
        parts[lines - 1 :] = [f"{parts[lines - 1]}…"]
    return "<br>".join(map(literal, parts))
