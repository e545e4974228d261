"""The Table: typed columns, with everything that was assumed or left out on the way."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from lr_core.errors import DataError
from lr_core.table.notes import Note, no_reasons
from lr_core.wording import listing

if TYPE_CHECKING:
    from lr_core.table.steps import Step

Kind = Literal["number", "date", "text"]
Role = Literal["quantity", "time", "category", "label", "counter"]


@dataclass(frozen=True)
class Reply:
    """One answer to a Question: the option's `value`, and its effect on the user's own cells."""

    value: str
    description: str


@dataclass(frozen=True)
class Question:
    """An ambiguity in reading `column`, or else `rows`.

    `option` is the `read_table` keyword that settles it, given as {column: value} or {row: value}.
    """

    column: str | None
    option: str
    text: str
    answers: tuple[Reply, ...]
    rows: tuple[int, ...] = ()


@dataclass(frozen=True)
class Layout:
    """What the reader settled on for the whole file. None where it does not apply."""

    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    header_row: int | None = None
    separator: str | None = None
    encoding: str | None = None
    turned: bool = False
    # If the file or sheet holds several tables: each one's header row and title.
    tables: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, eq=False)
class Summary:
    """How a summarised table was made. Its rows are renumbered from 1."""

    source: Table
    # By row, the values that the source's rows were grouped by.
    keys: pd.DataFrame
    period: str | None
    # The columns that hold sums. The others hold means.
    summed: frozenset[str]


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` is indexed by the row number in the file. Nothing in a Table is changed in place."""

    frame: pd.DataFrame
    name: str = "table"
    assumed: tuple[Note, ...] = ()
    # Columns that cannot be used until their question is answered.
    questions: Mapping[str, Question] = field(default_factory=dict)
    # Optional questions about rows and columns that are usable as they were read.
    doubts: tuple[Question, ...] = ()
    # Why each data row that is not in `frame` is gone (a total, a filter), by row number.
    left_out: pd.Series = field(default_factory=no_reasons)
    # For each column, why a cell that was not blank has no value, by row number.
    unread: Mapping[str, pd.Series] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    # For dates whose time zone changes: by row, what to add to get the time on the local clock.
    clock_shifts: Mapping[str, pd.Series] = field(default_factory=dict)
    # By column, the decimal mark or date order that its cells were read with, where that mattered.
    spellings: Mapping[str, str] = field(default_factory=dict)
    layout: Layout = Layout()
    steps: tuple[Step, ...] = ()
    summary: Summary | None = None
    # The table before any step.
    origin: Table | None = None
    # The roles that steps or a saved file have settled. `role_of` gives any column's.
    roles: Mapping[str, Role] = field(default_factory=dict)
    # Whether a column adds up over time, where the step that made it settles that.
    additive: Mapping[str, bool] = field(default_factory=dict)
    # The original name of each renamed column, by its current name.
    first_names: Mapping[str, str] = field(default_factory=dict)
    # A cache of facts that cost a pass over a column, such as its role.
    learned: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def as_read(self) -> Table:
        return self.origin or self

    @property
    def summarised_from(self) -> Table | None:
        return self.summary.source if self.summary else None

    @property
    def stages(self) -> list[Table]:
        """The file's own rows first, then each summary that was made of them."""
        return [*self.summary.source.stages, self] if self.summary else [self]

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed, in sentences."""
        return tuple(map(str, self.assumed))

    def first_name(self, name: str) -> str:
        """A column's name before any rename, which the reader's questions and row marks use."""
        return self.first_names.get(name, name)

    def name_now(self, first: str) -> str:
        return next((now for now, its in self.first_names.items() if its == first), first)

    def doubts_about(self, columns: Container[str]) -> list[Question]:
        """The doubts about any of `columns`, and those about rows that are still in the table."""
        return [
            doubt
            for doubt in self.doubts
            if (
                self.name_now(doubt.column) in columns
                if doubt.column
                else self._holds_any(doubt.rows)
            )
        ]

    def _holds_any(self, rows: tuple[int, ...]) -> bool:
        return any(row in self.stages[0].frame.index for row in rows)

    @property
    def row_count(self) -> int:
        """The data rows of the file: those in `frame` and those left out."""
        return len(self.frame) + len(self.left_out)

    def column(self, name: str) -> pd.Series:
        """A column's cells. Raises DataError if it is absent or has an open question."""
        self.check(name)
        return self.frame[name]

    def check(self, name: str) -> None:
        if name not in self._kinds:
            known = listing(f"“{column}”" for column in self.frame.columns)
            raise DataError(f"There is no column called “{name}”. The columns are {known}.")
        if question := self.questions.get(name):
            ways = [
                f'{question.option}="{way.value}" ({way.description})' for way in question.answers
            ]
            raise DataError(f"{question.text} Pass {listing(ways, 'or')} to read_table.")

    def kind(self, name: str) -> Kind:
        return self._kinds[name]

    def columns_of(self, *kinds: Kind) -> list[str]:
        return [name for name, kind in self._kinds.items() if kind in kinds]

    @cached_property
    def _kinds(self) -> dict[str, Kind]:
        types = self.frame.dtypes.tolist()
        kinds = {dtype: kind_of(dtype) for dtype in set(types)}
        return dict(zip(self.frame.columns.tolist(), map(kinds.__getitem__, types), strict=True))


def kind_of(column: pd.Series | np.dtype) -> Kind:
    if is_datetime64_any_dtype(column):
        return "date"
    return "number" if is_numeric_dtype(column) and not is_bool_dtype(column) else "text"


def as_table(data: Table | pd.DataFrame) -> Table:
    """Wraps a DataFrame as a Table, with its index as the row numbers. A Table passes through."""
    if isinstance(data, Table):
        return data
    if not isinstance(data, pd.DataFrame):
        raise DataError(
            f"Expected a table or a DataFrame, not {type(data).__name__}. "
            "Open a file with read_table first."
        )
    if not data.columns.is_unique:
        repeated = data.columns[data.columns.duplicated()][0]
        raise DataError(f"Two columns are called “{repeated}”. Give each its own name.")
    # A shallow copy is enough: pandas copies on write, so later edits to `data` stay out.
    frame = data.copy(deep=False)
    for name, dtype in data.dtypes.items():
        if dtype.kind in "OMm" and (plain := _in_a_plain_type(data[name])) is not None:
            frame[name] = plain
    return Table(frame)


def _in_a_plain_type(column: pd.Series) -> pd.Series | None:
    """Converts other pandas types to plain numbers or dates (durations to days), or gives None."""
    if isinstance(column.dtype, pd.PeriodDtype):
        return column.dt.to_timestamp()
    if column.dtype.kind == "m":
        return column / pd.Timedelta(days=1)
    if isinstance(column.dtype, pd.ArrowDtype) and column.dtype.kind == "M":
        return pd.to_datetime(column.astype(object))
    held = infer_dtype(column) if column.dtype == object else None
    if held in ("integer", "floating", "mixed-integer-float", "decimal"):
        return pd.to_numeric(column).astype(float)
    if held in ("date", "datetime"):
        return pd.to_datetime(
            column, utc=getattr(column.dropna().iloc[0], "tzinfo", None) is not None
        )
    return None
