"""Plans for the drivers' future values. Kept as changes, they survive a new horizon or file."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting import Forecast
from lr_core.errors import DataError
from lr_core.table.time.timeline import period_at
from lr_core.table.values import Figure, Value
from lr_core.wording import cell, signed

MOST_PLANS = 4
PlanWay = Literal["percent", "add", "set"]


@dataclass(frozen=True)
class PlanChange:
    """A change to a driver from period `start` to `end`. None is the forecast's first or last."""

    driver: str
    way: PlanWay
    value: Value
    start: Figure | None = None
    end: Figure | None = None
    # A level of the forecast's `by`. None is each of them.
    group: str | None = None

    def describe(self, ahead: Forecast) -> str:
        """Such as "Price +5% from Mar 2026"."""
        if self.way == "set" or not isinstance(self.value, int | float):
            what = f"is {cell(self.value)}"
        else:
            what = signed(self.value, 6) + "%" * (self.way == "percent")
        start, end = (_label(ahead, when) for when in (self.start, self.end))
        when = f"for {start}" if start and start == end else ""
        when = when or f"{start and 'from '}{start} {end and 'until '}{end}".strip()
        whose = "" if self.group is None else f" ({ahead.by or 'only'} {self.group})"
        return f"{self.driver} {what} {when or 'throughout'}{whose}"


Changes = tuple[PlanChange, ...]


@dataclass(frozen=True)
class SavedPlan:
    name: str
    changes: Changes
    # The summary's period ("" for none) that it was made for.
    for_period: str = ""


def with_change(changes: Changes, new: PlanChange) -> Changes:
    """Adds a change, replacing any with the same driver, way, periods and group."""

    def scope(change: PlanChange) -> tuple[object, ...]:
        return change.driver, change.way, change.start, change.end, change.group

    return (*(each for each in changes if scope(each) != scope(new)), new)


def planned_values(
    baseline: Forecast, changes: Changes
) -> tuple[pd.DataFrame | None, dict[int, str]]:
    """The `plan` argument for `forecast` (None if no change applies), and why any was skipped.

    The reasons are keyed by position in `changes`. With `by`, each group has its own rows.
    """
    spans, set_aside = {}, {}
    for place, change in enumerate(changes):
        try:
            spans[place] = _span(baseline, change)
        except DataError as error:
            set_aside[place] = str(error)
    if not spans:
        return None, set_aside
    frames = []
    for level, part in _parts_of(baseline):
        values = {name: cells.to_numpy(copy=True) for name, cells in part.plan.items()}
        touched = {name: np.zeros(len(part.plan), bool) for name in values}
        for place, span in spans.items():
            change = changes[place]
            if change.group in (None, level) and change.driver in values:
                values[change.driver] = _changed(values[change.driver], change, span)
                touched[change.driver][span] = True
        whose = {} if baseline.by is None else {baseline.by: level}
        # Other cells stay blank, so that the forecast still says which values it had to assume.
        changed = {name: np.where(touched[name], values[name], np.nan) for name in values}
        frames.append(pd.DataFrame(changed | whose, index=part.plan.index))
    return pd.concat(frames), set_aside


def _parts_of(ahead: Forecast) -> list[tuple[str | None, Forecast]]:
    """Each group's level and forecast, or (None, `ahead`) if there are no groups."""
    return list(ahead.groups.items()) or [(None, ahead)]


def _changed(values: np.ndarray, change: PlanChange, span: slice) -> np.ndarray:
    if isinstance(change.value, int | float):
        values = values.astype(float)
        if change.way == "percent":
            values[span] *= 1 + change.value / 100
        elif change.way == "add":
            values[span] += change.value
    if change.way == "set":
        values[span] = change.value
    return values


def _span(baseline: Forecast, change: PlanChange) -> slice:
    """The periods ahead that a change covers. Raises DataError if it cannot be made."""
    if change.driver not in baseline.drivers:
        raise DataError(f"“{change.driver}” is not a driver now.")
    if change.group is not None and change.group not in baseline.groups:
        raise DataError(f"There is no forecast for “{change.group}” now.")
    if baseline.table.kind(change.driver) == "number":
        if not isinstance(change.value, int | float):
            raise DataError(f"“{change.driver}” holds numbers.")
    elif change.way != "set" or not isinstance(change.value, str):
        raise DataError(f"“{change.driver}” holds categories.")
    count, first = len(baseline.periods), _place(baseline, baseline.periods[0])
    start = 0 if change.start is None else _place(baseline, change.start) - first
    end = count if change.end is None else _place(baseline, change.end) - first
    if start >= count:
        raise DataError("It starts after the forecast ends.")
    if end < max(start, 0):
        raise DataError("It ends before it starts." if end < start else "Its periods are past.")
    if start < 0 and change.way != "set":
        raise DataError("Its start is now in the history, so the baseline may include it already.")
    return slice(max(start, 0), end + 1)


def _place(ahead: Forecast, when: Figure) -> int:
    return period_at(ahead.clock, when, end=False)


def _label(ahead: Forecast, when: Figure | None) -> str:
    if when is None:
        return ""
    try:
        return ahead.clock.label(ahead.clock.index(np.array([_place(ahead, when)]))[0])
    except DataError:  # it was chosen for another time column
        return cell(when)
