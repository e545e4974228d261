"""What a lesson's drawing is made of. The browser only scales it to the screen."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lr_core.analysis.lessons import Place, Points, heights
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Floats
from lr_core.numerics.thinning import Span, span_of
from lr_core.present.charts.canvas import DATA
from lr_core.table.values import Calendar
from lr_core.wording import MINUS, count, number

Tick = tuple[float, str]
MOST_TICKS = 7
MILLISECONDS_A_DAY = 86_400_000


@dataclass(frozen=True)
class Scale:
    title: str
    span: Span
    ticks: tuple[Tick, ...]


@dataclass(frozen=True)
class Dots:
    places: tuple[Place, ...]
    colour: str = DATA
    diamonds: bool = False


@dataclass(frozen=True)
class Stroke:
    places: tuple[Place, ...]
    colour: str
    dashed: bool = False


@dataclass(frozen=True)
class Misses:
    """Each dot's miss from the line `through` two places, or else from the draggable line."""

    colour: str
    through: tuple[Place, ...] = ()
    squares: bool = True


@dataclass(frozen=True)
class Reading:
    """A figure above a panel. The browser fills in a `live` one as the line is dragged."""

    label: str
    value: str = ""
    mark: str = ""
    colour: str = ""
    live: Literal["total", "rmse"] | None = None


@dataclass(frozen=True)
class Panel:
    across: Scale
    up: Scale
    dots: tuple[Dots, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    readings: tuple[Reading, ...] = ()
    misses: Misses | None = None
    shaded: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Drawing:
    """`drags` is what can be dragged in the first panel: a line's two handles, or the points."""

    panels: tuple[Panel, ...]
    caption: str
    drags: Literal["line", "points"] | None = None
    grip_colour: str = DATA


def paired(x: Iterable[float], y: Iterable[float]) -> tuple[Place, ...]:
    return tuple(zip(map(float, x), map(float, y), strict=True))


def along(line: Fit, span: Span, steps: int = 1) -> tuple[Place, ...]:
    x = np.linspace(*span, steps + 1)
    return paired(x, heights(line, x))


def padded(values: Floats, share: float) -> Span:
    low, high = span_of(values)
    return low - share * (high - low), high + share * (high - low)


def x_scale(points: Points, room: float) -> Scale:
    span = padded(points.x, room)
    if points.calendar:
        return Scale(points.x_name, span, _date_ticks(span, points.calendar))
    return scale(points.x_name, span, whole=points.years)


def scale(title: str, span: Span, *, whole: bool = False) -> Scale:
    """With ticks at round numbers."""
    low, high = span
    rough = max((high - low) / MOST_TICKS, float(whole))
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    size = max(abs(low), abs(high))
    digits = max(1, math.floor(math.log10(size)) - math.floor(math.log10(step)) + 1)

    def label(value: float) -> str:
        if size >= 1e9 and digits < 6:
            return f"{value:.{digits}g}".replace("-", MINUS)
        text = number(value, digits)
        return text if size >= 10_000 else text.replace(",", "")

    values = (times * step for times in range(math.ceil(low / step), math.floor(high / step) + 1))
    return Scale(title, span, tuple((value, label(value)) for value in values))


def rows_shown(points: Points) -> str:
    """Where the points come from, so that a sample is never taken for the whole table."""
    shown = len(points.places)
    if not points.usable_rows:
        return f"{shown} made-up points"
    whose = "the example's" if points.of_example else "your"
    words = f"{whose.capitalize()} {count(shown, 'row')}"
    if shown < points.usable_rows:
        words = f"A sample: {shown} of {whose} {points.usable_rows:,} rows"
    return f"{words} ({points.other_rows:,} more left out)" if points.other_rows else words


def _date_ticks(span: Span, calendar: Calendar) -> tuple[Tick, ...]:
    """Ticks in the largest unit (year, month, day, …) that starts three times within `span`."""
    origin = calendar.origin.to_datetime64().astype("datetime64[ms]")
    ends = origin + (np.array(span) * MILLISECONDS_A_DAY).astype("timedelta64[ms]")
    for unit in ("Y", "M", "D", "m", "s", "ms"):
        first, last = ends.astype(f"datetime64[{unit}]").astype(np.int64).tolist()
        if last - first >= 3:
            break
    stride = max(1, math.ceil((last - first) / MOST_TICKS))
    round_strides = (1, 2, 5, 10, 20, 50, 100) if unit == "Y" else (1, 2, 3, 6, 15, 30, 60, 720)
    stride = next((each for each in round_strides if each >= stride), stride)
    counts = np.arange(first // stride + 1, last // stride + 1) * stride
    starts = counts.astype(f"datetime64[{unit}]")
    days = (starts.astype("datetime64[ms]") - origin) / np.timedelta64(1, "D")
    labels = (text.split("T")[-1] for text in np.datetime_as_string(starts).tolist())
    return tuple(zip(days.tolist(), labels, strict=True))
