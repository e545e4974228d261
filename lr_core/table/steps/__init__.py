"""The steps that prepare a table. Each gives a new Table, so undo is dropping a step."""

from lr_core.table.steps.columns import OPERATIONS, NewColumn
from lr_core.table.steps.corrections import Edit
from lr_core.table.steps.earlier import Change, Lag
from lr_core.table.steps.filters import KeepCategories, KeepRange, LeaveOut
from lr_core.table.steps.join import WAYS_TO_COMBINE, Join, second_files
from lr_core.table.steps.names import Rename
from lr_core.table.steps.step import (
    Names,
    Step,
    applied,
    columns_behind,
    in_last_names,
    in_order,
    prepare,
)
from lr_core.table.steps.summary import PERIODS, Summarise, not_for_adding

# The steps that a saved file or a link can hold.
AnyStep = Edit | KeepRange | KeepCategories | NewColumn | Rename | Summarise | Lag | Change | Join

__all__ = [
    "OPERATIONS",
    "PERIODS",
    "WAYS_TO_COMBINE",
    "AnyStep",
    "Change",
    "Edit",
    "Join",
    "KeepCategories",
    "KeepRange",
    "Lag",
    "LeaveOut",
    "Names",
    "NewColumn",
    "Rename",
    "Step",
    "Summarise",
    "applied",
    "columns_behind",
    "in_last_names",
    "in_order",
    "not_for_adding",
    "prepare",
    "second_files",
]
