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
from lr_core.present.charts.canvas import DATA, MODEL
from lr_core.present.charts.forecast_charts import time_axis
from lr_core.present.charts.scene import titled
from lr_core.present.exports.book import DATE, HEADING, MOMENT, Book, Sheet
from lr_core.present.exports.cell_formula import FIRST_DATE
from lr_core.present.exports.sheet_rows import EPOCH
from lr_core.table.values import Calendar
from lr_core.wording import moment, percent

NAME = "Chart data"
MOST_POINTS = 2000
EXTREME_POINTS = 100
SIZE = {"width": 760, "height": 400}
DOTS = {"marker": {"type": "circle", "size": 5, "fill": {"color": DATA}, "border": {"none": True}}}
HISTORY = {"line": {"color": DATA, "width": 1.75}, "marker": {"type": "none"}}
LINE = {"line": {"color": MODEL, "width": 2.25}, "marker": {"type": "none"}}
BOUND = {"line": {"color": MODEL, "width": 1, "dash_type": "dash"}, "marker": {"type": "none"}}


@dataclass(frozen=True)
class Series:
    name: str
    x: Floats
    y: Floats
    look: dict[str, Any]


@dataclass(frozen=True)
class SheetChart:
    """With a `calendar`, x counts its days."""

    across: str
    up: str
    series: list[Series]
    caption: str
    calendar: Calendar | None = None


def fit_drawing(line: Fit) -> SheetChart:
    y, factor, rows = line.choices.y, line.design.factors[0], line.scores.n
    along = factor if len(line.design.factors) == 1 and not factor.is_category else None
    x = line.predicted if along is None else line.sample.inputs[along.column]
    shown, remark = np.arange(rows), ""
    if rows > MOST_POINTS:
        extreme = largest(np.abs(line.residuals), EXTREME_POINTS)
        shown = np.union1d(glimpse(shown, MOST_POINTS // 2), [*extreme, x.argmin(), x.argmax()])
        remark = (
            f" It shows a sample of {len(shown):,} rows, with the largest misses among them. "
            f"All {rows:,} are fitted."
        )
    dots = Series("Rows", x[shown], line.sample.y[shown], DOTS)
    if along is None:
        ends = np.array([x.min(), x.max()])
        caption = f"The chart has each row's actual {y} against its predicted {y}.{remark}"
        series = [dots, Series("Perfect prediction", ends, ends, LINE)]
        return SheetChart(f"Predicted {y}", titled(line, y), series, caption)
    grid = (np.geomspace if along.log else np.linspace)(*line.extent[along.column], 60)
    ranges = prediction.ranges(line, {along.column: grid})
    series = [dots, Series("Best fit", grid, ranges["estimate"], LINE)]
    if not line.y_has_two_values and np.isfinite(ranges["high"]).all():
        series += [Series(f"95% {end}", grid, ranges[end], BOUND) for end in ("low", "high")]
    caption = f"The chart has {y} against {along.column}, with the best fit.{remark}"
    return SheetChart(titled(line, along.column), titled(line, y), series, caption, along.calendar)


def forecast_drawing(ahead: Forecast) -> SheetChart:
    across, times = time_axis(ahead, ahead.line.index)
    history = ahead.history.to_numpy()
    shown, coming = outline(history, MOST_POINTS), times[len(history) - 1 :]
    level = percent(ahead.level)
    columns = {
        "estimate": ("Forecast", LINE),
        "low": (f"{level} low", BOUND),
        "high": (f"{level} high", BOUND),
    }
    series = [Series("History", times[shown], history[shown], HISTORY)]
    series += [
        Series(name, coming, np.r_[history[-1], ahead.future[column]], look)
        for column, (name, look) in columns.items()
    ]
    caption = f"The chart has {ahead.y} so far, and the forecast with its range."
    if len(shown) < len(history):
        caption += (
            f" It shows the outline of the history: {len(shown):,} of {len(history):,} values."
        )
    return SheetChart(across.title, str(ahead.y), series, caption, across.calendar)


def add_chart(book: Book, drawing: SheetChart, host: Sheet, row: int) -> None:
    """Writes the points on a sheet of their own, and puts the chart on `host`."""
    sheet, chart = book.sheet(NAME, *[18] * 8), book.xlsx.add_chart({"type": "scatter"})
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
    chart.set_legend({"position": "top"})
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
    brief = np.ptp(drawing.series[0].x) < 5
    days = (origin.date() - pd.Timestamp(0).date()).days
    return drawing.across, EPOCH + days, {"num_format": MOMENT if brief else DATE}
