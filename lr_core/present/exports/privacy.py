"""Keeps the columns that an analysis did not use out of the account of how it was reached."""

from lr_core.table.steps import Step, columns_behind
from lr_core.table.table import Table


def step_text(step: Step, table: Table, used: set[str]) -> str | None:
    """None for a step with no bearing on the result. One that changes the rows always has one."""
    filtered = (name for each in table.steps if each.rows == "fewer" for name in each.reads)
    bearing = columns_behind(table.steps, [*used, *filtered])
    if step.rows == "same" and bearing.isdisjoint(step.makes or step.reads):
        return None
    return step.describe_for(table, used)
