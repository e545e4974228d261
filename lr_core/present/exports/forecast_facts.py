"""What the workbook, the report and the account say of a forecast's groups and drivers."""

import numpy as np

from lr_core.analysis.forecasting import METHODS, Forecast
from lr_core.analysis.forecasting.drivers.countries import country_name
from lr_core.present import driver_words, forecast_words
from lr_core.present.forecast_view import ForecastView
from lr_core.table.time.timeline import period_at
from lr_core.wording import listing

MOST_NAMED = 24


def columns_used(ahead: Forecast) -> list[str | None]:
    return [ahead.y, ahead.time, ahead.request.by, *ahead.drivers]


def assumptions(ahead: Forecast) -> list[str]:
    """The user's what-if, and the page's open question on how rows were combined."""
    question = forecast_words.repeats_question(ahead) if ahead.repeats_in_doubt else None
    return [text for text in (forecast_words.what_if_sentence(ahead), question) if text]


def totals(view: ForecastView) -> list[str]:
    """The total ahead, the straight line's value and, under a plan, the total without the plan."""
    ahead = view.ahead
    said = [f"{forecast_words.total_sentence(ahead)} {forecast_words.line_sentence(ahead)}"]
    if view.unplanned is not None:
        said.append(f"Without the plan: {forecast_words.total_sentence(view.unplanned)}")
    return said


def driver_lines(ahead: Forecast) -> list[str]:
    lines = [*driver_words.effect_sentences(ahead), driver_words.helped_sentence(ahead)]
    return [line for line in lines if line]


def model_lines(ahead: Forecast) -> list[str]:
    over = "the order of the rows" if ahead.time is None else ahead.time
    span, label = ahead.clock.span(len(ahead.periods)), ahead.clock.label
    lines = [
        f"{METHODS[ahead.method].title}: {ahead.y} over {over}, {span} ahead",
        forecast_words.method_sentence(ahead),
    ]
    if ahead.groups:
        joined = "total" if ahead.repeats == "sum" else "average"
        lines.append(
            f"Each {ahead.by} is forecast on its own. The range of their {joined} allows for how "
            "their past misses went together."
        )
    if ahead.group is not None:
        lines.append(f"Only the rows of {ForecastView(ahead).name}")
    if ahead.drivers:
        lines.append(f"Drivers: {listing(ahead.drivers, most=len(ahead.drivers))}")
    if ahead.holidays:
        lines.append(f"Holidays: {country_name(ahead.holidays)}")
    if len(ahead.unusual):
        periods = listing(map(label, ahead.unusual), most=MOST_NAMED)
        lines.append(f"Unusual, and kept from steering the forecast: {periods}")
    if usual := usual_periods(ahead):
        lines.append(f"Counted as usual, by your choice: {listing(usual, most=MOST_NAMED)}")
    return lines


def usual_periods(ahead: Forecast) -> list[str]:
    usual, clock = ahead.request.usual, ahead.clock
    places = np.unique([period_at(clock, period, end=False) for period in usual]).astype(int)
    return [clock.label(period) for period in clock.index(places)]
