"""The pair of columns that a table opens on."""

from collections.abc import Sequence

import numpy as np

from lr_core.errors import DataError
from lr_core.table.roles import columns_with, role_of, seen_values
from lr_core.table.table import Table


def guess_x_and_y(table: Table, *, x: Sequence[str] = (), y: str | None = None) -> tuple[str, str]:
    """The likeliest pair, around an x or a y that is chosen already."""
    first, outcome = _likeliest_pair(table)
    if y is None:
        free = [name for name in (outcome, first, *table.columns_of("number")) if name not in x]
        y = next((name for name in free if table.kind(name) == "number"), outcome)
    return (x[0] if x else first if first != y else outcome), y


def _likeliest_pair(table: Table) -> tuple[str, str]:
    """Counters and codes are used only when there is nothing else."""
    numeric = table.columns_of("number")
    # Nobody expects the guess to come from the far end of a very wide table.
    measured = table.columns_of("number", "date")[:100]
    if not numeric:
        raise DataError(
            "No column holds numbers, so there is nothing to fit. If one should, check how the "
            "file was read on the Data page."
        )
    varied = [name for name in measured if _varies(table, name)]
    usable = [name for name in varied if role_of(table, name) in ("quantity", "time")]
    if len(usable) > 2:
        times = [name for name in usable if role_of(table, name) == "time"]
        quantities = [name for name in usable if name not in times]
        dates = [name for name in times if table.kind(name) == "date"]
        # A series leads with its time, then its main figure. A study ends with its outcome.
        if quantities and times and (dates or usable[0] in times):
            finest = max(times, key=lambda name: len(np.unique(seen_values(table, name))))
            return dates[0] if dates else finest, quantities[0]
        if len(quantities) > 1:
            return quantities[0], quantities[-1]
    constant = [name for name in measured if name not in varied and len(seen_values(table, name))]
    likely = [name for name in constant if role_of(table, name) in ("quantity", "time")]
    ranked = list(dict.fromkeys([*usable, *likely, *varied, *measured]))
    y = next(name for name in [*ranked, *numeric] if name in numeric)
    others = [name for name in ranked if name != y] or columns_with(table, "category")
    if not others:
        raise DataError(
            f"Only “{y}” holds numbers, and a line needs two columns: an x and a y. If another "
            "should, check how the file was read on the Data page."
        )
    x = others[0]
    order = list(table.frame.columns)
    return (y, x) if x in numeric and order.index(y) < order.index(x) else (x, y)


def _varies(table: Table, name: str) -> bool:
    values = seen_values(table, name)
    return len(values) > 1 and bool(values.min() < values.max())
