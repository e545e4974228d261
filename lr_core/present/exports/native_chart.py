"""The spreadsheet's own chart, drawn from a sheet of points that stays small."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting import Forecast
from lr_core.model import prediction
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Floats, glimpse
from lr_core.numerics.thinning import largest, outline
from lr_core.present.charts.canvas import DATA, MODEL, MUTED
from lr_core.present.charts.cloud import Cloud
from lr_core.present.charts.forecast_charts import time_axis
from lr_core.present.charts.scene import Course, Scene, colour_of, titled
from lr_core.present.exports.book import DATE, HEADING, MOMENT, Book, Sheet
from lr_core.present.exports.cell_formula import FIRST_DATE
from lr_core.present.exports.sheet_rows import EPOCH
from lr_core.present.forecast_table import baseline_estimates, changes_made
from lr_core.table.values import Calendar
from lr_core.wording import listing, moment, percent

NAME = "Chart data"
MOST_POINTS = 2000
EXTREME_POINTS = 100
SIZE = {"width": 760, "height": 400}
HISTORY = {"line": {"color": DATA, "width": 1.75}, "marker": {"type": "none"}}
LINE: dict[str, Any] = {"line": {"color": MODEL, "width": 2.25}, "marker": {"type": "none"}}
BASELINE = {"line": {"color": MUTED, "width": 1.75}, "marker": {"type": "none"}}
BOUND = {"line": {"color": MODEL, "width": 1, "dash_type": "dash"}, "marker": {"type": "none"}}


@dataclass(frozen=True)
class ChartSeries:
    name: str
    x: Floats
    y: Floats
    look: dict[str, Any]
    is_in_legend: bool = True


@dataclass(frozen=True)
class SheetChart:
    """With a `calendar`, x counts its days."""

    across: str
    up: str
    series: list[ChartSeries]
    caption: str
    calendar: Calendar | None = None


def fit_drawing(line: Fit) -> SheetChart:
    scene, y = Scene(line), line.choices.y
    if scene.along is not None and scene.along.is_category:
        return _means_drawing(scene)
    cloud, remark = _sampled(scene.used())
    series = _dots(scene, cloud)
    if scene.along is None:
        ends = np.array([cloud.x.min(), cloud.x.max()])
        series.append(ChartSeries("Perfect prediction", ends, ends, LINE))
        shown = f"each row's actual {y} against its predicted {y}"
        remark = f" The model has {scene.lines_text}." * bool(scene.lines) + remark
    else:
        series += [each for course in scene.courses for each in _lines(scene, course)]
        kind = scene.lines_text
        shown = f"{y} against {scene.along.column}, with {kind or 'the best fit'}"
    across = scene.across
    caption = f"The chart has {shown}.{remark}"
    return SheetChart(across.title, titled(line, y), series, caption, across.calendar)


def _means_drawing(scene: Scene) -> SheetChart:
    """A scatter chart's axis holds only numbers, so the caption says which category each is."""
    line, across, ((_, inputs),) = scene.line, scene.across, scene.courses
    (cloud, remark), (places,) = _sampled(scene.used()), inputs.values()
    means = ChartSeries(
        "Best fit", places + 1, prediction.estimates(line, inputs), _dot_look(MODEL, 9)
    )
    key = listing((f"{at} is {level}" for at, level in enumerate(across.levels, 1)), most=100)
    caption = f"The chart has {line.choices.y} for each {across.title}: {key}.{remark}"
    series = [ChartSeries("Rows", cloud.x + 1, cloud.y, _dot_look(DATA)), means]
    return SheetChart(across.title, titled(line, line.choices.y), series, caption)


def _sampled(cloud: Cloud) -> tuple[Cloud, str]:
    if len(cloud) <= MOST_POINTS:
        return cloud, ""
    extreme = [*largest(np.abs(cloud.misses), EXTREME_POINTS), cloud.x.argmin(), cloud.x.argmax()]
    shown = np.union1d(glimpse(np.arange(len(cloud)), MOST_POINTS // 2), extreme)
    return cloud.take(shown), (
        f" It shows a sample of {len(shown):,} rows, with the largest misses among them. "
        f"All {len(cloud):,} are fitted."
    )


def _dots(scene: Scene, cloud: Cloud) -> list[ChartSeries]:
    if scene.colours is None:
        return [ChartSeries("Rows", cloud.x, cloud.y, _dot_look(DATA))]
    groups = [cloud.of_group(group) for group in range(len(scene.colours.levels))]
    return [
        ChartSeries(level, own.x, own.y, _dot_look(colour_of(group)))
        for group, (level, own) in enumerate(zip(scene.colours.levels, groups, strict=True))
        if len(own)
    ]


def _dot_look(colour: str, size: int = 5) -> dict[str, Any]:
    fill = {"fill": {"color": colour}, "border": {"none": True}}
    return {"marker": {"type": "circle", "size": size} | fill}


def _lines(scene: Scene, course: Course) -> list[ChartSeries]:
    assert scene.along is not None
    x, ranges = course.inputs[scene.along.column], prediction.ranges(scene.line, course.inputs)
    if scene.colours is not None and course.group is not None:
        look = LINE | {"line": LINE["line"] | {"color": colour_of(course.group)}}
        name = f"{scene.colours.levels[course.group]}, line"
        return [ChartSeries(name, x, ranges["estimate"], look, is_in_legend=False)]
    series = [ChartSeries("Best fit", x, ranges["estimate"], LINE)]
    if not scene.line.y_has_two_values and np.isfinite(ranges["high"]).all():
        series += [ChartSeries(f"95% {end}", x, ranges[end], BOUND) for end in ("low", "high")]
    return series


def forecast_drawing(ahead: Forecast, unplanned: Forecast | None) -> SheetChart:
    across, times = time_axis(ahead, ahead.line.index)
    history = ahead.history.to_numpy()
    shown, coming = outline(history, MOST_POINTS), times[len(history) - 1 :]
    level = percent(ahead.level)
    columns = {
        "estimate": (changes_made(ahead, unplanned).capitalize() or "Forecast", LINE),
        "low": (f"{level} low", BOUND),
        "high": (f"{level} high", BOUND),
    }
    series = [ChartSeries("History", times[shown], history[shown], HISTORY)]
    series += [
        ChartSeries(name, coming, np.r_[history[-1], ahead.future[column]], look)
        for column, (name, look) in columns.items()
    ]
    if (baseline := baseline_estimates(ahead, unplanned)) is not None:
        series.append(ChartSeries("Baseline", coming, np.r_[history[-1], baseline], BASELINE))
    caption = f"The chart has {ahead.y} so far, and the forecast with its range."
    if len(shown) < len(history):
        caption += (
            f" It shows the outline of the history: {len(shown):,} of {len(history):,} values."
        )
    return SheetChart(across.title, str(ahead.y), series, caption, across.calendar)


def add_chart(book: Book, drawing: SheetChart, host: Sheet, row: int) -> None:
    """Writes the points on a sheet of their own, and puts the chart on `host`."""
    sheet, chart = (
        book.sheet(NAME, *[18] * 2 * len(drawing.series)),
        book.xlsx.add_chart({"type": "scatter"}),
    )
    across, shift, look = _x_axis(drawing)
    # Titles come from cells, because xlsxwriter takes one that starts with = for a formula.
    for column, text in enumerate(["Across", across, "Up", drawing.up]):
        book.put(sheet, 0, column, text)
    for place, series in enumerate(drawing.series):
        left, right, last = 2 * place, 2 * place + 1, 2 + len(series.x)
        book.put(sheet, 2, left, across, **HEADING, align="right")
        book.put(sheet, 2, right, series.name, **HEADING, align="right")
        sheet.write_column(3, left, (series.x + shift).tolist(), book.format(**look))
        sheet.write_column(3, right, [y if np.isfinite(y) else None for y in series.y.tolist()])
        ranges = {
            "categories": [NAME, 3, left, last, left],
            "values": [NAME, 3, right, last, right],
        }
        chart.add_series({"name": [NAME, 2, right]} | ranges | series.look)
    axis = {"label_position": "low", "crossing": "min", "name_font": {"bold": False}}
    grid = {"visible": True, "line": {"color": "#E6E8EB"}}
    chart.set_x_axis(axis | {"name": [NAME, 0, 1], "data": [_printable(across)]} | look)
    up = {"name": [NAME, 0, 3], "data": [_printable(drawing.up)], "major_gridlines": grid}
    chart.set_y_axis(axis | up)
    chart.set_title({"none": True})
    unnamed = [place for place, series in enumerate(drawing.series) if not series.is_in_legend]
    chart.set_legend({"position": "top", "delete_series": unnamed})
    chart.set_size(SIZE)
    host.insert_chart(row, 0, chart, {"description": _printable(drawing.caption)})


def _printable(text: str) -> str:
    """xlsxwriter escapes control characters in cells, but not all of them in a chart."""
    return "".join(mark if mark.isprintable() else " " for mark in text)


def _x_axis(drawing: SheetChart) -> tuple[str, float, dict[str, str]]:
    """Its title, what turns x into the spreadsheet's number, and that number's format."""
    if drawing.calendar is None:
        return drawing.across, 0, {}
    origin = drawing.calendar.origin
    if origin < FIRST_DATE:
        return f"{drawing.across}, in days since {moment(origin)}", 0, {}
    brief = np.ptp(np.concatenate([series.x for series in drawing.series])) < 5
    days = (origin.date() - pd.Timestamp(0).date()).days
    return drawing.across, EPOCH + days, {"num_format": MOMENT if brief else DATE}
