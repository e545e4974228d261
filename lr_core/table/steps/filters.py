"""Steps that keep some of the rows."""

from collections.abc import Container
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from lr_core.errors import DataError
from lr_core.numerics.arrays import Flags
from lr_core.table.notes import Reason, joined_reasons, one_reason
from lr_core.table.phrases.steps import StepReason
from lr_core.table.roles import role_of
from lr_core.table.steps.step import Step, stored_as
from lr_core.table.table import Table
from lr_core.table.values import Figure, as_cell, local_times
from lr_core.wording import cell, count, listing


@dataclass(frozen=True)
class KeepRange(Step):
    """Keeps rows from `low` to `high`, both included. A plain date includes its whole day."""

    column: str
    low: Figure | None = None
    high: Figure | None = None
    kind: Literal["keep_range"] = stored_as("keep_range")
    rows = "fewer"

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.column,)

    def apply(self, table: Table) -> Table:
        cells = local_times(table, self.column)
        if table.kind(self.column) == "text":
            raise DataError(f"“{self.column}” holds text, so filter it by category, not by range.")
        keep = cells.notna()
        if self.low is not None:
            keep &= cells >= as_cell(table, self.column, self.low)
        if self.high is not None:
            high = as_cell(table, self.column, self.high)
            keep &= (cells.dt.normalize() if type(self.high) is date else cells) <= high
        return keeping(table, keep.to_numpy(dtype=bool), self)

    def describe(self) -> str:
        ends = [("from", self.low), ("up to", self.high)]
        span = " ".join(f"{word} {cell(end)}" for word, end in ends if end is not None)
        return f"Keep {self.column} {span or 'where it has a value'}"


@dataclass(frozen=True)
class KeepCategories(Step):
    column: str
    levels: tuple[str, ...]
    kind: Literal["keep_categories"] = stored_as("keep_categories")
    rows = "fewer"

    def __post_init__(self) -> None:
        object.__setattr__(self, "levels", tuple(self.levels))

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.column,)

    def apply(self, table: Table) -> Table:
        keep = table.column(self.column).astype("str").isin(self.levels)
        return keeping(table, keep.to_numpy(dtype=bool), self)

    def describe(self) -> str:
        return f"Keep rows where {self.column} is {listing(self.levels, 'or')}"

    def describe_for(self, table: Table, used: Container[str]) -> str:
        """Gives the number of values, rather than the values, if they could be people's names."""
        holder = next(each for each in table.stages if self.column in each.frame.columns)
        are_few = len(holder.frame) < 2 * len(self.levels)
        if self.column in used or not (are_few or role_of(holder, self.column) == "label"):
            return self.describe()
        return f"Keep rows with {count(len(self.levels), 'chosen value')} of {self.column}"


@dataclass(frozen=True)
class LeaveOut(Step):
    """Drops rows by their numbers, so that a summary does not count them."""

    numbers: tuple[int, ...]
    rows = "fewer"
    naming = ()

    @property
    def reads(self) -> tuple[str, ...]:
        return ()

    def apply(self, table: Table) -> Table:
        keep = ~table.frame.index.isin(self.numbers)
        return keeping(table, keep, self, Reason(StepReason.BY_HAND))

    def describe(self) -> str:
        return f"Leave out row{'s' * (len(self.numbers) > 1)} {listing(self.numbers)}"


def keeping(table: Table, keep: Flags, step: Step, reason: Reason | None = None) -> Table:
    if keep.all():
        return table
    if not keep.any():
        raise DataError(f"“{step.describe()}” leaves no rows.")
    reason = reason or Reason(StepReason.FILTERED, step=step.describe())
    gone = one_reason(table.frame.index[~keep], reason)
    return replace(table, frame=table.frame[keep], left_out=joined_reasons([table.left_out, gone]))
