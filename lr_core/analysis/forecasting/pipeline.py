"""From a table to a Forecast."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Real
from typing import get_args

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting.defaults import Empty, Repeats
from lr_core.analysis.forecasting.history import History, history_of
from lr_core.analysis.forecasting.horizon import periods_ahead
from lr_core.analysis.forecasting.methods import METHODS, line
from lr_core.analysis.forecasting.result import Forecast
from lr_core.analysis.forecasting.track_record import track_record
from lr_core.analysis.forecasting.what_if import WhatIf, change_for
from lr_core.errors import DataError
from lr_core.numerics.arrays import Floats
from lr_core.table.table import Table, as_table
from lr_core.table.time.timeline import Moment, period_at, time_columns
from lr_core.wording import cell, listing


def forecast(
    data: Table | pd.DataFrame,
    y: str,
    time: str | None = None,
    periods: int | None = None,
    level: float = 0.95,
    *,
    until: Moment | None = None,
    method: str = "anchored",
    repeats: Repeats | None = None,
    empty: Empty | None = None,
    row_order: bool = False,
    trend_change: float = 0,
    step: float = 0,
    step_percent: float = 0,
    step_from: Moment | None = None,
    leave_out: Iterable[int] = (),
) -> Forecast:
    """What comes next in `y`, for `periods` periods or up to `until`, with a track record."""
    table = as_table(data)
    _check_choices(level, method, repeats, empty)
    what_if = WhatIf(trend_change, step, step_percent, step_from)
    time = None if row_order else _time_column(table, y, time)
    leave_out = tuple(leave_out)
    history = history_of(table, y, time, repeats, empty, leave_out)
    future = periods_ahead(history, periods, until).rename("Row" if time is None else time)
    start = _step_start(history, future, step_from)
    if method == "growth" and np.fmin.reduce(history.values) <= 0:
        raise DataError(
            f"Percentage growth needs values above zero, and “{y}” has some that are not. "
            "Choose another method."
        )

    given = (history.values, len(future), history.clock.cycles)
    outlook = METHODS[method].run(*given)
    if not outlook.band(level)[1].max() < 1e300:
        raise DataError(f"At this rate “{y}” grows past any number. Forecast fewer periods.")
    straight = outlook if method == "line" else line(*given)
    lowest = straight.band(level)[0] if method == "line" else straight.estimate
    assumed = trend_change or step or step_percent
    return Forecast(
        table,
        y,
        time,
        method,
        level,
        future,
        track_record(history, METHODS[method], len(future), level),
        replace(what_if, step_from=future[start]) if assumed else None,
        (*history.notes, *_below_zero(history, y, future, straight.estimate, lowest)),
        leave_out,
        history,
        outlook,
        change_for(what_if, np.arange(len(future)) >= start, outlook),
        straight.parts.trend,
    )


def _check_choices(level: float, method: str, repeats: str | None, empty: str | None) -> None:
    if not isinstance(level, Real):
        raise DataError(f"A range's level must be a number, such as 0.95, not “{level}”.")
    for name, given, known in (
        ("method", method, tuple(METHODS)),
        ("repeats", repeats or "sum", get_args(Repeats)),
        ("empty", empty or "zero", get_args(Empty)),
    ):
        if given not in known:
            choices = listing((f"“{choice}”" for choice in known), "or")
            raise DataError(f"{name} must be {choices}, not “{given}”.")


def _time_column(table: Table, y: str, time: str | None) -> str:
    if time == y:
        raise DataError(f"“{y}” cannot be both the time and what is forecast. Choose another.")
    if time is not None:
        return time
    for name in time_columns(table):
        if name != y:
            return name
    raise DataError(
        "No column looks like time: dates, years or numbered periods. Choose the time column "
        "yourself, or use the order of the rows."
    )


def _step_start(history: History, future: pd.Index, step_from: Moment | None) -> int:
    if step_from is None:
        return 0
    start = period_at(history.clock, step_from, end=False) - history.last - 1
    if not 0 <= start < len(future):
        first, last = (history.clock.label(period) for period in future[[0, -1]])
        raise DataError(
            f"The step must start within the forecast, from {first} to {last}, not at "
            f"{cell(step_from)}."
        )
    return start


def _below_zero(
    history: History, y: str, future: pd.Index, estimate: Floats, lowest: Floats
) -> list[str]:
    """The remark on a straight line, or the low end of its range, that goes where y never has."""
    if lowest.min() >= 0 or np.fmin.reduce(history.values) < 0:
        return []
    what, values = ("", estimate) if estimate.min() < 0 else ("’s range", lowest)
    when = history.clock.label(future[np.argmax(values < 0)])
    return [f"The straight line{what} is below zero in {when}, though {y} has never been negative."]
