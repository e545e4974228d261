"""Runs the forecast with as many of the user's choices as it can meet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from lr_core.analysis.forecasting import Forecast, forecast
from lr_core.errors import DataError
from lr_core.reading import Progress
from lr_core.table.table import Table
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


def period_of(table: Table) -> str:
    return (table.summary and table.summary.period) or ""


def choices_now(chosen: ForecastChoices, table: Table, y: str | None) -> ForecastChoices:
    """Without those that were meant for another y, or for periods of another length."""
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
    given = vars(chosen) | {"step_percent": 0.0}
    if chosen.step_in_percent:
        given |= {"step": 0.0, "step_percent": chosen.step}
    wanted = {name: given[name] for name in _OPTIONAL if given[name] not in (None, 0.0, ())}
    wanted |= {name: given[name] for name in ("periods", "until") if given[name] is not None}

    def run(keywords: Mapping[str, Any]) -> Forecast:
        keywords = {**keywords, "progress": progress} if progress else keywords
        return forecast(
            table, y, chosen.time, row_order=chosen.row_order, leave_out=leave_out, **keywords
        )

    try:
        return ForecastRun(run(wanted), {})
    except DataError:
        ahead = run({})
    met: dict[str, Any] = {}
    set_aside: dict[str, list[str]] = {}
    for name in filter(wanted.__contains__, _OPTIONAL):
        # One driver or period that cannot be used does not take the others with it.
        for part in wanted[name] if name in ("drivers", "usual") else [None]:
            tried = met | {name: wanted[name] if part is None else (*met.get(name, ()), part)}
            try:
                ahead, met = run(tried), tried
            except DataError as error:
                set_aside.setdefault(name.removesuffix("_percent"), []).append(str(error))
    return ForecastRun(
        ahead, {name: " ".join(dict.fromkeys(why)) for name, why in set_aside.items()}
    )
