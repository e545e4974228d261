"""Keeps the columns that an analysis did not use out of the account of how it was reached."""

from lr_core.table.steps import columns_behind, in_last_names
from lr_core.table.table import Table


def step_texts(table: Table, used: set[str]) -> list[str | None]:
    """None for a step with no bearing on the result. One that changes the rows always has one."""
    named = in_last_names(table.steps)
    filtered = (name for step in named if step.rows == "fewer" for name in step.reads)
    bearing = columns_behind(table.steps, [*used, *filtered])
    return [
        None
        if step.rows == "same" and bearing.isdisjoint(step.makes or step.reads)
        else (as_taken if as_taken.renames else step).describe_for(table, used)
        for as_taken, step in zip(table.steps, named, strict=True)
    ]
