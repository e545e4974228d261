"""Small charts in a grid, all on the same two scales."""

import math
import textwrap
from typing import Any

from lr_core.present.charts.canvas import Axis, Trace, figure, literal

MOST_COLUMNS = 8
ROW_HEIGHT, MARGINS = 105, 100


def grid_of(panels: int) -> tuple[int, int]:
    """Rows and columns."""
    rows = math.ceil(panels / min(math.ceil(math.sqrt(2 * panels)), MOST_COLUMNS))
    return rows, math.ceil(panels / rows)


def panels_height(panels: int) -> int:
    return MARGINS + ROW_HEIGHT * grid_of(panels)[0]


def panel_figure(panels: dict[str, list[Trace]], across: Axis, up: Axis) -> dict[str, Any]:
    """A column shares an x axis and a row a y axis, which draws far faster than a pair for each."""
    rows, columns = grid_of(len(panels))
    xs, ys = _axis_names("x", columns), _axis_names("y", rows)
    traces, headings, named = [], [], set()
    for place, (title, own) in enumerate(panels.items()):
        x, y = xs[place % columns], ys[place // columns]
        for trace in own:
            is_new = trace.get("showlegend", False) and trace["name"] not in named
            named.add(trace["name"])
            traces.append(trace | {"xaxis": x, "yaxis": y, "showlegend": is_new})
        short = textwrap.wrap(title, 90 // columns, max_lines=1, placeholder="…")[:1]
        text = title[: 90 // columns - 1] + "…" if short == ["…"] else "".join(short)
        headings.append(
            {"text": literal(text), "hovertext": literal(title), "showarrow": False}
            | {"xref": f"{x} domain", "x": 0.5, "yref": f"{y} domain", "y": 1, "yanchor": "bottom"}
            | {"borderpad": 0}
        )
    drawn = figure(traces, across, up, annotations=headings, showlegend=True)
    for place, name in enumerate(xs):
        drawn["layout"][f"xaxis{name[1:]}"] = _axis(across, name, place / columns, 0.9 / columns)
    for place, name in enumerate(reversed(ys)):
        drawn["layout"][f"yaxis{name[1:]}"] = _axis(up, name, place / rows, 0.78 / rows)
    return drawn


def _axis_names(letter: str, count: int) -> list[str]:
    """The middle one is the figure's main axis: it has the title, and the others follow it."""
    names = [f"{letter}{number}" for number in range(2, count + 1)]
    names.insert((count - 1) // 2, letter)
    return names


def _axis(axis: Axis, name: str, start: float, length: float) -> dict[str, Any]:
    own = axis.layout() | {"domain": [start, start + length], "anchor": "free", "position": 0}
    own |= {"nticks": 3 if axis.calendar else 4}
    return own | {"matches": name[0], "title": {"text": ""}} if name[1:] else own
