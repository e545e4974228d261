"""A corrected cell."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Literal, Self

from lr_core.errors import DataError
from lr_core.table.rows import RowMark, row_at, row_words
from lr_core.table.steps.step import Step, stored_as, with_column
from lr_core.table.table import Table
from lr_core.table.values import Value, as_cell
from lr_core.wording import cell


@dataclass(frozen=True)
class Edit(Step):
    """One corrected cell. None empties it."""

    row: RowMark
    column: str
    value: Value | None
    kind: Literal["edit"] = stored_as("edit")

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.column,)

    @property
    def corrects(self) -> RowMark:
        return self.row

    def moved_to(self, row: RowMark) -> Self:
        return replace(self, row=row)

    def apply(self, table: Table) -> Table:
        cells, row = table.column(self.column).copy(), row_at(table, self.row)
        if row is None:
            raise DataError(f"There is no {row_words(self.row)} to correct.")
        cells.loc[row] = None if self.value is None else as_cell(table, self.column, self.value)
        unread = dict(table.unread)
        if self.column in unread:
            unread[self.column] = unread[self.column].drop(row, errors="ignore")
        return replace(table, frame=with_column(table, self.column, cells), unread=unread)

    def describe(self) -> str:
        value = "blank" if self.value is None else cell(self.value)
        return f"Set {self.column} in {row_words(self.row)} to {value}"

    def describe_for(self, table: Table, used: Container[str]) -> str:
        hidden = f"Corrected {self.column} in {row_words(self.row)}"
        return self.describe() if self.column in used else hidden
