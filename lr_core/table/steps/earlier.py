"""Steps that look back in time: a column's earlier value, and its change since then."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Literal

import pandas as pd

from lr_core.errors import DataError
from lr_core.table.notes import Note, Reason, joined_reasons, one_reason
from lr_core.table.phrases.steps import StepNote, StepReason
from lr_core.table.roles import role_of
from lr_core.table.steps.step import Step, check_new_name, stored_as, with_column
from lr_core.table.table import Table
from lr_core.table.time.looking_back import earlier_rows
from lr_core.wording import count


@dataclass(frozen=True)
class _LookingBack(Step):
    """The base of Lag and Change.

    `periods` are those of `time`, or rows if there is none. Each value of `by` is a series.
    """

    name: str
    column: str
    periods: int = 1
    time: str | None = None
    by: str | None = None
    naming = ("name", "column", "time", "by")
    looks_up = True

    @property
    def reads(self) -> tuple[str, ...]:
        return tuple(name for name in (self.column, self.time, self.by) if name is not None)

    @property
    def makes(self) -> tuple[str, ...]:
        return (self.name,)

    def _with_earlier_values(self, table: Table) -> Table:
        check_new_name(table, self.name)
        if not isinstance(self.periods, Integral) or self.periods < 1:
            raise DataError("The number of periods to look back must be a whole number from 1 up.")
        cells = table.column(self.column)
        if table.kind(self.column) == "number":
            cells = cells.astype(float)
        earlier = earlier_rows(table, int(self.periods), self.time, self.by)
        lacking = earlier.places < 0
        if lacking.all():
            raise DataError(f"No row has another {self._reach} before it.")
        notes = []
        if self.time is not None:
            clock = earlier.clock
            kind = StepNote.LOOKS_BACK if clock else StepNote.LOOKS_BACK_BY_ROWS
            span = clock.span(self.periods) if clock else count(self.periods, "row")
            notes.append(Note(kind, (self.name,), facts={"span": span}))
        values = pd.Series(cells.array.take(earlier.places, allow_fill=True), cells.index)
        reasons = one_reason(cells.index[lacking], Reason(StepReason.NOTHING_EARLIER))
        unit = table.units.get(self.column)
        return replace(
            table,
            frame=with_column(table, self.name, values),
            assumed=(*table.assumed, *notes),
            unread={**table.unread, self.name: reasons},
            units={**table.units, **({self.name: unit} if unit else {})},
        )

    @property
    def _reach(self) -> str:
        return count(self.periods, "row" if self.time is None else "period")

    @property
    def _series(self) -> str:
        time = "" if self.time is None else f" by {self.time}"
        return time if self.by is None else f"{time}, within each {self.by}"


@dataclass(frozen=True)
class Lag(_LookingBack):
    """The value that `column` had `periods` earlier."""

    kind: Literal["lag"] = stored_as("lag")

    def apply(self, table: Table) -> Table:
        done = self._with_earlier_values(table)
        return replace(done, roles={**done.roles, self.name: role_of(table, self.column)})

    def describe(self) -> str:
        return f"New column {self.name} = {self.column} {self._reach} earlier{self._series}"


@dataclass(frozen=True)
class Change(_LookingBack):
    """How far `column` rose in `periods`. With `percent`, 5 is 5% of the earlier value's size."""

    percent: bool = False
    kind: Literal["change"] = stored_as("change")

    def apply(self, table: Table) -> Table:
        now = table.column(self.column)
        if table.kind(self.column) != "number":
            raise DataError(f"A change is worked out from numbers, and “{self.column}” has none.")
        done = self._with_earlier_values(table)
        before, reasons = done.frame[self.name], done.unread[self.name]
        rise = now.astype(float) - before
        if self.percent:
            from_zero = before == 0
            rise = 100 * rise / before.abs().mask(from_zero)
            endless = one_reason(rise.index[from_zero], Reason(StepReason.DIVISION_BY_ZERO))
            reasons = joined_reasons([reasons, endless])
        return replace(
            done,
            frame=with_column(table, self.name, rise),
            unread={**done.unread, self.name: reasons},
            units={**done.units, self.name: "%"} if self.percent else done.units,
            roles={**done.roles, self.name: "quantity"},
        )

    def describe(self) -> str:
        what = "percent change" if self.percent else "change"
        return f"New column {self.name} = {what} in {self.column} over {self._reach}{self._series}"
