"""Keeps the columns that an analysis did not use out of the account of how it was reached."""

from collections.abc import Iterable
from dataclasses import replace

from lr_core.table.roles import role_of
from lr_core.table.steps import Edit, KeepCategories, KeepRange, NewColumn, Summarise
from lr_core.table.table import Step, Table
from lr_core.wording import count


def columns_behind(table: Table, names: Iterable[str | None]) -> set[str]:
    """`names`, and the columns that they were worked out from or summarised by."""
    used = {name for name in names if name is not None}
    for step in reversed(table.steps):
        if isinstance(step, NewColumn) and step.name in used:
            used |= {side for side in (step.left, step.right) if isinstance(side, str)}
        elif isinstance(step, Summarise):
            used.add(step.by)
    return used


def step_text(step: Step, table: Table, used: set[str]) -> str | None:
    """None for a step with no bearing on the result. A filter always has one."""
    filtered = {each.column for each in table.steps if isinstance(each, KeepRange | KeepCategories)}
    if isinstance(step, NewColumn) and step.name not in used | filtered:
        return None
    if isinstance(step, Edit) and step.column not in used:
        bears = step.column in columns_behind(table, filtered)
        return f"Corrected {step.column} in row {step.row}" if bears else None
    if isinstance(step, KeepCategories) and step.column not in used and _names_rows(table, step):
        return f"Keep rows with {count(len(step.levels), 'chosen value')} of {step.column}"
    if isinstance(step, Summarise):
        step = replace(step, averaged=tuple(name for name in step.averaged if name in used))
    return step.describe()


def tables_behind(table: Table) -> list[Table]:
    """The file's own rows first, then each summary that was made of them."""
    earlier = table.summarised_from
    return [table] if earlier is None else [*tables_behind(earlier), table]


def _names_rows(table: Table, step: KeepCategories) -> bool:
    """Whether the values kept are labels of single rows, not groups of them."""
    holder = next(each for each in tables_behind(table) if step.column in each.frame.columns)
    return len(holder.frame) < 2 * len(step.levels) or role_of(holder, step.column) == "label"
