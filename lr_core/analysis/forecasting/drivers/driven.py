"""The outlook and track record of a series with its drivers and holidays."""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting.drivers.countries import country_name
from lr_core.analysis.forecasting.drivers.driver import Driver, driver_of
from lr_core.analysis.forecasting.drivers.effects import Effect, effect_of, obstacle_to
from lr_core.analysis.forecasting.drivers.holiday_columns import (
    country_code,
    has_holidays,
    holiday_blocks,
)
from lr_core.analysis.forecasting.drivers.plan import planned_values
from lr_core.analysis.forecasting.drivers.regression import Regressor
from lr_core.analysis.forecasting.drivers.rows import row_places
from lr_core.analysis.forecasting.drivers.steering import Run, Steered, Steering
from lr_core.analysis.forecasting.history import History
from lr_core.analysis.forecasting.kept_records import Records, SteeredRecord
from lr_core.analysis.forecasting.request import Request
from lr_core.analysis.forecasting.track_record import (
    Rerun,
    TrackRecord,
    misses_by_more,
    track_record,
)
from lr_core.numerics.arrays import Flags
from lr_core.numerics.threads import one_blas_thread
from lr_core.table.table import Table

# Holidays are dropped unless they cut the typical miss by this share.
LEAST_GAIN = 0.005


@dataclass(frozen=True, eq=False)
class Driven:
    """`steered` is None if there turned out to be nothing to steer by."""

    steered: Steered | None
    record: TrackRecord
    plan: pd.DataFrame
    holidays: str | None
    effects: tuple[Effect, ...]
    notes: list[str]


@one_blas_thread()
def driven(
    table: Table, request: Request, history: History, future: pd.Index, run: Run, records: Records
) -> Driven:
    """`run` forecasts any values so many periods ahead."""
    past, ahead, level = len(history.values), len(future), request.level
    drivers, notes = _drivers(table, request, history, ahead)
    planned, plan_notes = planned_values(table, request, history, future, drivers)
    plan = {
        driver.name: driver.factor.decode(own) for driver, own in zip(drivers, planned, strict=True)
    }
    effects = {driver.name: Effect(driver.name, obstacle=obstacle_to(driver)) for driver in drivers}

    blocks: list[Regressor] = []
    starts: dict[Driver, int] = {}
    complete: Flags = np.isfinite(history.values)
    for driver, values in zip(drivers, planned, strict=True):
        if effects[driver.name].obstacle:
            continue
        given = np.isfinite(driver.values[:past])
        if lacking := int((np.isfinite(history.values) & ~given).sum()):
            span = history.clock.span(lacking)
            notes.append(f"Effects are measured without {span} with no value for {driver.name}.")
        complete &= given
        starts[driver] = sum(len(block.columns) for block in blocks)
        # A slope and a bend are shrunk separately. A category's levels are shrunk together.
        main, *bends = np.split(driver.design(values), driver.factor.degree)
        blocks += [Regressor(main, "driver"), *(Regressor(bend, "bend") for bend in bends)]

    country = country_code(request.holidays) if request.holidays else None
    days = (
        holiday_blocks(country, history, ahead) if country and has_holidays(history.clock) else []
    )
    steering = Steering(history, blocks + days, complete, run, request.method)
    if records.steered is None:
        records.steered = _better_record(steering, history, ahead, request, bool(days))
    record, kept = records.steered
    steered = steering.steer(past, ahead, holidays=kept) if blocks or kept else None
    if steered is not None:
        for driver, start in starts.items():
            effects[driver.name] = effect_of(driver, steered.estimate, start, level)
    if country and not kept:
        notes.append(_without_holidays(country, history, record))
    frame, holidays = pd.DataFrame(plan, index=future), country if kept else None
    return Driven(steered, record, frame, holidays, tuple(effects.values()), notes + plan_notes)


def _better_record(
    steering: Steering, history: History, ahead: int, request: Request, has_days: bool
) -> SteeredRecord:
    """The record with holidays if they improve it, and otherwise that without."""
    level, among = request.level, request.values_of_all_groups
    without: Rerun = partial(steering.outlook, holidays=False)
    if has_days:
        festive = partial(steering.outlook, holidays=True)
        record = track_record(history, festive, ahead, level, brief=True)
        without, limit = cache(without), record.typical_miss / (1 - LEAST_GAIN)
        if misses_by_more(history, without, ahead, limit, steering.holiday_sizes()):
            return SteeredRecord(record, True)
    record = track_record(history, without, ahead, level, brief=True, among=among)
    return SteeredRecord(record, False)


def _drivers(
    table: Table, request: Request, history: History, ahead: int
) -> tuple[list[Driver], list[str]]:
    if not request.drivers:
        return [], []
    places, drivers, notes = row_places(table, request, history), [], []
    for name in dict.fromkeys(request.drivers):
        table.check(name)
        if name == request.time or table.kind(name) == "date":
            notes.append(f"{name} is time, which the trend already follows, so it is no driver.")
        else:
            drivers.append(driver_of(table, name, history, places, ahead))
    return drivers, notes


def _without_holidays(country: str, history: History, record: TrackRecord) -> str:
    why = "they did not improve the track record"
    if not has_holidays(history.clock):
        why = "they need daily or weekly dates"
    elif not record.enough:
        why = "there is too little history to test them"
    return f"The holidays ({country_name(country)}) are not used: {why}."
