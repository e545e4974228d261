"""A summary: one row for each period or category."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd

from lr_core.errors import DataError
from lr_core.table.notes import Note, Reason, no_reasons
from lr_core.table.phrases.steps import StepNote, StepReason
from lr_core.table.roles import adds_up, columns_with, role_of
from lr_core.table.steps.filters import keeping
from lr_core.table.steps.step import Step, stored_as
from lr_core.table.table import Summary, Table
from lr_core.table.values import local_times
from lr_core.wording import count, listing

Period = Literal["day", "week", "month", "quarter", "year"]
PERIODS: dict[Period, str] = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}


@dataclass(frozen=True)
class Summarise(Step):
    """One row for each value of `by`, or for each period of it, dated by the period's first day.

    The columns in `averaged` are averaged even where the others are summed.
    """

    by: str
    how: Literal["sum", "mean"] = "sum"
    period: Period | None = None
    averaged: tuple[str, ...] = ()
    kind: Literal["summarise"] = stored_as("summarise")
    rows = "new"
    naming = ("by", "averaged")

    def __post_init__(self) -> None:
        object.__setattr__(self, "averaged", tuple(self.averaged))

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.by,)

    def apply(self, table: Table) -> Table:
        keys = self._keys(table)
        table = keeping(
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
        summed = frozenset(settled if self.how == "sum" else ()).difference(averaged) | {tally}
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
            roles={
                **{name: role_of(table, name) for name in frame.columns[:-1]},
                tally: "quantity",
            },
            summary=Summary(table, frame[[self.by]], self.period, summed),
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

    def describe_for(self, table: Table, used: Container[str]) -> str:
        averaged = tuple(name for name in self.averaged if name in used)
        return replace(self, averaged=averaged).describe()


def not_for_adding(table: Table) -> list[str]:
    """Prices, rates and the like, whose sum means nothing."""
    return [name for name in columns_with(table, "quantity") if adds_up(table, name) is False]
