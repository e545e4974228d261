"""Draws a crowd of dots as a few paths, since Plotly spends its time on one element for each dot.

A path of zero-length pieces shows as dots because style.css rounds its line ends.
The trace keeps every row, for hovering and picking. A saved picture has no style sheet, so look.js
undoes the merge for it.
"""

from typing import Any

from lr_core.present.charts.canvas import Trace, unpacked

FEWEST_DOTS = 200
# A path does not darken where it overlaps itself, so the dots are split among several.
LAYERS = 4


def with_merged_dots(figure: dict[str, Any]) -> dict[str, Any]:
    traces, shapes = [], list(figure["layout"].get("shapes", ()))
    for trace in figure["data"]:
        places = _places(trace) if _is_plain_dots(trace) else []
        if len(places) >= FEWEST_DOTS:
            shapes += [_shape(trace, places[layer::LAYERS]) for layer in range(LAYERS)]
            # To Plotly, 0 would mean no limit.
            trace = trace | {"marker": trace["marker"] | {"maxdisplayed": 1}}
        traces.append(trace)
    return {"data": traces, "layout": figure["layout"] | {"shapes": shapes}}


def _is_plain_dots(trace: Trace) -> bool:
    marker = trace.get("marker", {})
    return (
        trace.get("mode") == "markers"
        and marker.keys() - {"symbol"} == {"color", "size"}
        and marker.get("symbol", "circle") == "circle"
    )


def _places(trace: Trace) -> list[str]:
    xs, ys = (unpacked(trace[letter]).tolist() for letter in "xy")
    # In a path, the T between a date and its time would be a command.
    return [f"M{x},{y}Z".replace("T", "_") for x, y in zip(xs, ys, strict=True)]


def _shape(trace: Trace, places: list[str]) -> dict[str, Any]:
    return {
        "type": "path",
        "name": "dots",
        "path": "".join(places),
        "xref": trace.get("xaxis", "x"),
        "yref": trace.get("yaxis", "y"),
        "layer": "between",
        "line": {"color": trace["marker"]["color"], "width": trace["marker"]["size"]},
    }
