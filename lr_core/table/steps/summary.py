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
MOST_ROWS = 10_000_000


@dataclass(frozen=True)
class Summarise(Step):
    """One row for each value of `by`, or for each period of it, dated by the period's first day.

    With `per`, one for each of that column's values too. The columns in `averaged` are averaged
    even where the others are summed. A count keeps no figures, and has a 0 for an empty period.
    """

    by: str
    how: Literal["sum", "mean", "count"] = "sum"
    period: Period | None = None
    averaged: tuple[str, ...] = ()
    per: str | None = None
    kind: Literal["summarise"] = stored_as("summarise")
    rows = "new"
    naming = ("by", "averaged", "per")

    def __post_init__(self) -> None:
        object.__setattr__(self, "averaged", tuple(self.averaged))

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.by,) if self.per is None else (self.by, self.per)

    def apply(self, table: Table) -> Table:
        self._check(table)
        for name in self.reads:
            filled = table.column(name).notna().to_numpy()
            table = keeping(table, filled, self, Reason(StepReason.BLANK, subject=name))
        quantities = [] if self.how == "count" else columns_with(table, "quantity")
        figures = [name for name in quantities if name not in self.reads]
        settled = [name for name in figures if name not in table.questions]
        if figures and not settled:
            table.column(figures[0])
        tally = "Rows"
        while tally in table.frame.columns:
            tally += " summarised"
        frame = self._figures(table, settled, tally)
        summed = frozenset(settled if self.how == "sum" else ()).difference(self.averaged) | {tally}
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
            additive={
                name: name == tally or (name in summed and adds_up(table, name) is not False)
                for name in (*settled, tally)
            },
            summary=Summary(table, frame[list(self.reads)], self.period, summed),
        )

    def _check(self, table: Table) -> None:
        table.check(self.by)
        if self.how not in ("sum", "mean", "count"):
            raise DataError(f"A summary takes the “sum”, “mean” or “count”, not “{self.how}”.")
        if self.period is not None and (
            table.kind(self.by) != "date" or self.period not in PERIODS
        ):
            raise DataError(f"Only dates can be summarised by {listing(PERIODS, 'or')}.")
        if self.per == self.by:
            raise DataError(f"The summary goes by “{self.by}” already. Choose another category.")

    def _figures(self, table: Table, columns: list[str], tally: str) -> pd.DataFrame:
        keys = [local_times(table, name) for name in self.reads]
        if self.period is not None:
            keys[0] = keys[0].dt.to_period(PERIODS[self.period])
        groups = table.frame[columns].groupby([pd.Index(each) for each in keys], sort=True)
        # A group of blanks has no sum. It is not zero.
        frame = groups.sum(min_count=1) if self.how == "sum" else groups.mean()
        if averaged := [name for name in columns if name in self.averaged]:
            frame[averaged] = groups[averaged].mean()
        frame[tally] = groups.size().astype(float)
        if self.how == "count" and self.period is not None:
            frame = frame.reindex(self._every_period(frame.index), fill_value=0.0)
        frame = frame.rename_axis(list(self.reads)).reset_index()
        if self.period is not None:
            frame[self.by] = frame[self.by].dt.start_time.dt.as_unit("us")
        return frame.set_axis(pd.RangeIndex(1, len(frame) + 1))

    def _every_period(self, seen: pd.Index) -> pd.Index:
        periods = pd.period_range(*seen.get_level_values(0)[[0, -1]])
        if self.per is None:
            return periods
        levels = seen.levels[1]
        if len(periods) * len(levels) > MOST_ROWS:
            raise DataError(
                f"A count for each {self.period} and “{self.per}” would have more than "
                f"{MOST_ROWS:,} rows. Choose a longer period."
            )
        return pd.MultiIndex.from_product([periods, levels])

    def describe(self) -> str:
        group = f"{self.period} of {self.by}" if self.period else self.by
        group += "" if self.per is None else f" and by {self.per}"
        but = f", but average {listing(self.averaged)}" if self.averaged else ""
        verb = {"sum": "Sum", "count": "Count rows"}.get(self.how, "Average")
        return f"{verb} by {group}{but}"

    def describe_for(self, table: Table, used: Container[str]) -> str:
        averaged = tuple(name for name in self.averaged if name in used)
        return replace(self, averaged=averaged).describe()


def not_for_adding(table: Table) -> list[str]:
    """The quantities that should not be summed, such as prices, rates and running levels."""
    return [name for name in columns_with(table, "quantity") if adds_up(table, name) is False]
