"""The charts of a forecast: history with a fan, and trend and season apart."""

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting import Forecast
from lr_core.numerics.arrays import Floats, Positions
from lr_core.numerics.thinning import outline
from lr_core.present.charts.canvas import (
    ANSWER,
    DATA,
    MODEL,
    MUTED,
    Axis,
    Chart,
    Trace,
    around,
    band,
    faded,
    figure,
    file_stem,
    stroke,
)
from lr_core.present.charts.scene import titled
from lr_core.present.forecast_table import baseline_estimates, changes_made
from lr_core.table.values import Calendar
from lr_core.wording import percent

MOST_POINTS = 2000
# The first view shows this many horizons of history, so that the fan is not a sliver.
HORIZONS_SHOWN = 8
FEWEST_SHOWN = 60
MOST_FOR_A_STRAIGHT_LINE = 30


def forecast_stem(ahead: Forecast) -> str:
    return file_stem(f"{ahead.y} forecast")


def suits_a_straight_line(ahead: Forecast) -> bool:
    """A short series with no room for a season, on which people expect a trendline."""
    short = len(ahead.history) <= MOST_FOR_A_STRAIGHT_LINE
    return ahead.method == "line" or (short and not ahead.clock.cycles.lengths)


def forecast_chart(
    ahead: Forecast, with_line: bool | None = None, unplanned: Forecast | None = None
) -> Chart:
    """`unplanned` is the same forecast without the user's plan for its drivers."""
    with_line = suits_a_straight_line(ahead) if with_line is None else with_line
    across, times = time_axis(ahead, ahead.line.index)
    history, straight, future = ahead.history.to_numpy(), ahead.line.to_numpy(), ahead.future
    past = len(history)
    first = max(0, past - max(HORIZONS_SHOWN * len(future), FEWEST_SHOWN))

    def from_last(values: pd.Series) -> Floats:
        """Joined to the history, so that even one period ahead makes a shape."""
        return np.r_[history[-1], values]

    coming, traces = times[past - 1 :], []
    for level, opacity in ((ahead.level, 0.22), (0.5, 0.3)):
        low, high = (from_last(ahead.band(level)[end]) for end in ("low", "high"))
        traces += band(across, coming, low, high, f"{percent(level)} range", faded(MODEL, opacity))
    shown = np.r_[
        outline(history[:first], MOST_POINTS), first + outline(history[first:], MOST_POINTS)
    ]
    known = _series(across, times[shown], history[shown], "History", DATA)
    traces += [known, *_unusual_marks(ahead, across, times)]
    if with_line:
        ends = np.array([0, past - 1, *range(past, len(times))])
        traces.append(
            _series(across, times[ends], straight[ends], "Straight line", MUTED, dash="dot")
        )
    name, colour = "Forecast", MODEL
    if (baseline := baseline_estimates(ahead, unplanned)) is not None:
        name, colour = changes_made(ahead, unplanned).capitalize(), ANSWER
        traces.append(_series(across, coming, from_last(baseline), "Baseline", MODEL, dash="dash"))
    traces.append(_series(across, coming, from_last(future["estimate"]), name, colour))
    if past - first <= FEWEST_SHOWN or np.isnan(history[first:]).any():
        known |= {"mode": "lines+markers", "marker": {"size": 7 if past <= FEWEST_SHOWN else 3}}

    drawn = figure(traces, across, Axis(titled(ahead, ahead.y)))
    caption = f"{ahead.y} so far, and the forecast with its ranges."
    caption += " The dotted line is the plain straight line." * with_line
    if first:
        seen = np.r_[history[first:], future["low"], future["high"]]
        seen = seen if baseline is None else np.r_[seen, baseline]
        seen = np.r_[seen, straight[first:]] if with_line else seen
        drawn["layout"]["xaxis"]["range"] = across.ends(times[first], times[-1])
        drawn["layout"]["yaxis"]["range"] = around((np.nanmin(seen), np.nanmax(seen)))
        caption += " Double-click to see the whole history."
    return Chart(drawn, caption, forecast_stem(ahead))


def _unusual_marks(ahead: Forecast, across: Axis, times: Floats) -> list[Trace]:
    places = ahead.history.index.get_indexer(ahead.unusual)
    if len(places) == 0:
        return []
    marks = _series(across, times[places], ahead.history.to_numpy()[places], "Unusual", MODEL)
    ring = {"symbol": "circle-open", "size": 12, "color": MODEL, "line": {"width": 2}}
    return [marks | {"mode": "markers", "marker": ring}]


def trend_chart(ahead: Forecast) -> Chart:
    caption = f"The trend: {ahead.y} without its season, in the past and ahead."
    return _part_chart(
        ahead, "trend", caption, outline(ahead.parts["trend"].to_numpy(), MOST_POINTS)
    )


def season_chart(ahead: Forecast) -> Chart:
    periods = len(ahead.parts)
    turns = min(periods, round(3 * max(ahead.cycles, default=periods)), MOST_POINTS)
    caption = "The season: what is added to the trend, over its last few turns."
    return _part_chart(ahead, "season", caption, np.arange(periods - turns, periods))


def drivers_chart(ahead: Forecast) -> Chart:
    caption = "What the drivers and holidays add, in the past and ahead."
    shown = outline(ahead.parts["drivers"].to_numpy(), MOST_POINTS)
    return _part_chart(ahead, "drivers", caption, shown)


def _part_chart(ahead: Forecast, part: str, caption: str, shown: Positions) -> Chart:
    values = ahead.parts[part].iloc[shown]
    across, times = time_axis(ahead, values.index)
    trace = _series(across, times, values.to_numpy(), part.capitalize(), MODEL)
    drawn = figure([trace], across, Axis(f"{part.capitalize()} of {ahead.y}"))
    return Chart(drawn, caption, file_stem(f"{ahead.y} {part}"))


def time_axis(ahead: Forecast, periods: pd.Index) -> tuple[Axis, Floats]:
    title = str(ahead.periods.name)
    if not isinstance(periods, pd.DatetimeIndex):
        return Axis(title), periods.to_numpy(dtype=float)
    local = periods.tz_localize(None).to_series()
    calendar = Calendar(local.iloc[0].normalize())
    return Axis(title, calendar), calendar.days(local)


def _series(across: Axis, x: Floats, y: Floats, name: str, colour: str, **style: str) -> Trace:
    hover = f"%{{x}}<br>{name}: %{{y:.6~r}}<extra></extra>"
    return stroke(across, x, y, name, colour, width=2, **style) | {
        "hoverinfo": "all",
        "hovertemplate": hover,
    }
