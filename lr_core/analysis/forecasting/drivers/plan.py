"""The drivers' future: from the plan, else from the file, else their usual values."""

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting.drivers.driver import Driver
from lr_core.analysis.forecasting.drivers.rows import places_of
from lr_core.analysis.forecasting.drivers.usual import usual_values
from lr_core.analysis.forecasting.history import History
from lr_core.analysis.forecasting.request import Request
from lr_core.errors import DataError
from lr_core.numerics.arrays import Floats, Positions
from lr_core.table.table import Table, as_table, kind_of
from lr_core.table.time.clocks import NumberClock
from lr_core.table.time.timeline import period_at
from lr_core.wording import cell, count, listing, number

# A value is far outside the history once it passes an end by this share of the history's span.
FAR = 0.25


def planned_values(
    table: Table, request: Request, history: History, future: pd.Index, drivers: list[Driver]
) -> tuple[list[Floats], list[str]]:
    """Each driver's encoded values for the periods ahead, and the notes on them."""
    plan, places, notes = pd.DataFrame(), np.empty(0, int), []
    if request.plan is not None and len(request.plan):
        plan = as_table(request.plan).frame
        _check_columns(plan, table, request, str(future.name))
        places = _places(plan, history, future)
        if outside := int(((places < 0) | (places >= len(future))).sum()):
            notes.append(f"Left out {count(outside, 'row')} of the plan, outside the forecast.")
    planned: list[Floats] = []
    unplanned: dict[str, list[str]] = {}
    for driver in drivers:
        values = driver.values[driver.past :]
        if driver.name in plan:
            given = driver.by_period(_encoded(driver, plan[driver.name]), places, len(future))
            values = np.where(np.isfinite(given), given, values)
        if (open_periods := ~np.isfinite(values)).any():
            values = np.where(open_periods, usual_values(driver, history.clock.cycles), values)
            span = history.clock.span(int(open_periods.sum()))
            unplanned.setdefault(span, []).append(driver.name)
        if not (taken := driver.factor.takes(values)).all():
            raise DataError(
                f"“{driver.name}” has always been above zero and acts by its percentage change, so "
                f"it cannot be {cell(float(values[~taken][0]))} in the plan. Give a higher value."
            )
        planned.append(values)
        notes += _beyond_the_history(driver, values, history, future)
    for span, names in unplanned.items():
        notes.append(f"Usual values of {listing(names)} stand in for the {span} with no plan.")
    return planned, notes


def _check_columns(plan: pd.DataFrame, table: Table, request: Request, time: str) -> None:
    strange = [name for name in plan if name not in table.frame and name != time]
    if strange or not any(name in plan for name in request.drivers):
        has = f"a column “{strange[0]}”, which is not a driver" if strange else "no driver's column"
        drivers = listing((f"“{name}”" for name in request.drivers), "or")
        raise DataError(f"The plan has {has}. Head its columns “{time}” and {drivers}.")


def _places(plan: pd.DataFrame, history: History, future: pd.Index) -> Positions:
    """Each row's period, counted from the first ahead. With no times, the rows are in order."""
    clock = history.clock
    if future.name in plan:
        times = plan[future.name]
    elif plan.index.name == future.name or plan.index.dtype.kind not in "iu":
        times = plan.index.to_series()
    elif plan.index.isin(future).all():
        return future.get_indexer(plan.index)
    else:
        return np.arange(len(plan))
    if times.isna().any():
        raise DataError(f"A row of the plan has no “{future.name}”. Give it one, or remove it.")
    if kind_of(times) == ("number" if isinstance(clock, NumberClock) else "date"):
        places = places_of(history, times) - len(history.values)
    else:
        places = np.array([period_at(clock, time, end=False) for time in times]) - history.last - 1
    if not ((places >= 0) & (places < len(future))).any():
        first, last = (clock.label(period) for period in future[[0, -1]])
        raise DataError(
            f"No row of the plan falls within the forecast, from {first} to {last}. Change its "
            f"“{future.name}”, or forecast further."
        )
    return places


def _encoded(driver: Driver, cells: pd.Series) -> Floats:
    encoded = driver.factor.encode(cells)
    blank = cells.isna().to_numpy()
    for value in cells[~blank & ~(np.abs(encoded) < 1e100)]:
        if str(value).strip():
            levels = listing((f"“{level}”" for level in driver.factor.levels), "or")
            raise DataError(
                f"The plan gives “{cell(value)}” for “{driver.name}”. Use {levels or 'a number'}."
            )
    return np.where(blank, np.nan, encoded)


def _beyond_the_history(
    driver: Driver, values: Floats, history: History, future: pd.Index
) -> list[str]:
    if driver.only_time:
        return []
    if driver.factor.is_category:
        unseen = driver.factor.decode(values[~np.isin(values, driver.levels_seen)])
        return [
            f"{driver.name} has never been “{level}”, so the effect of that is not known."
            for level in unseen[:1]
        ]
    low, high = driver.known.min(), driver.known.max()
    beyond = np.maximum(low - values, values - high)
    furthest = int(beyond.argmax())
    if beyond[furthest] <= FAR * (high - low) + 1e-9 * abs(high):
        return []
    return [
        f"The plan's {driver.name} of {number(values[furthest], 4)} in "
        f"{history.clock.label(future[furthest])} is far outside the history, which runs from "
        f"{number(low, 4)} to {number(high, 4)}. Its effect there is a guess."
    ]
