"""The forecast of one series."""

from dataclasses import replace

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting.drivers.driven import driven
from lr_core.analysis.forecasting.drivers.rows import planned_periods, without_planned_rows
from lr_core.analysis.forecasting.history import History, history_of
from lr_core.analysis.forecasting.horizon import periods_ahead
from lr_core.analysis.forecasting.kept_records import Records, records_for
from lr_core.analysis.forecasting.methods import METHODS, line
from lr_core.analysis.forecasting.outlook import Outlook
from lr_core.analysis.forecasting.request import Request
from lr_core.analysis.forecasting.result import Forecast
from lr_core.analysis.forecasting.season import short_history_notes
from lr_core.analysis.forecasting.track_record import TrackRecord, track_record
from lr_core.analysis.forecasting.what_if import change_for
from lr_core.errors import DataError
from lr_core.numerics.arrays import Flags, Floats
from lr_core.table.table import Table
from lr_core.table.time.timeline import Moment, period_at
from lr_core.wording import cell


def forecast_series(table: Table, request: Request) -> Forecast:
    past = without_planned_rows(table, request)
    history = history_of(
        past, request.y, request.time, request.repeats, request.empty, request.leave_out
    )
    planned = planned_periods(table, request, history)
    future = periods_ahead(history, request.periods, request.until, planned)
    return forecast_history(table, request, history, future, records_for(table, request)[None])


def forecast_history(
    table: Table, request: Request, history: History, future: pd.Index, records: Records
) -> Forecast:
    """`table` holds the rows that `history` was made from."""
    y, level, what_if = request.y, request.level, request.what_if
    future = future.rename("Row" if request.time is None else request.time)
    start = step_start(history, future, what_if.step_from)
    if request.method == "growth" and np.fmin.reduce(history.values) <= 0:
        raise DataError(
            f"Percentage growth needs values above zero, and “{y}” has some that are not. "
            "Choose another method."
        )
    values, cycles = history.values, history.clock.cycles
    trusted = trusted_periods(history, request)

    def run(known: Floats, ahead: int) -> Outlook:
        return METHODS[request.method].run(known, ahead, cycles, trusted[: len(known)])

    def rerun(known: int, ahead: int) -> Outlook:
        return run(values[:known], ahead)

    def plain_record() -> TrackRecord:
        if records.plain is None:
            records.plain = track_record(
                history,
                rerun,
                len(future),
                level,
                brief=request.is_steered,
                among=request.values_of_all_groups,
            )
        return records.plain

    extra = driven(table, request, history, future, run, records) if request.is_steered else None
    outlook = extra.steered.outlook if extra and extra.steered else run(values, len(future))
    if not outlook.band(level)[1].max() < 1e300:
        raise DataError(f"At this rate “{y}” grows past any number. Forecast fewer periods.")
    is_plain_line = request.method == "line" and extra is None
    straight = outlook if is_plain_line else line(values, len(future), cycles, trusted)
    lowest = straight.band(level)[0] if is_plain_line else straight.estimate
    assumed = what_if.trend_change or what_if.step or what_if.step_percent
    notes = _below_zero(history, y, future, straight.estimate, lowest)
    if request.method == "anchored":
        notes += short_history_notes(history.clock, len(values), outlook.parts.cycles)
    result = Forecast(
        table,
        y,
        request.time,
        request.method,
        level,
        future,
        extra.record if extra else plain_record(),
        replace(what_if, step_from=future[start]) if assumed else None,
        (*history.notes, *notes),
        request.leave_out,
        history,
        outlook,
        change_for(what_if, np.arange(len(future)) >= start, outlook),
        straight.parts.trend,
        request,
    )
    if extra is None:
        return result
    return replace(
        result,
        notes=(*result.notes, *extra.notes),
        drivers=tuple(extra.plan),
        plan=extra.plan,
        holidays=extra.holidays,
        effects=extra.effects,
        _plain_record=plain_record,
        steered=extra.steered,
    )


def trusted_periods(history: History, request: Request) -> Flags:
    """Those that the user says are not unusual."""
    usual = [period_at(history.clock, period, end=False) for period in request.usual]
    return np.isin(history.first + np.arange(len(history.values)), usual)


def step_start(history: History, future: pd.Index, step_from: Moment | None) -> int:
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
