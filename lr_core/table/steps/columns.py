"""Steps that add a column."""

import operator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.table.notes import Reason, one_reason
from lr_core.table.phrases.steps import StepReason
from lr_core.table.roles import adds_up, named_as
from lr_core.table.steps.step import Step, check_new_name, stored_as, with_column
from lr_core.table.table import Table
from lr_core.wording import cell, listing

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


@dataclass(frozen=True)
class NewColumn(Step):
    """`left` plus, minus, times or over `right`, which is a column's name or a number."""

    name: str
    left: str
    operation: str
    right: str | float
    kind: Literal["new_column"] = stored_as("new_column")
    naming = ("name", "left", "right")

    @property
    def reads(self) -> tuple[str, ...]:
        return tuple(side for side in (self.left, self.right) if isinstance(side, str))

    @property
    def makes(self) -> tuple[str, ...]:
        return (self.name,)

    def apply(self, table: Table) -> Table:
        check_new_name(table, self.name)
        if self.operation not in OPERATIONS:
            raise DataError(f"The operation must be {listing(OPERATIONS, 'or')}.")
        left, *others = (table.column(name) for name in self.reads)
        right = others[0] if others else self.right
        kinds = [table.kind(name) for name in self.reads]
        if kinds == ["date", "date"] and self.operation == "-":
            cells = (left - right) / pd.Timedelta(days=1)
        elif set(kinds) == {"number"}:
            cells = OPERATIONS[self.operation](left.astype(float), right)
        else:
            raise DataError("A new column is made from numbers, or from one date minus another.")
        endless = np.isinf(cells) | ((self.operation == "/") & left.notna() & (right == 0))
        reasons = one_reason(cells.index[endless], Reason(StepReason.DIVISION_BY_ZERO))
        adds = self._adds_up(table)
        return replace(
            table,
            frame=with_column(table, self.name, cells.mask(endless)),
            unread={**table.unread, self.name: reasons},
            additive={**table.additive, **({} if adds is None else {self.name: adds})},
        )

    def _adds_up(self, table: Table) -> bool | None:
        """Whether the new column can be summed over time, from its operands. None if unknown."""
        if table.kind(self.left) == "date":
            return False
        left, *others = (adds_up(table, name) for name in self.reads)
        if not others:
            return left
        sides = {left, others[0]}
        if self.operation == "/":
            return left if others[0] is False else False
        if self.operation == "*":
            # Anything times a price is money, unless both are prices or rates.
            rates = [named_as(table, name) == "rate" for name in self.reads]
            return False if all(rates) else (any(rates) or True in sides or None)
        return None if sides == {True, False} else next(iter(sides - {None}), None)

    @property
    def formula(self) -> str:
        sign = {"-": "−", "*": "×", "/": "÷"}.get(self.operation, self.operation)
        return f"{self.left} {sign} {cell(self.right)}"

    def describe(self) -> str:
        named = "" if self.name == self.formula else f"{self.name} = "
        return f"New column {named}{self.formula}"
