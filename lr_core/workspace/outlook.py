"""Runs the forecast with as many of the user's choices as it can meet."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from lr_core.analysis.forecasting import Forecast, forecast
from lr_core.errors import DataError
from lr_core.reading import Progress
from lr_core.table.table import Table
from lr_core.workspace.plans import Changes, planned_values
from lr_core.workspace.recipe import ForecastChoices

# Choices that can be set aside one by one, each after those that it depends on.
_OPTIONAL = (
    *("repeats", "empty", "method", "periods", "until"),
    *("trend_change", "step", "step_percent", "step_from"),
    *("usual", "by", "drivers", "holidays"),
)
_FOR_ANY_PERIOD = ("time", "row_order", "method", "by", "drivers", "holidays")


@dataclass(frozen=True, eq=False)
class ForecastRun:
    ahead: Forecast
    # By field of ForecastChoices, why its value was not used.
    set_aside: Mapping[str, str]
    # Without the plan. It is `ahead` itself if no plan is followed.
    baseline: Forecast
    # `forecast`, with the keywords that gave the baseline.
    again: Callable[..., Forecast] = field(repr=False)
    # By place in the plan, why a change was not made.
    changes_set_aside: Mapping[int, str] = field(default_factory=dict)

    @property
    def follows_plan(self) -> bool:
        return self.ahead is not self.baseline


def period_of(table: Table) -> str:
    return (table.summary and table.summary.period) or ""


def choices_now(chosen: ForecastChoices, table: Table, y: str | None) -> ForecastChoices:
    """The choices, without those that were made for another y or another period length."""
    now = chosen
    if chosen.for_y not in (None, y):
        now = replace(now, trend_change=0.0, step=0.0, repeats=None, empty=None, usual=())
    if chosen.for_period not in (None, period_of(table)):
        step = now.step if now.step_in_percent else 0.0
        now = ForecastChoices(**{name: getattr(now, name) for name in _FOR_ANY_PERIOD}, step=step)
    return replace(
        now,
        by=None if now.by == y else now.by,
        drivers=tuple(name for name in now.drivers if name != y),
        for_y=chosen.for_y,
        for_period=chosen.for_period,
    )


def run_forecast(
    table: Table,
    y: str,
    chosen: ForecastChoices,
    leave_out: tuple[int, ...],
    progress: Progress | None = None,
) -> ForecastRun:
    """Forecasts without the plan. Choices that raise DataError are set aside one by one."""
    given: dict[str, Any] = vars(chosen) | {"step_percent": 0.0}
    if chosen.step_in_percent:
        given |= {"step": 0.0, "step_percent": chosen.step}
    wanted = {name: given[name] for name in _OPTIONAL if given[name] not in (None, 0.0, ())}
    wanted |= {name: given[name] for name in ("periods", "until") if given[name] is not None}
    run: Callable[..., Forecast]
    run = partial(forecast, table, y, chosen.time, row_order=chosen.row_order, leave_out=leave_out)
    try:
        ahead = run(**wanted, progress=progress)
        return ForecastRun(ahead, {}, ahead, partial(run, **wanted))
    except DataError:
        ahead, met = _simplest_forecast(partial(run, progress=progress), wanted)
    reasons: dict[str, list[str]] = {}
    for name in [name for name in _OPTIONAL if name in wanted and name not in met]:
        # Try each driver or period separately, so that one failure does not drop the rest.
        for part in wanted[name] if name in ("drivers", "usual") else [None]:
            tried: dict[str, Any] = met | {
                name: wanted[name] if part is None else (*met.get(name, ()), part)
            }
            try:
                ahead, met = run(**tried, progress=progress), tried
            except DataError as error:
                reasons.setdefault(name.removesuffix("_percent"), []).append(str(error))
    set_aside = {name: " ".join(dict.fromkeys(why)) for name, why in reasons.items()}
    return ForecastRun(ahead, set_aside, ahead, partial(run, **met))


def _simplest_forecast(
    run: Callable[..., Forecast], wanted: Mapping[str, Any]
) -> tuple[Forecast, dict[str, Any]]:
    """The simplest forecast that works, and its choices: none, `repeats`, `by` or both."""
    for names in ((), ("repeats",), ("by",)):
        with suppress(DataError):
            met = {name: wanted[name] for name in names if name in wanted}
            return run(**met), met
    met = {name: wanted[name] for name in ("repeats", "by") if name in wanted}
    return run(**met), met


def run_plan(run: ForecastRun, changes: Changes, progress: Progress | None = None) -> ForecastRun:
    """The baseline's `run` under a plan. If the plan cannot be followed, the baseline stays."""
    values, unmade = planned_values(run.baseline, changes)
    run = replace(run, changes_set_aside=unmade)
    if values is None:
        return run
    try:
        ahead = run.again(plan=values, progress=progress)
    except DataError as error:
        return replace(run, set_aside={**run.set_aside, "plan": str(error)})
    # If a group dropped out, the fall in the total would look like the plan's effect.
    if lost := [level for level in run.baseline.groups if level not in ahead.groups]:
        why = f"For {lost[0]}: {ahead.groups_left_out[lost[0]]}"
        return replace(run, set_aside={**run.set_aside, "plan": why})
    return replace(run, ahead=ahead)
