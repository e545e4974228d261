"""The steps that prepare a table. Each gives a new Table, so undo is dropping a step."""

from lr_core.table.steps.columns import OPERATIONS, NewColumn
from lr_core.table.steps.corrections import Edit
from lr_core.table.steps.filters import KeepCategories, KeepRange, LeaveOut
from lr_core.table.steps.step import Step, applied, columns_behind, order_of, prepare
from lr_core.table.steps.summary import PERIODS, Summarise, not_for_adding

# The steps that a saved file or a link can hold.
AnyStep = Edit | KeepRange | KeepCategories | NewColumn | Summarise

__all__ = [
    "OPERATIONS",
    "PERIODS",
    "AnyStep",
    "Edit",
    "KeepCategories",
    "KeepRange",
    "LeaveOut",
    "NewColumn",
    "Step",
    "Summarise",
    "applied",
    "columns_behind",
    "not_for_adding",
    "order_of",
    "prepare",
]
