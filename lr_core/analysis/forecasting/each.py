"""A forecast for each group of a table, and for their total."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting.defaults import group_columns
from lr_core.analysis.forecasting.drivers.rows import planned_periods
from lr_core.analysis.forecasting.group_rows import MOST_GROUPS, group_rows, labelled
from lr_core.analysis.forecasting.history import FEWEST_VALUES, History
from lr_core.analysis.forecasting.history_notes import period_note
from lr_core.analysis.forecasting.horizon import periods_ahead
from lr_core.analysis.forecasting.kept_records import Records, records_for
from lr_core.analysis.forecasting.methods import line
from lr_core.analysis.forecasting.request import Request
from lr_core.analysis.forecasting.result import Forecast
from lr_core.analysis.forecasting.series import forecast_history, step_start, trusted_periods
from lr_core.analysis.forecasting.together import Together
from lr_core.analysis.forecasting.track_record import TrackRecord
from lr_core.analysis.forecasting.what_if import WhatIf, change_for
from lr_core.errors import DataError
from lr_core.table.table import Table, as_table, kind_of
from lr_core.wording import count, listing

NO_WHAT_IF = WhatIf(0, 0, 0, None)
MOST_NOTES = 5
ROWS_IN_VIEW = 200_000


def grouping_columns(table: Table, y: str, time: str | None) -> list[str]:
    """The columns that tell a period's rows apart, the one that does so best first."""
    if time is None:
        return []
    named, frame = group_columns(table, y, time), table.frame
    times, distinct = pd.factorize(frame[time])
    # Sample whole periods, so that every group is seen even if the file is sorted by group.
    rows = np.flatnonzero((times >= 0) & (times % (1 + len(frame) // ROWS_IN_VIEW) == 0))
    times, periods = times[rows], len(np.unique(times[rows]))
    if len(distinct) == len(frame):
        return [name for name in named if _groups_alternate(frame[name], frame[time])]
    scores = {}
    for name in frame.columns.drop([y, time, *table.questions], errors="ignore"):
        if table.kind(name) == "date":
            continue
        codes, levels = pd.factorize(frame[name].iloc[rows], use_na_sentinel=False)
        if not 2 <= len(levels) <= min(MOST_GROUPS, len(frame) / FEWEST_VALUES):
            continue
        cells = len(pd.unique(times * len(levels) + codes))
        # In a panel, nearly every group has exactly one row in nearly every period.
        panel = cells >= 0.9 * len(rows) and cells >= 0.7 * periods * len(levels)
        text = table.kind(name) == "text" and cells >= FEWEST_VALUES * len(levels)
        if cells > 1.2 * periods and (name in named or panel or text):
            scores[name] = cells * cells / len(levels) ** 0.5
    return sorted(scores, key=lambda name: -scores[name])


def _groups_alternate(groups: pd.Series, times: pd.Series) -> bool:
    """Whether the groups interleave in time, rather than follow each other as eras do."""
    codes, levels = pd.factorize(groups.array[times.array.argsort()])
    turns = int(np.count_nonzero(np.diff(codes)))
    return 2 <= len(levels) <= MOST_GROUPS and turns > max(len(codes) / 3, 10 * len(levels))


def forecast_each(
    table: Table, request: Request, by: str, progress: Callable[[float, str], object] | None
) -> Forecast:
    """The total, which holds the groups."""
    if request.time is None:
        raise DataError(f"A forecast for each “{by}” needs a time column, to line the groups up.")
    if by in (request.y, request.time):
        role = "what is forecast" if by == request.y else "the time"
        raise DataError(f"“{by}” is {role}, so it cannot also name the groups. Choose another.")
    split = group_rows(table, request, request.time, by)
    whole, unfit, groups = split.whole, dict(split.unfit), {}
    planned = planned_periods(table, request, whole)
    future = periods_ahead(whole, request.periods, request.until, planned).rename(request.time)
    start = step_start(whole, future, request.what_if.step_from)
    plans = _plans(request.plan, by, list(split.rows), future)
    records = records_for(table, request)
    # A test of holidays needs a whole year of origins, however many groups there are.
    in_all = 0 if request.holidays else sum(len(each.values) for each in split.histories.values())
    for done, (name, history) in enumerate(split.histories.items()):
        if progress:
            words = f"Forecasting {done + 1:,} of {count(len(split.histories), 'group')}"
            progress(0.95 * done / len(split.histories), words)
        rows = replace(table, frame=table.frame.take(split.rows[name]), origin=table.as_read)
        own = replace(request, plan=plans[name], what_if=NO_WHAT_IF, values_of_all_groups=in_all)
        try:
            groups[name] = _forecast_group(rows, own, history, whole.last, future, records[name])
        except DataError as error:
            unfit[name] = str(error)
    if not groups:
        name, why = list(unfit.items())[-1]
        raise DataError(f"No group of “{by}” can be forecast. For “{name}”: {why}")
    total = _with_what_if(_total(table, request, whole, groups, unfit), request.what_if, start)
    if progress:
        progress(1, "The forecast is ready")
    return replace(
        total,
        groups={
            name: replace(group, request=request, group=name)
            for name, group in total.groups.items()
        },
        groups_left_out=split.counted_already | unfit,
    )


def _plans(
    plan: pd.DataFrame | None, by: str, names: list[str], future: pd.Index
) -> dict[str, pd.DataFrame | None]:
    """Each group's rows of the plan. A plan that names no groups holds for all of them."""
    if plan is None or plan.empty:
        return dict.fromkeys(names)
    if by in plan.index.names:
        plan = plan.reset_index(by, drop=by in plan)
    if by not in plan:
        return dict.fromkeys(names, _dated(plan, future))
    codes, levels = labelled(as_table(plan), by)
    if strange := [level for level in levels if level not in names]:
        raise DataError(f"The plan has rows for “{strange[0]}”, which is no group of “{by}”.")
    parts = plan.drop(columns=by).groupby(codes)
    return dict.fromkeys(names) | {levels[code]: _dated(part, future) for code, part in parts}


def _dated(plan: pd.DataFrame, future: pd.Index) -> pd.DataFrame:
    """Rows that give no times start with the first period ahead, wherever a history ends."""
    timed = future.name in (*plan, plan.index.name) or plan.index.dtype.kind not in "iu"
    if timed or len(plan) > len(future) or plan.index.isin(future).all():
        return plan
    return plan.set_axis(future[: len(plan)])


def _forecast_group(
    table: Table, request: Request, history: History, last: int, future: pd.Index, records: Records
) -> Forecast:
    """A group whose latest values are lacking is forecast across them too."""
    lag = last - history.last
    if lag == 0:
        return forecast_history(table, request, history, future, records)
    longer = history.clock.index(history.last + 1 + np.arange(lag + len(future)))
    ahead = forecast_history(table, request, history, longer, records)
    outlook, steered = ahead._outlook, ahead.steered
    kept = outlook.spread[lag:].sum() / (outlook.spread.sum() or 1)
    outlook = replace(
        outlook,
        estimate=outlook.estimate[lag:],
        means=None if outlook.means is None else outlook.means[lag:],
        spread=outlook.spread[lag:],
        total_spread=outlook.total_spread * (1 if outlook.bounds == "log" else kept**0.5),
    )
    if steered is not None:
        steered = replace(
            steered,
            slopes=steered.slopes[:, lag:],
            spread=steered.spread[lag:],
            total_spread=steered.total_spread * kept**0.5,
        )
    return replace(
        ahead,
        periods=future,
        plan=ahead.plan.iloc[lag:],
        steered=steered,
        _history=replace(history, values=np.append(history.values, np.full(lag, np.nan))),
        _outlook=outlook,
        _change=change_for(NO_WHAT_IF, np.zeros(len(future), dtype=bool), outlook),
    )


def _total(
    table: Table,
    request: Request,
    whole: History,
    groups: dict[str, Forecast],
    unfit: dict[str, str],
) -> Forecast:
    each, clock = list(groups.values()), whole.clock
    together = Together(each, whole, trusted_periods(whole, request))
    record, correlation = together.record([group.track_record for group in each])
    steered = any(each[place].steered for place in together.rerun_plainly)
    outlook, first = together.outlook(correlation), each[0]
    history = replace(together.history, empty_periods=max(group.empty_periods for group in each))
    straight = line(history.values, len(first.periods), clock.cycles, together.trusted)
    name = "total" if whole.repeats == "sum" else "average"
    bridged = f"Some groups lack a value in {{}}. The {name}'s history takes it from those nearby."
    notes = [
        *whole.notes,
        *_told({group: [why] for group, why in unfit.items()}, f"The {name} leaves out"),
        *period_note(bridged, clock, history.first, together.bridged),
        *_told({level: list(group.notes) for level, group in groups.items()}, "For", len(groups)),
    ]
    if steered:
        notes.append(
            f"In the {name}'s track record, groups with gaps or a late start are partly run "
            "without drivers or holidays."
        )

    def plain_record() -> TrackRecord:
        return together.record([group.plain_record or group.track_record for group in each])[0]

    return replace(
        first,
        table=table,
        track_record=record,
        notes=tuple(notes),
        _history=history,
        _outlook=outlook,
        _line=straight.parts.trend,
        by=request.by,
        groups=groups,
        plan=_typical_plan(each),
        holidays=next((group.holidays for group in each if group.holidays), None),
        effects=(),
        _plain_record=plain_record if request.is_steered else None,
        request=request,
        steered=None,
    )


def _told(said: dict[str, list[str]], opening: str, everyone: int = 0) -> list[str]:
    """Each remark once, with the groups that it is about, the commonest first."""
    about: dict[str, list[str]] = {}
    for name, texts in said.items():
        for text in texts:
            about.setdefault(text, []).append(f"“{name}”")
    ranked = sorted(about.items(), key=lambda pair: -len(pair[1]))
    notes = [
        text if len(names) == everyone else f"{opening} {listing(names, most=6)}: {text}"
        for text, names in ranked[:MOST_NOTES]
    ]
    if rest := dict.fromkeys(name for _, names in ranked[MOST_NOTES:] for name in names):
        notes.append(f"{opening} {listing(rest, most=6)}: each has a note of its own.")
    return notes


def _typical_plan(groups: list[Forecast]) -> pd.DataFrame:
    """The groups' average, or their commonest level."""
    first, typical = groups[0], {}
    for name in first.drivers:
        cells = pd.DataFrame(np.array([group.plan[name].to_numpy() for group in groups]))
        numbers = kind_of(first.plan[name]) == "number"
        typical[name] = (cells.mean() if numbers else cells.mode().iloc[0]).to_numpy()
    return pd.DataFrame(typical, index=first.periods) if typical else first.plan


def _with_what_if(total: Forecast, what_if: WhatIf, start: int) -> Forecast:
    """A percentage holds for every group. An amount in a sum is shared out by their sizes."""
    stepped, groups = np.arange(len(total.periods)) >= start, dict(total.groups)
    change = change_for(what_if, stepped, total._outlook)
    if not (what_if.trend_change or what_if.step or what_if.step_percent):
        return replace(total, _change=change)
    what_if = replace(what_if, step_from=total.periods[start])
    sizes = np.array([np.abs(group._outlook.estimate).sum() for group in groups.values()])
    sizes = sizes if sizes.any() else sizes + 1
    summed = total.repeats == "sum"
    shares = sizes / sizes.sum() if summed else np.ones(len(sizes))
    for (name, group), share in zip(total.groups.items(), shares.tolist(), strict=True):
        own = replace(what_if, trend_change=share * what_if.trend_change, step=share * what_if.step)
        groups[name] = replace(group, what_if=own, _change=change_for(own, stepped, group._outlook))
    # A group stops at zero on its own, so the total follows the groups.
    changed = [group._change.of(group._outlook.estimate) for group in groups.values()]
    target = np.sum(changed, axis=0) / (1 if summed else len(groups))
    change = replace(change, amount=target - change.factor * total._outlook.estimate)
    return replace(total, what_if=what_if, groups=groups, _change=change)
