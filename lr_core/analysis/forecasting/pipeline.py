"""From a table to a Forecast."""

from collections.abc import Callable, Iterable

import pandas as pd

from lr_core.analysis.forecasting.defaults import Empty, Repeats
from lr_core.analysis.forecasting.each import forecast_each
from lr_core.analysis.forecasting.request import Request
from lr_core.analysis.forecasting.result import Forecast
from lr_core.analysis.forecasting.series import forecast_series
from lr_core.analysis.forecasting.what_if import WhatIf
from lr_core.errors import DataError
from lr_core.table.table import Table, as_table
from lr_core.table.time.timeline import Moment, time_columns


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
    by: str | None = None,
    drivers: str | Iterable[str] = (),
    plan: pd.DataFrame | None = None,
    holidays: str | None = None,
    usual: Iterable[Moment] = (),
    progress: Callable[[float, str], object] | None = None,
) -> Forecast:
    """What comes next in `y`, for `periods` periods or up to `until`, with a track record."""
    table = as_table(data)
    request = Request(
        y=y,
        time=None if row_order else _time_column(table, y, time),
        periods=periods,
        until=until,
        level=level,
        method=method,
        repeats=repeats,
        empty=empty,
        what_if=WhatIf(trend_change, step, step_percent, step_from),
        leave_out=tuple(leave_out),
        by=by,
        drivers=(drivers,) if isinstance(drivers, str) else tuple(drivers),
        plan=plan,
        holidays=holidays,
        usual=tuple(usual),
    )
    if by is None:
        return forecast_series(table, request)
    return forecast_each(table, request, by, progress)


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
