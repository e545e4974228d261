"""What is typed into a box or a cell, read as the file's own cells were."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

import pandas as pd

from lr_core.errors import DataError
from lr_core.reading.columns.column import brief
from lr_core.reading.columns.dates import read_date
from lr_core.reading.columns.times import SECONDS_IN, read_duration
from lr_core.reading.columns.typed_value import read_number
from lr_core.table.phrases.dates import DateNote
from lr_core.table.table import Kind, Table
from lr_core.table.values import Value
from lr_core.table.vocabulary import clock_unit
from lr_core.wording import moment

MARKS = (".", ",")
DAY_ORDERS = ("dmy", "mdy", "ymd")


@dataclass(frozen=True)
class Spelling:
    """How one column's values are written. `read` gives back what `show` was given."""

    kind: Kind = "number"
    decimal: str | None = None
    date_order: str | None = None
    unit: str = ""
    # What 9:15 or 1h 25m is counted in. "" if the column holds no times.
    time_unit: str = ""
    # Whether the column holds shares of 1, among which 45% is 0.45.
    holds_shares: bool = False
    # A change by so many units, where 5% would mean something other than 5.
    is_change: bool = False

    @staticmethod
    def of(table: Table, column: str | None = None) -> Spelling:
        """The column's own mark or date order, or else the one that the file's columns share."""
        spellings = table.spellings
        own = spellings.get(column or "")
        decimal = own if own in MARKS else _shared(set(spellings.values()), MARKS)
        order = _shared(set(spellings.values()), DAY_ORDERS)
        # "swapped" is a repair to the file, not an order in which dates are typed.
        order = order if own in (None, "swapped", *MARKS) else own
        if column is None or column not in table.frame.columns:
            return Spelling("number", decimal, order)
        kind, unit = table.kind(column), table.units.get(column, "")
        holds_shares = kind == "number" and not unit and _holds_shares(table, column)
        return Spelling(kind, decimal, order, unit, _time_unit(table, column), holds_shares)

    def for_change(self, in_percent: bool = False) -> Spelling:
        """For an amount by which the column's values go up or down."""
        unit = "%" if in_percent else "days" if self.kind == "date" else self.unit
        time_unit = self.time_unit if unit == self.unit else ""
        return Spelling("number", self.decimal, None, unit, time_unit, is_change=True)

    def read(self, text: str) -> Value | None:
        """None for a blank. Raises DataError if the text is no value of this kind."""
        text = text.strip()
        if not text or self.kind == "text":
            return text or None
        return self._date(text) if self.kind == "date" else self._number(text)

    def show(self, value: Any) -> str:
        """A value as text for an input box. A number gets 15 digits, as in a spreadsheet."""
        if pd.isna(value):
            return ""
        if isinstance(value, datetime) and value.microsecond:
            return value.isoformat(" ")
        if isinstance(value, date):
            return moment(value)
        if isinstance(value, str):
            return value
        return f"{value:z.15g}".replace(".", self.decimal or ".")

    def _date(self, text: str) -> date:
        try:
            when = read_date(text, self.date_order)
        except DataError:
            if self.date_order in (None, *DAY_ORDERS):
                raise
            when = read_date(text)  # a full date, in a column of months or weeks
        return when.date() if when.time() == time.min and ":" not in text else when

    def _number(self, text: str) -> float:
        if self.is_change and "%" in text and self.unit != "%":
            raise DataError(f"“{brief(text)}” is a percentage. Type a plain number here.")
        try:
            number = read_number(text, self.decimal, self.unit)
        except DataError:
            if not self.time_unit or (length := read_duration(text, self.time_unit)) is None:
                raise
            return length
        is_share = self.holds_shares and "%" in text
        return float(f"{number / 100:.15g}") if is_share else number


def typeable(period: Any) -> date | float:
    """Converts a forecast's period to the plain date or number that inputs and recipes hold."""
    if not isinstance(period, pd.Timestamp):
        return float(period)
    return period.date() if period == period.normalize() else period.to_pydatetime()


def read_count(text: str, least: int, most: int | None = None) -> int | None:
    """Parses a whole number within limits, with either thousands mark. None for a blank."""
    if not text.strip():
        return None
    readings = []
    for mark in MARKS:
        with suppress(DataError):
            readings.append(read_number(text, mark))
    count = max(readings, key=abs, default=None)
    if count is None or not count.is_integer() or not least <= count <= (most or count):
        span = f"from {least} up" if most is None else f"from {least} to {most:,}"
        raise DataError(f"“{brief(text.strip())}” is not a whole number {span}.")
    return int(count)


def _time_unit(table: Table, column: str) -> str:
    if unit := table.units.get(column):
        return unit if unit in SECONDS_IN else ""
    notes = table.assumed
    has_colons = any(note.kind == DateNote.SIXTIETHS and column in note.columns for note in notes)
    return "hours" if has_colons else clock_unit(column) or clock_unit(table.first_name(column))


def _holds_shares(table: Table, column: str) -> bool:
    if (key := ("holds shares", column)) not in table.learned:
        table.learned[key] = "%" not in column and bool(table.frame[column].abs().max() <= 1)
    return table.learned[key]


def _shared(used: set[str], ways: tuple[str, ...]) -> str | None:
    found = used.intersection(ways)
    return found.pop() if len(found) == 1 else None
