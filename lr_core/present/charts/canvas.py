"""What every chart shares: colours, axes, safe text and compact arrays."""

import base64
import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from lr_core.numerics.arrays import Floats
from lr_core.numerics.thinning import Span
from lr_core.table.values import Calendar

Trace = dict[str, Any]

# From Okabe and Ito's palette for colour-blind readers, in tones that suit white and near-black.
DATA = "#2a86c7"
MODEL = "#d55e00"
TEST = "#009e73"
ANSWER = "#c0609a"
MUTED = "#8a8f98"
GROUPS = (DATA, "#cf9300", "#b0607a", "#56b4e9", "#8a6fd1", "#7d8a2e", "#3f9f9f", "#e08f7f")
SYMBOLS = ("circle", "square", "triangle-up", "triangle-down", "pentagon")
CLEAR = "rgba(0,0,0,0)"
# Above any year, and low enough that an axis of smaller values has no label of 10,000.
SEPARATED_FROM = 5000
ENTITIES = {ord(mark): f"&#{ord(mark)};" for mark in "&<>%$#"}


@dataclass(frozen=True)
class Window:
    """A zoomed view, in Plotly's units: a date is milliseconds since 1970."""

    x: Span | None = None
    y: Span | None = None


@dataclass(frozen=True)
class Chart:
    """A figure and a sentence on what it shows. Zooming into a `dense` one reveals more."""

    figure: dict[str, Any]
    caption: str
    file_name: str
    dense: bool = False
    # In pixels, if it needs more than a usual chart's.
    least_height: int = 0

    def __post_init__(self) -> None:
        _set_separators(self.figure)


@dataclass(frozen=True)
class Axis:
    """Takes encoded values: numbers, days of a calendar, or positions among levels."""

    title: str
    calendar: Calendar | None = None
    levels: tuple[str, ...] = ()

    def values(self, encoded: Floats) -> Any:
        if self.calendar is None:
            return packed(encoded)
        # As text, because Plotly would read a number in the browser's time zone.
        unit: Any = "ms" if (encoded % 1).any() else "D"
        return np.datetime_as_string(self.calendar.dates(encoded), unit).tolist()

    def encoded(self, span: Span) -> Span:
        low, high = sorted(span)
        if self.calendar is None:
            return low, high
        origin = self.calendar.origin.timestamp() * 1000
        return (low - origin) / 86_400_000, (high - origin) / 86_400_000

    def ends(self, low: float, high: float) -> list[Any]:
        """A range for the axis."""
        return self.values(np.array([low, high])) if self.calendar else [float(low), float(high)]

    def hover(self, letter: str) -> str:
        if self.levels:
            return ""
        return f"<br>{literal(self.title)}: %{{{letter}{'' if self.calendar else ':.8~r'}}}"

    def layout(self) -> dict[str, Any]:
        settings: dict[str, Any] = {
            "title": {"text": literal(self.title), "standoff": 8},
            "type": "date" if self.calendar else "linear",
            "zeroline": False,
            "exponentformat": "power",
            # look.js puts millions in words.
            "minexponent": 14,
            "automargin": True,
        }
        if self.calendar is None:
            settings["tickformatstops"] = [{"dtickrange": [0, 1e-7], "value": ".12~g"}]
        if self.levels:
            settings["tickvals"] = list(range(len(self.levels)))
            settings["ticktext"] = [literal(level) for level in self.levels]
            settings["ticklabeloverflow"] = "allow"
        return settings


def literal(text: object) -> str:
    """Text that Plotly shows as typed, not as tags, templates or maths."""
    return str(text).translate(ENTITIES)


def packed(values: np.ndarray, dtype: str = "f8") -> dict[str, str]:
    """An array in Plotly's binary form, which travels and parses far faster than a list."""
    array = np.ascontiguousarray(values, dtype=f"<{dtype}")
    spec = {"dtype": dtype, "bdata": base64.b64encode(array.tobytes()).decode()}
    return spec | ({"shape": ",".join(map(str, array.shape))} if array.ndim > 1 else {})


def unpacked(values: dict[str, str] | list[Any]) -> np.ndarray:
    """What `Axis.values` gave, as numbers or as dates in text."""
    if isinstance(values, list):
        return np.array(values)
    return np.frombuffer(base64.b64decode(values["bdata"]), f"<{values['dtype']}")


def around(span: Span) -> list[float]:
    """A range with a little room at each end."""
    margin = (span[1] - span[0]) / 20 or 1
    return [float(span[0] - margin), float(span[1] + margin)]


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def file_stem(text: str) -> str:
    """Text as a file name that is safe on any system."""
    return re.sub(r"[\W_]+", "-", text).strip("-")[:80] or "bestfit"


def stroke(across: Axis, x: Floats, y: Floats, name: str, colour: str, **style: Any) -> Trace:
    """A line without a hover label, so that the points under it show theirs."""
    return {
        "type": "scatter",
        "mode": "lines",
        "x": across.values(x),
        "y": packed(y),
        "name": literal(name),
        "showlegend": bool(name),
        "line": {"color": colour, "width": 2.5} | style,
        "hoverinfo": "skip",
    }


def band(across: Axis, x: Floats, low: Floats, high: Floats, name: str, fill: str) -> list[Trace]:
    """A shaded range, or nothing where the range has no limit."""
    known = np.isfinite(low) & np.isfinite(high)
    if not known.any():
        return []
    x, low, high = x[known], low[known], high[known]
    outline = stroke(across, np.r_[x, x[::-1]], np.r_[high, low[::-1]], name, CLEAR, width=0)
    return [outline | {"fill": "toself", "fillcolor": fill}]


def figure(traces: list[Trace], across: Axis, up: Axis, **layout: Any) -> dict[str, Any]:
    """The colours of text and grid are set in the browser, which knows the theme."""
    shown = sum(bool(trace.get("showlegend")) for trace in traces)
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 12}}
    legend |= {"itemclick": False, "itemdoubleclick": False}
    return {
        "data": traces,
        "layout": {
            "xaxis": across.layout(),
            "yaxis": up.layout(),
            "showlegend": 1 < shown <= 14,
            "legend": legend,
            # Wide enough for usual labels: where Plotly must widen one, it draws everything twice.
            "margin": {"l": 76, "r": 16, "t": 44, "b": 56},
            "hovermode": "closest",
            "paper_bgcolor": CLEAR,
            "plot_bgcolor": CLEAR,
        }
        | layout,
    }


def separator_settings(largest: float) -> dict[str, Any]:
    """A thousands separator on every label or on none, for an axis whose values reach `largest`.

    Left alone, Plotly writes 8000 beside 10,000, and 2018 beside 2,018.5.
    """
    if largest >= SEPARATED_FROM:
        return {"separatethousands": True, "tickformat": ""}
    return {"tickformat": ".12~g"} if largest >= 1000 else {}


def _set_separators(figure: dict[str, Any]) -> None:
    """Changes the figure's layout in place. Axes that share a scale get the same settings."""
    layout = figure["layout"]
    for letter in "xy":
        axes = {
            letter + name[5:]: own for name, own in layout.items() if name[:5] == f"{letter}axis"
        }
        scales = {name: own.get("matches", name) for name, own in axes.items()}
        largest = dict.fromkeys(scales.values(), 0.0)
        for trace in figure["data"]:
            scale = scales[trace.get(f"{letter}axis", letter)]
            if axes[scale]["type"] == "linear":
                whiskers = trace.get(f"error_{letter}", {}).get("array", [])
                reach = _largest(trace[letter]) + _largest(whiskers)
                largest[scale] = max(largest[scale], reach, _largest(axes[scale].get("range", [])))
        for name, own in axes.items():
            own |= separator_settings(largest[scales[name]])


def _largest(values: Any) -> float:
    sizes = np.abs(unpacked(values).astype(float))
    return float(sizes[np.isfinite(sizes)].max(initial=0))
