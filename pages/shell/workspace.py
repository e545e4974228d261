"""All that a visitor has chosen, as one frozen value. Every result derives from it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count
from typing import Any

from lr_core.analysis.cases import Value
from lr_core.analysis.forecasting import time_columns
from lr_core.analysis.scenarios import Scenario, Shift
from lr_core.errors import DataError
from lr_core.model.choices import WEIGHTINGS, Choices
from lr_core.table.roles import guess_x_and_y, role_of
from lr_core.table.steps import Edit, KeepCategories, KeepRange, NewColumn, Summarise
from lr_core.table.table import Kind, Table

AnyStep = Edit | KeepRange | KeepCategories | NewColumn | Summarise
Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True, eq=False)
class Source:
    """A file's bytes. Two sources are the same only if they are one object."""

    name: str
    content: bytes = field(repr=False)
    example: str | None = None
    serial: int = field(default_factory=count().__next__)


@dataclass(frozen=True)
class Reading:
    """The assumptions of `read_table` that the visitor has overruled."""

    sheet: str | None = None
    header_row: int | None = None
    separator: str | None = None
    encoding: str | None = None
    turn: bool | None = None
    keep_totals: bool = False
    missing: tuple[str, ...] | None = None
    decimal: Pairs = ()
    date_order: Pairs = ()
    types: tuple[tuple[str, Kind], ...] = ()
    codes: Pairs = ()
    rows: tuple[tuple[int, str], ...] = ()

    def keywords(self) -> dict[str, Any]:
        by_column = ("decimal", "date_order", "types", "codes", "rows")
        return vars(self) | {name: dict(getattr(self, name)) or None for name in by_column}

    def without_columns(self) -> "Reading":
        """For a change after which the columns may have other names."""
        return replace(self, decimal=(), date_order=(), types=(), codes=())

    def answered(
        self, option: str, subjects: list[str] | list[int], value: str | None
    ) -> "Reading":
        """With one option set for some columns or rows, or for None, left to the reader again."""
        chosen = dict(getattr(self, option)) | dict.fromkeys(subjects, value)
        pairs: Any = tuple(pair for pair in chosen.items() if pair[1] is not None)
        return replace(self, **{option: pairs})


@dataclass(frozen=True)
class Options:
    shape: str = "line"
    degree: int = 2
    intercept: bool = True
    weights: str | None = None
    hold_out: bool = False
    test_percent: int = 20
    seed: int = 0

    @property
    def share_and_seed(self) -> tuple[float, int]:
        return self.test_percent / 100, self.seed


@dataclass(frozen=True)
class Outlook:
    """The Forecast page's choices. None leaves one to `forecast`."""

    time: str | None = None
    row_order: bool = False
    periods: int | None = None
    until: date | float | None = None
    method: str = "anchored"
    repeats: str | None = None
    empty: str | None = None
    trend_change: float = 0.0
    step: float = 0.0
    step_in_percent: bool = True
    step_from: date | float | None = None

    def keywords(self) -> dict[str, Any]:
        given = dict(vars(self))
        if given.pop("step_in_percent"):
            given["step_percent"] = given.pop("step")
        return given


@dataclass(frozen=True)
class Workspace:
    source: Source
    reading: Reading = Reading()
    steps: tuple[AnyStep, ...] = ()
    x: tuple[str, ...] = ()
    y: str | None = None
    guessed: bool = False
    label: str | None = None
    options: Options = Options()
    leave_out: tuple[int, ...] = ()
    case: tuple[tuple[str, Value], ...] = ()
    baseline: tuple[tuple[str, Value], ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    shift: Shift | None = None
    outlook: Outlook = Outlook()

    @property
    def choices(self) -> Choices:
        options = self.options
        model = (options.shape, options.degree, options.intercept, options.weights)
        return Choices(self.y or "", self.x, *model, self.leave_out)

    @property
    def holds_work(self) -> bool:
        return bool(self.steps or self.leave_out or self.scenarios) or self.reading != Reading()

    def with_axes(self, x: tuple[str, ...], y: str | None) -> "Workspace":
        """What was assumed about the old y's future does not carry over to a new one."""
        kept = self.outlook if y == self.y else replace(self.outlook, trend_change=0.0, step=0.0)
        predictors = tuple(name for name in dict.fromkeys(x) if name != y)
        return replace(self, x=predictors, y=y, guessed=False, outlook=kept)

    def with_steps(self, steps: tuple[AnyStep, ...]) -> "Workspace":
        """A summary numbers its rows afresh, so rows left out by number cannot cross one."""
        if _up_to_summary(steps) == _up_to_summary(self.steps):
            return replace(self, steps=steps)
        # Of the outlook, only what means the same for periods of any length is kept.
        step = self.outlook.step if self.outlook.step_in_percent else 0.0
        outlook = Outlook(method=self.outlook.method, step=step)
        return replace(self, steps=steps, leave_out=(), outlook=outlook)

    def time_in(self, table: Table) -> str | None:
        """The column to forecast along: the chosen one, else x if it is a time, else the first."""
        if self.outlook.time not in (None, self.y):
            return self.outlook.time
        clocks = [name for name in time_columns(table) if name != self.y]
        return min(clocks, key=lambda name: name not in self.x, default=None)

    def suited_to(self, table: Table) -> "Workspace":
        """With choices that the table can no longer meet dropped, or guessed afresh."""
        columns = table.frame.columns
        numeric = table.columns_of("number")
        y = self.y if self.y in numeric else None
        x = tuple(name for name in self.x if name in columns and can_be_x(table, name))
        guessed = self.guessed
        if y is None or not x:
            x, y, guessed = (), next(iter(numeric), None), True
            with suppress(DataError):  # the Fit page says why; the other pages may still work
                first, y = guess_x_and_y(table)
                x = (first,)
        options, outlook = self.options, self.outlook
        if options.weights not in (None, *WEIGHTINGS, *numeric):
            options = replace(options, weights=None)
        if outlook.time is not None and outlook.time not in columns:
            outlook = Outlook(method=outlook.method)
        label = self.label if self.label in columns else None
        return replace(
            self, x=x, y=y, guessed=guessed, label=label, options=options, outlook=outlook
        )


def can_be_x(table: Table, name: str) -> bool:
    return table.kind(name) != "text" or role_of(table, name) == "category"


def _up_to_summary(steps: tuple[AnyStep, ...]) -> tuple[AnyStep, ...]:
    ends = [place + 1 for place, step in enumerate(steps) if isinstance(step, Summarise)]
    return steps[: max(ends, default=0)]
