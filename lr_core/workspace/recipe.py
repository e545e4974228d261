"""All that a user has chosen, apart from the data. Saved files and links hold these fields."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from lr_core.analysis.figure_choices import FigureChoices
from lr_core.analysis.scenarios import Scenario, Shift
from lr_core.table.rows import RowMark
from lr_core.table.steps import AnyStep
from lr_core.table.table import Kind
from lr_core.table.values import Figure, Value
from lr_core.workspace.plans import Changes, SavedPlan

Pairs = tuple[tuple[str, str], ...]
Axis = Literal["x", "y"]
BY_COLUMN = ("decimal", "date_order", "types", "codes")


@dataclass(frozen=True)
class ReadingChoices:
    """The assumptions of `read_table` that the user has overruled, and the questions answered."""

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

    @property
    def columns(self) -> set[str]:
        return {name for option in BY_COLUMN for name, _ in getattr(self, option)}

    def keywords(self) -> dict[str, Any]:
        """For `read_table`. Those at their defaults are left out."""
        given = {
            name: value for name, value in vars(self).items() if value != getattr(type(self), name)
        }
        return given | {name: dict(given[name]) for name in (*BY_COLUMN, "rows") if name in given}

    def only_for(self, columns: Container[str]) -> Self:
        kept: dict[str, Any] = {
            option: tuple(pair for pair in getattr(self, option) if pair[0] in columns)
            for option in BY_COLUMN
        }
        return replace(self, **kept)

    def answered(self, option: str, subjects: Iterable[str | int], value: str | None) -> Self:
        """With one option set for some columns or rows. A `value` of None clears it."""
        chosen = dict(getattr(self, option)) | dict.fromkeys(subjects, value)
        pairs: Any = tuple(pair for pair in chosen.items() if pair[1] is not None)
        return replace(self, **{option: pairs})


@dataclass(frozen=True)
class ModelOptions:
    shape: str = "line"
    degree: int = 2
    intercept: bool = True
    weights: str | None = None
    hold_out: bool = False
    test_percent: int = 20
    seed: int = 0
    # The column whose groups get lines. With `one_line` it is only remembered.
    by: str | None = None
    parallel: bool = False
    one_line: bool = False

    @property
    def share_and_seed(self) -> tuple[float, int]:
        return self.test_percent / 100, self.seed


@dataclass(frozen=True)
class ForecastChoices:
    """None leaves a choice to `forecast`."""

    time: str | None = None
    row_order: bool = False
    periods: int | None = None
    until: Figure | None = None
    method: str = "anchored"
    repeats: str | None = None
    empty: str | None = None
    trend_change: float = 0.0
    step: float = 0.0
    step_in_percent: bool = True
    step_from: Figure | None = None
    by: str | None = None
    drivers: tuple[str, ...] = ()
    # A country's code.
    holidays: str | None = None
    # Periods that the user says are not unusual.
    usual: tuple[Figure, ...] = ()
    # The plan being edited, which the forecast follows.
    plan: Changes = ()
    # The y, and the summary's period ("" for none), that these were chosen for. None is any.
    for_y: str | None = None
    for_period: str | None = None


@dataclass(frozen=True, kw_only=True)
class Recipe:
    reading: ReadingChoices = ReadingChoices()
    steps: tuple[AnyStep, ...] = ()
    x: tuple[str, ...] = ()
    y: str | None = None
    # The axes that Bestfit guessed. Only these may be replaced by another guess.
    guessed: tuple[Axis, ...] = ()
    label: str | None = None
    options: ModelOptions = ModelOptions()
    left_out: tuple[RowMark, ...] = ()
    case: tuple[tuple[str, Value], ...] = ()
    baseline: tuple[tuple[str, Value], ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    shift: Shift | None = None
    outlook: ForecastChoices = ForecastChoices()
    plans: tuple[SavedPlan, ...] = ()
    # The driver that turns a plan's y into revenue.
    price: str | None = None
    figures: tuple[FigureChoices, ...] = ()
    # Sentences on what could not be carried over from an earlier file.
    not_carried: tuple[str, ...] = ()
