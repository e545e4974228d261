"""The steps that prepare a table. Each gives a new Table, so undo is dropping a step."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.numerics.arrays import Flags
from lr_core.table.notes import Note, Reason, joined_reasons, no_reasons, one_reason
from lr_core.table.phrases.steps import StepNote, StepReason
from lr_core.table.roles import adds_up, columns_with
from lr_core.table.table import Step, Table
from lr_core.table.values import local_times
from lr_core.wording import cell, count, listing

Period = Literal["day", "week", "month", "quarter", "year"]
PERIODS: dict[Period, str] = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def prepare(table: Table, steps: Iterable[Step]) -> Table:
    for step in steps:
        table = replace(step.apply(table), steps=(*table.steps, step))
    return table


@dataclass(frozen=True)
class Edit:
    """One corrected cell. None empties it."""

    row: int
    column: str
    value: float | date | str | None

    def apply(self, table: Table) -> Table:
        cells = table.column(self.column).copy()
        if self.row not in cells.index:
            raise DataError(f"There is no row {self.row} to correct.")
        cells.loc[self.row] = None if self.value is None else _typed(table, self.column, self.value)
        unread = dict(table.unread)
        if self.column in unread:
            unread[self.column] = unread[self.column].drop(self.row, errors="ignore")
        return replace(table, frame=_with_column(table, self.column, cells), unread=unread)

    def describe(self) -> str:
        value = "blank" if self.value is None else cell(self.value)
        return f"Set {self.column} in row {self.row} to {value}"


@dataclass(frozen=True)
class KeepRange:
    """Keeps rows from `low` to `high`, both included. A plain date includes its whole day."""

    column: str
    low: float | date | None = None
    high: float | date | None = None

    def apply(self, table: Table) -> Table:
        cells = local_times(table, self.column)
        if table.kind(self.column) == "text":
            raise DataError(f"“{self.column}” holds text, so filter it by category, not by range.")
        keep = cells.notna()
        if self.low is not None:
            keep &= cells >= _typed(table, self.column, self.low)
        if self.high is not None:
            compared = cells.dt.normalize() if type(self.high) is date else cells
            keep &= compared <= _typed(table, self.column, self.high)
        return _keep(table, keep.to_numpy(dtype=bool), self)

    def describe(self) -> str:
        ends = [("from", self.low), ("up to", self.high)]
        span = " ".join(f"{word} {cell(end)}" for word, end in ends if end is not None)
        return f"Keep {self.column} {span or 'where it has a value'}"


@dataclass(frozen=True)
class KeepCategories:
    column: str
    levels: tuple[str, ...]

    def apply(self, table: Table) -> Table:
        keep = table.column(self.column).astype("str").isin(self.levels)
        return _keep(table, keep.to_numpy(dtype=bool), self)

    def describe(self) -> str:
        return f"Keep rows where {self.column} is {listing(self.levels, 'or')}"


@dataclass(frozen=True)
class NewColumn:
    """`left` plus, minus, times or over `right`, which is a column's name or a number."""

    name: str
    left: str
    operation: str
    right: str | float

    def apply(self, table: Table) -> Table:
        if not self.name.strip() or self.name in table.frame.columns:
            raise DataError(f"The new column needs a name of its own, not “{self.name}”.")
        if self.operation not in OPERATIONS:
            raise DataError(f"The operation must be {listing(OPERATIONS, 'or')}.")
        names = [side for side in (self.left, self.right) if isinstance(side, str)]
        left, *others = (table.column(name) for name in names)
        right = others[0] if others else self.right
        kinds = [table.kind(name) for name in names]
        if kinds == ["date", "date"] and self.operation == "-":
            cells = (left - right) / pd.Timedelta(days=1)
        elif set(kinds) == {"number"}:
            cells = OPERATIONS[self.operation](left.astype(float), right)
        else:
            raise DataError("A new column is made from numbers, or from one date minus another.")
        endless = np.isinf(cells) | ((self.operation == "/") & left.notna() & (right == 0))
        reasons = one_reason(cells.index[endless], Reason(StepReason.DIVISION_BY_ZERO))
        return replace(
            table,
            frame=_with_column(table, self.name, cells.mask(endless)),
            unread={**table.unread, self.name: reasons},
        )

    @property
    def formula(self) -> str:
        sign = {"-": "−", "*": "×", "/": "÷"}.get(self.operation, self.operation)
        return f"{self.left} {sign} {cell(self.right)}"

    def describe(self) -> str:
        named = "" if self.name == self.formula else f"{self.name} = "
        return f"New column {named}{self.formula}"


@dataclass(frozen=True)
class Summarise:
    """One row for each value of `by`, or for each period of it, dated by the period's first day.

    The columns in `averaged` are averaged even where the others are summed.
    """

    by: str
    how: Literal["sum", "mean"] = "sum"
    period: Period | None = None
    averaged: tuple[str, ...] = ()

    def how_for(self, column: str) -> Literal["sum", "mean"]:
        return "mean" if column in self.averaged else self.how

    def apply(self, table: Table) -> Table:
        keys = self._keys(table)
        table = _keep(
            table, keys.notna().to_numpy(), self, Reason(StepReason.BLANK, subject=self.by)
        )
        figures = [name for name in columns_with(table, "quantity") if name != self.by]
        settled = [name for name in figures if name not in table.questions]
        if figures and not settled:
            table.column(figures[0])
        groups = table.frame[settled].groupby(keys.dropna().values, sort=True)
        # A group of blanks has no sum. It is not zero.
        frame = groups.sum(min_count=1) if self.how == "sum" else groups.mean()
        if averaged := [name for name in settled if name in self.averaged]:
            frame[averaged] = groups[averaged].mean()
        tally = "Rows"
        while tally in table.frame.columns:
            tally += " summarised"
        frame[tally] = groups.size().astype(float)
        frame = frame.rename_axis(self.by).reset_index()
        frame.index = pd.RangeIndex(1, len(frame) + 1)
        sizes = {"before": count(len(table.frame), "row"), "after": len(frame)}
        notes = [Note(StepNote.SUMMARISED, facts=sizes)]
        if gaps := tuple(name for name in settled if table.frame[name].hasnans):
            notes.append(Note(StepNote.GAPS_PASSED_OVER, gaps, facts={"how": self.how}))
        if unsettled := tuple(name for name in figures if name not in settled):
            notes.append(Note(StepNote.UNSETTLED_LEFT_OUT, unsettled))
        return replace(
            table,
            frame=frame,
            assumed=(*table.assumed, *notes),
            questions={},
            left_out=no_reasons(),
            unread={},
            clock_shifts={},
            summarised_from=table,
        )

    def _keys(self, table: Table) -> pd.Series:
        keys = local_times(table, self.by)
        if self.how not in ("sum", "mean"):
            raise DataError(f"A summary takes the “sum” or the “mean”, not “{self.how}”.")
        if self.period is None:
            return keys
        if table.kind(self.by) != "date" or self.period not in PERIODS:
            raise DataError(f"Only dates can be summarised by {listing(PERIODS, 'or')}.")
        return keys.dt.to_period(PERIODS[self.period]).dt.start_time.dt.as_unit("us")

    def describe(self) -> str:
        group = f"{self.period} of {self.by}" if self.period else self.by
        but = f", but average {listing(self.averaged)}" if self.averaged else ""
        return f"{'Sum' if self.how == 'sum' else 'Average'} by {group}{but}"


def not_for_adding(table: Table) -> list[str]:
    """Prices, rates and the like, whose sum means nothing."""
    return [name for name in columns_with(table, "quantity") if adds_up(table, name) is False]


def _typed(table: Table, column: str, value: float | date | str) -> float | pd.Timestamp | str:
    kind = table.kind(column)
    if kind == "text":
        return str(value)
    if kind == "date" and isinstance(value, date):
        return pd.Timestamp(value)
    if kind == "number" and isinstance(value, int | float | np.number) and np.isfinite(value):
        return float(value)
    raise DataError(f"“{column}” holds {kind}s, and “{cell(value)}” is not one.")


def _with_column(table: Table, name: str, cells: pd.Series) -> pd.DataFrame:
    frame = table.frame.copy(deep=False)
    frame[name] = cells
    return frame


def _keep(table: Table, keep: Flags, step: Step, reason: Reason | None = None) -> Table:
    if keep.all():
        return table
    if not keep.any():
        raise DataError(f"“{step.describe()}” leaves no rows.")
    gone = one_reason(
        table.frame.index[~keep], reason or Reason(StepReason.FILTERED, step=step.describe())
    )
    return replace(
        table,
        frame=table.frame[keep],
        left_out=joined_reasons([table.left_out, gone]),
    )
