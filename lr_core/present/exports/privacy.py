"""Keeps the columns that an analysis did not use out of the account of how it was reached."""

from lr_core.table.steps import Step, columns_behind, in_last_names
from lr_core.table.table import Table


def step_text(step: Step, table: Table, used: set[str]) -> str | None:
    """The step in words. None if it changes neither the rows nor a column that is used."""
    named = in_last_names(table.steps)
    now = next(its for each, its in zip(table.steps, named, strict=True) if each is step)
    filtered = (name for each in named if each.rows == "fewer" for name in each.reads)
    bearing = columns_behind(table.steps, [*used, *filtered])
    if now.rows == "same" and bearing.isdisjoint(now.makes or now.reads):
        return None
    return (step if step.renames else now).describe_for(table, used)
