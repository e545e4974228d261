"""A table's rows as a history for each group, all on one clock."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lr_core.analysis.forecasting.closures import every_year
from lr_core.analysis.forecasting.defaults import (
    Empty,
    RepeatsInDoubt,
    counts_amounts,
    group_columns,
)
from lr_core.analysis.forecasting.drivers.rows import row_places, without_planned_rows
from lr_core.analysis.forecasting.history import FEWEST_VALUES, History, history_of
from lr_core.analysis.forecasting.history_notes import period_note
from lr_core.analysis.forecasting.request import Request
from lr_core.analysis.forecasting.totals import counted_twice
from lr_core.errors import DataError
from lr_core.numerics.arrays import Flags, Floats, Positions
from lr_core.table.table import Table
from lr_core.table.values import categories_of, numbers_of
from lr_core.wording import count

MOST_GROUPS = 5000
MOST_VALUES = 20_000_000
BLANK = "(blank)"
# A group has ended if its last gap is longer than this, and than all its earlier gaps.
LONGEST_SILENCE = 3
# A sum that lacks more than this share of its rows is not comparable with the others.
MOST_BLANK = 0.2


@dataclass(frozen=True, eq=False)
class GroupRows:
    """`whole` is the history of all the rows, which settles the clock and its last period."""

    whole: History
    histories: dict[str, History]
    rows: dict[str, Positions]
    # By level: why it is part of no sum, and why it has no history to forecast from.
    counted_already: dict[str, str]
    unfit: dict[str, str]


def labelled(table: Table, by: str) -> tuple[Positions, tuple[str, ...]]:
    """Each row's group. Rows with a blank form one of their own."""
    codes, levels = categories_of(table, by)
    if (codes >= 0).all():
        return codes, levels
    levels = levels if BLANK in levels else (*levels, BLANK)
    return np.where(codes < 0, levels.index(BLANK), codes), levels


def group_rows(table: Table, request: Request, time: str, by: str) -> GroupRows:
    codes, levels = labelled(table, by)
    if len(levels) > MOST_GROUPS:
        raise DataError(
            f"“{by}” has {len(levels):,} different values, and the limit is {MOST_GROUPS:,} "
            "groups. Choose a broader column, or filter the rows."
        )
    twice, counted_already, notes = _counted_twice(table, request, time, by)
    once = replace(table, frame=table.frame[~twice], origin=table.as_read) if notes else table
    repeats = request.repeats or ("sum" if notes else None)
    past = without_planned_rows(once, request)
    merging = partial(
        history_of, past, request.y, time, empty=request.empty, leave_out=request.leave_out
    )
    try:
        whole, doubt = merging(repeats), None
    except RepeatsInDoubt as error:
        whole, doubt = replace(merging("sum"), repeats_in_doubt=True), error
    size = len(whole.values)
    if size * len(levels) > MOST_VALUES:
        raise DataError(
            f"{count(len(levels), 'group')} of {whole.clock.span(size)} each pass the limit of "
            f"{MOST_VALUES:,} values. Summarise into longer periods, or filter the rows."
        )
    values, places = numbers_of(table, request.y), row_places(table, request, whole)
    inside = ~twice & (places >= 0) & (places < size)
    cells, valued = (codes.astype(int) * size + places)[inside], np.isfinite(values[inside])

    def tally(which: Flags, weights: Floats | None = None) -> np.ndarray:
        return np.bincount(cells[which], weights, size * len(levels)).reshape(-1, size)

    counts, blanks = tally(valued), tally(~valued)
    # "Sum or average?" matters to a group only if it has several rows in a period.
    if doubt and counts.max() > 1:
        raise doubt
    grid = _merged(whole, tally(valued, values[inside][valued]), counts, blanks)
    empty = request.empty or _usual_empty(whole, counts)
    may_close = request.empty is None and counts_amounts(table, request.y, values[inside][valued])
    # Drop the total's notes on gaps, which each group reports, and on repeats across groups.
    told = whole.notes_on_gaps + (whole.notes_on_repeats if counts.max() < 2 else ())
    notes += [note for note in whole.notes if note not in told]
    whole = replace(whole, empty=empty, notes=tuple(notes))

    order = np.flatnonzero(~twice)[np.argsort(codes[~twice], kind="stable")]
    parts = np.split(order, np.cumsum(np.bincount(codes[~twice], minlength=len(levels)))[:-1])
    histories, unfit = {}, {}
    for code, level in enumerate(levels):
        if level not in counted_already:
            vacant = counts[code] + blanks[code] == 0
            try:
                histories[level] = _history(whole, grid[code], counts[code], vacant, may_close)
            except DataError as error:
                unfit[level] = str(error)
    rows = dict(zip(levels, parts, strict=True))
    return GroupRows(whole, histories, rows, counted_already, unfit)


def _counted_twice(
    table: Table, request: Request, time: str, by: str
) -> tuple[Flags, dict[str, str], list[str]]:
    """The rows whose amounts other rows hold, the levels of `by` among them, and the notes."""
    if request.y not in table.columns_of("number"):
        return np.zeros(len(table.frame), dtype=bool), {}, []
    others = [] if request.repeats == "mean" else group_columns(table, request.y, time)
    twice, found = counted_twice(table, request.y, time, dict.fromkeys([by, *others]))
    reasons = {}
    if by in found:
        reasons = dict.fromkeys(found[by].totals, "It is the total of other groups.")
        reasons |= dict.fromkeys(found[by].inside, "Other groups hold its amounts.")
    return twice, reasons, [overlap.sentence(name) for name, overlap in found.items()]


def _merged(whole: History, sums: Floats, counts: Positions, blanks: Positions) -> Floats:
    """One value for each group and period. A sum is scaled as that period's whole sum was."""
    with np.errstate(invalid="ignore", divide="ignore"):
        if whole.repeats == "mean":
            return sums / counts
        scale = whole.values / sums.sum(axis=0)
    scale[~np.isfinite(scale) | (scale <= 0) | np.isclose(scale, 1)] = 1
    return np.where((counts > 0) & (blanks <= MOST_BLANK * (counts + blanks)), sums * scale, np.nan)


def _usual_empty(whole: History, counts: Positions) -> Empty:
    """What an empty period means. Judged within groups, since groups may start or end."""
    rows = counts[counts > 0]
    is_log = whole.repeats == "sum" and np.bincount(rows).max() < 0.75 * len(rows)
    return "zero" if is_log else "missing"


def _history(
    whole: History, values: Floats, counts: Positions, vacant: Flags, may_close: bool
) -> History:
    clock, start, notes = whole.clock, int(np.argmax(counts > 0)), []
    values, vacant, first = values[start:], vacant[start:], whole.first + start
    measured = int(np.isfinite(values).sum())
    if vacant.any():
        shut = every_year(clock, first, vacant) if may_close else np.zeros_like(vacant)
        values[vacant if whole.empty == "zero" else shut] = 0
        gap = f"There is no row in {{}}. An empty {clock.name} counts as {whole.empty}."
        closed = "There is no row in {}, at the same time every year. That counts as zero."
        notes += period_note(gap, clock, first, vacant & ~shut)
        notes += period_note(closed, clock, first, shut)
    if measured < FEWEST_VALUES:
        raise DataError(
            f"It has too little history: a value for {clock.span(measured)}, where a forecast "
            f"needs {FEWEST_VALUES}."
        )
    seen = np.flatnonzero(np.isfinite(values))
    if len(values) - 1 - seen[-1] > max(LONGEST_SILENCE, np.diff(seen).max()):
        last = clock.label(clock.index(first + seen[-1:])[0])
        raise DataError(f"It seems to have ended: its last value is for {last}.")
    return replace(
        whole,
        first=first + int(seen[0]),
        values=values[seen[0] : seen[-1] + 1],
        repeated_periods=int(np.count_nonzero(counts > 1)),
        empty_periods=int(vacant.sum()),
        notes=tuple(notes),
    )
