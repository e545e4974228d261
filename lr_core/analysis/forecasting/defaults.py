"""What repeated rows and empty periods mean, when the user has not said."""

from typing import Literal

import numpy as np

from lr_core.analysis.forecasting.incomplete import Rows
from lr_core.errors import DataError
from lr_core.numerics.arrays import Flags, Floats, Positions, glimpse
from lr_core.table import vocabulary
from lr_core.table.roles import adds_up, named_as, role_of
from lr_core.table.running import accumulates, runs_on
from lr_core.table.table import Summary, Table
from lr_core.table.time.timeline import Timeline
from lr_core.table.values import numbers_of

Repeats = Literal["sum", "mean"]
Empty = Literal["zero", "missing"]


class RepeatsInDoubt(DataError):
    """Nothing tells whether a period's rows are to be added up. `repeats=` is the answer."""

    def __init__(self, question: str) -> None:
        super().__init__(f'{question} Pass repeats="sum" or repeats="mean".')
        self.question = question


def repeats_of(
    table: Table, y: str, time: str, timeline: Timeline, used: Flags, periods: Positions
) -> tuple[Repeats, bool]:
    """How to merge a period's rows, and whether that is only likely. Raises if it is a toss-up.

    `periods` holds each used row's period, counted from 0.
    """
    values, times = numbers_of(table, y)[used], timeline.times[used]
    rows = np.bincount(periods)
    means = np.bincount(periods, values) / np.maximum(rows, 1)
    apart = np.abs(values - means[periods])[rows[periods] > 1].mean()
    size, name = np.abs(values).mean(), named_as(table, y)
    by_group = _told_apart(table, y, time, used, times)
    made = table.additive.get(y)
    if made:
        return "sum", False
    if by_group and apart <= 1e-12 * size and np.count_nonzero(np.diff(means[rows > 0])) > 2:
        # All groups have the same figure, so it is likely a copy, unless it is named as an amount.
        return ("sum", True) if name == "amount" else ("mean", False)
    in_order = values[np.argsort(times, kind="stable")]
    if not by_group:
        # Regular amounts can trend smoothly too, so smoothness does not prove a running level.
        evenly_filled = name == "amount" and not timeline.gathered
        if accumulates(in_order) or (runs_on(in_order) and not evenly_filled):
            return "mean", name == "amount"
    if name == "stock" and made is None:
        return ("sum", True) if by_group else ("mean", False)
    if made is False or name == "rate":
        return "mean", False
    if name in ("amount", "tally"):
        return "sum", False
    if not by_group:
        if (values == 1).all():
            return "sum", True
        # A few doubled rows, or readings that agree: an average keeps the scale of the others.
        if np.mean(rows[rows > 0] > 1) <= 0.25 or apart < 0.1 * size:
            return "mean", True
        # Successive readings are correlated, while separate orders are not.
        if len(values) >= 30 and np.diff(in_order).var() < in_order.var():
            return "mean", True
    period = int(np.flatnonzero(rows > 1)[-1])
    raise RepeatsInDoubt(
        f"Should the rows of “{y}” in the same {timeline.clock.name} be added up, as sales are, or "
        f"averaged, as prices are? The last {rows[period]:,} such rows add up to "
        f"{means[period] * rows[period]:,.10g} and average {means[period]:,.6g}."
    )


def summarised_repeats(summary: Summary, y: str, repeated: bool) -> tuple[Repeats, bool]:
    """Follows the summary, except that a stock averaged over time is still summed across groups."""
    if y in summary.summed:
        return "sum", False
    source = summary.source
    is_stock = named_as(source, y) in ("stock", "tally") and adds_up(source, y) is False
    return ("sum", True) if repeated and is_stock else ("mean", False)


def _told_apart(table: Table, y: str, time: str, used: Flags, times: np.ndarray) -> bool:
    """Whether rows at the very same time belong to different shops, products or the like."""
    order = np.argsort(times, kind="stable")
    tied = np.flatnonzero(np.diff(times[order]) == 0)
    if len(tied) < len(times) / 4:
        return False
    places, tied = np.flatnonzero(used)[order], glimpse(tied)
    for name in group_columns(table, y, time):
        cells = table.frame[name]
        one, next_one = (cells.iloc[places[at]].astype("str").to_numpy() for at in (tied, tied + 1))
        if (one != next_one).any():
            return True
    return False


def group_columns(table: Table, y: str, time: str) -> list[str]:
    """The columns that may name a row's group. Calendar parts, such as Month, are excluded."""
    return [
        name
        for name in table.frame.columns
        if name not in (y, time)
        and name not in table.questions
        and not vocabulary.CALENDAR_PART.intersection(vocabulary.name_words(name))
        and _names_groups(table, name)
    ]


def _names_groups(table: Table, name: str) -> bool:
    role = role_of(table, name)
    numbered = vocabulary.NUMBERED | {"product", "item", "dept", "branch"}
    if role != "label" and not numbered.issuperset(vocabulary.name_words(name)):
        return role == "category"
    # Rows that each have a label of their own, such as an order number, form no groups.
    some = table.frame[name].iloc[:100_000]
    return bool(some.nunique() <= len(some) / 2)


def counts_amounts(table: Table, y: str, values: Floats) -> bool:
    """Whether a period in which nothing happened has a y of zero."""
    known = adds_up(table, y)
    return bool(known or (known is None and (values >= 0).all() and (values % 1 == 0).all()))


def usual_empty(repeats: Repeats, rows: Rows) -> Empty:
    """In a log of events, no row means no event."""
    return "zero" if repeats == "sum" and rows.are_events else "missing"
