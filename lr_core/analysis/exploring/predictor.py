"""Ranks columns as the likely x: the time of a series, or else the strongest link with y."""

from collections.abc import Iterator

import numpy as np

from lr_core.analysis.exploring.candidates import MOST_COLUMNS, Standing, standing_of
from lr_core.analysis.exploring.excerpt import spread_over
from lr_core.analysis.exploring.outcome import (
    holds_name,
    name_points,
)
from lr_core.analysis.exploring.ranking import explore
from lr_core.table.roles import MOST_LEVELS, seen_values
from lr_core.table.table import Table
from lr_core.table.values import numbers_of
from lr_core.table.vocabulary import OUTCOME, name_words

MOST_ROWS = 1000
# Weights on the share of y explained. Groups count for less, as a line is more informative.
WORTH = {Standing.MEASUREMENT: 1, Standing.TIME: 1, Standing.CATEGORY: 0.6, Standing.FLAG: 0.6}
# A column that resembles y and explains more than ECHO is taken as another measurement of y, and
# scores only ECHO_WORTH.
ECHO, ECHO_WORTH = 0.8, 0.05
# Among at least SEVERAL columns, so is one that explains more than TWIN, unless it is named as an
# input.
TWIN, SEVERAL = 0.98, 5


def predictors_of(table: Table, listed: list[str], y: str) -> Iterator[str]:
    """Every column that might be x, the best first."""
    names = [name for name in listed if name != y and standing_of(table, name) in WORTH]
    clock = clock_of(table, listed)
    if clock in names and _is_one_series(table, clock):
        names = [clock]
    elif len(names) > 1:
        names = _best_predictors_first(table, y, names, clock)
    yield from names
    yield from sorted(partners_of(table, y), key=lambda name: standing_of(table, name))


def partners_of(table: Table, y: str) -> list[str]:
    """The columns that vary and share two rows with y. It reads every cell, so call it last."""
    frame = table.frame
    if "usable cells" not in table.learned:
        could_be_x = [_could_be_x(table, name) for name in frame.columns]
        table.learned["usable cells"] = frame.notna().to_numpy() & could_be_x
    shared = table.learned["usable cells"][frame[y].notna().to_numpy()].sum(axis=0)
    return [name for name in frame.columns[shared > 1] if name != y]


def _could_be_x(table: Table, name: str) -> bool:
    column = table.frame[name]
    if table.kind(name) == "text":
        return 1 < column.nunique() < min(column.count(), MOST_LEVELS + 1)
    return bool(column.count() and column.min() < column.max())


def _best_predictors_first(table: Table, y: str, names: list[str], clock: str | None) -> list[str]:
    settled = [name for name in names if name not in table.questions]
    found = explore(_some_rows(table, y, settled), y)
    worth: dict[str, tuple[bool, float]] = {}
    columns = (found[each].tolist() for each in ("straight", "clear", "restates"))
    for name, share, is_clear, restates in zip(found.index, *columns, strict=True):
        if name in settled:
            share *= WORTH[standing_of(table, name)] * (1 if is_clear else 0.5)
            is_twin = share > TWIN and len(names) >= SEVERAL and name_points(name) >= 0
            if is_twin or (share > ECHO and _are_alike(table, name, y)):
                share = ECHO_WORTH
            # A small bonus makes the time win where no column explains much.
            worth[name] = (not restates, share + 0.1 * (name == clock))
    return sorted(names, key=lambda name: worth.get(name, (False, -1)), reverse=True)


def _are_alike(table: Table, name: str, y: str) -> bool:
    """Whether a column resembles y in name, or in mean and spread."""
    own, ys = name_words(name), name_words(y)
    if own == ys or holds_name(name, y) or holds_name(y, name) or OUTCOME.intersection(own, ys):
        return True
    if table.kind(name) != "number" or name_points(name) < 0:
        return False
    with np.errstate(all="ignore"):
        a, b = (seen_values(table, each) for each in (name, y))
        ratios = np.array([a.mean() / b.mean(), a.std() / b.std()])
        # Two means that are both about zero are alike only by luck.
        has_size = abs(b.mean()) > b.std()
    return bool(has_size and ((ratios > 2 / 3) & (ratios < 3 / 2)).all())


def _some_rows(table: Table, y: str, names: list[str]) -> Table:
    """A sample of rows, or the table itself if it is small, to reuse its cached ranking."""
    frame = table.frame
    if len(frame) <= MOST_ROWS and len(frame.columns) <= MOST_COLUMNS:
        return table
    rows = spread_over(len(frame), MOST_ROWS)
    if not np.isfinite(frame[y].take(rows)).mean() > 0.2:
        known = np.flatnonzero(np.isfinite(numbers_of(table, y)))
        rows = known[spread_over(len(known), MOST_ROWS)]
    return Table(frame[[y, *names]].take(rows))


def clock_of(table: Table, listed: list[str]) -> str | None:
    """The table's main time column: one that is sorted, or that precedes every measurement."""
    times, leads = [], True
    for name in listed:
        standing = standing_of(table, name)
        leads &= standing != Standing.MEASUREMENT
        if standing == Standing.TIME and (leads or _is_in_order(table, name)):
            times.append(name)
    return max(
        times,
        key=lambda name: (table.kind(name) == "date", len(np.unique(seen_values(table, name)))),
        default=None,
    )


def _is_in_order(table: Table, name: str) -> bool:
    steps = np.diff(seen_values(table, name))
    return bool(max((steps > 0).mean(), (steps < 0).mean()) > 0.9)


def _is_one_series(table: Table, clock: str) -> bool:
    """Whether the times are sorted and nearly all distinct, as in a single time series."""
    start = table.frame[clock].iloc[:MOST_ROWS].dropna()
    return _is_in_order(table, clock) and start.nunique() > 0.9 * len(start)
