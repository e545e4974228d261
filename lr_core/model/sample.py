"""Which rows a fit uses, as arrays, and why it leaves out the others."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.model.choices import WEIGHTINGS, Choices
from lr_core.numerics.arrays import Flags, Floats, Positions, all_finite, glimpse
from lr_core.table.notes import Reason, joined_reasons, one_reason, reasons_by_row
from lr_core.table.phrases.steps import StepReason
from lr_core.table.roles import MOST_LEVELS
from lr_core.table.table import Table
from lr_core.table.values import categories_of, numbers_of

BY_HAND = StepReason.BY_HAND
HELD_OUT = "Held out for testing"


@dataclass(frozen=True, eq=False)
class Exclusion:
    """Rows that fail one rule. `blank_in` names a column whose `unread` may give a finer reason."""

    rows: Flags
    reason: str
    blank_in: str | None = None


@dataclass(frozen=True, eq=False)
class Sample:
    table: Table
    exclusions: tuple[Exclusion, ...]
    # Positions in the table's frame. None when every row is used, which spares a copy.
    kept: Positions | None
    inputs: dict[str, Floats]
    levels: dict[str, tuple[str, ...]]
    y: Floats
    weights: Floats | None
    # The groups that get no line of their own, with their numbers of rows.
    small_groups: Mapping[str, int] = field(default_factory=dict)

    @cached_property
    def positions(self) -> Positions:
        return np.arange(len(self.y)) if self.kept is None else self.kept

    @cached_property
    def index(self) -> pd.Index:
        """The used rows' numbers in the file."""
        index = self.table.frame.index
        return index if self.kept is None else index[self.kept]

    @cached_property
    def left_out(self) -> pd.Series:
        """The first reason that applies to each row that is not used."""
        table, parts = self.table, [self.table.left_out]
        explained = np.zeros(len(table.frame), dtype=bool)
        for exclusion in self.exclusions:
            rows = table.frame.index[exclusion.rows & ~explained]
            explained |= exclusion.rows
            unread = table.unread.get(exclusion.blank_in or "")
            if unread is not None and len(unread):
                known = unread[unread.index.isin(rows)]
                named = (reason.of(exclusion.blank_in) for reason in known.cat.categories)
                parts.append(reasons_by_row(known.index, known.cat.codes.to_numpy(), named))
                rows = rows.difference(known.index)
            parts.append(one_reason(rows, Reason(exclusion.reason)))
        return joined_reasons(parts).rename("reason")

    def excluded_for(self, reason: str) -> Positions:
        """The rows that would be used but for `reason`."""
        rows = np.zeros(len(self.table.frame), dtype=bool)
        for exclusion in sorted(self.exclusions, key=lambda other: other.reason != reason):
            rows = exclusion.rows if exclusion.reason == reason else rows & ~exclusion.rows
        return np.flatnonzero(rows)


def every_row(table: Table, choices: Choices) -> Sample | None:
    """The fast path: all rows, unchecked. None if a choice or a sampled blank may exclude any."""
    _check_kinds(table, choices)
    if (
        choices.by
        or choices.weights
        or choices.leave_out
        or choices.form.log_x
        or choices.form.log_y
    ):
        return None
    if any(table.kind(name) != "number" for name in choices.x):
        return None
    inputs = {name: numbers_of(table, name) for name in choices.x}
    y = numbers_of(table, choices.y)
    if not all(np.isfinite(glimpse(values)).all() for values in (y, *inputs.values())):
        return None
    return Sample(table, (), None, inputs, {}, y, None)


def select(table: Table, choices: Choices, held_out: Flags | None) -> Sample:
    exclusions: list[Exclusion] = []

    def exclude(rows: Flags, reason: str, blank_in: str | None = None) -> None:
        if rows.any():
            exclusions.append(Exclusion(rows, reason, blank_in))

    def numbers(name: str, *, log: bool = False) -> Floats:
        values = numbers_of(table, name)
        if not all_finite(values):
            exclude(np.isnan(values), f"{name} is blank", name)
            exclude(np.isinf(values), f"{name} is infinite")
        if log:
            exclude(values <= 0, f"{name} is zero or negative, so it has no logarithm")
        return values

    _check_kinds(table, choices)
    inputs, levels = {}, {}
    for name in choices.inputs:
        if table.kind(name) == "text" or name == choices.by:
            inputs[name], levels[name] = categories_of(table, name)
            exclude(inputs[name] < 0, f"{name} is blank", name)
        else:
            inputs[name] = numbers(name, log=choices.form.log_x)
    y = numbers(choices.y, log=choices.form.log_y)

    weights = None
    if choices.weights_column is not None:
        weights = numbers(choices.weights_column)
        exclude(weights <= 0, f"Its weight, {choices.weights}, is zero or negative")
    elif choices.weights in WEIGHTINGS:
        name = weighted_by(table, choices)
        with np.errstate(divide="ignore", over="ignore"):
            weights = 1 / inputs[name] ** WEIGHTINGS[choices.weights]
        unusable = np.isinf(weights) | (weights <= 0)
        exclude(unusable, f"{name} is zero or negative, so it has no {choices.weights} weight")

    if choices.leave_out:
        exclude(table.frame.index.isin(choices.leave_out), BY_HAND)
    if held_out is not None:
        exclude(held_out, HELD_OUT)

    small: dict[str, int] = {}
    if choices.by is not None and choices.has_separate_lines:
        is_used = ~np.logical_or.reduce([np.zeros(len(y), bool), *(its.rows for its in exclusions)])
        codes, known = inputs[choices.by], levels[choices.by]
        curves = [values[is_used] for name, values in inputs.items() if name not in levels]
        small = _too_small(codes[is_used], known, curves, choices)
        for level in small:
            reason = f"{choices.by} is {level}, which has too few rows for a line of its own"
            exclude(codes == known.index(level), reason)

    kept = None
    if exclusions:
        kept = np.flatnonzero(~np.logical_or.reduce([each.rows for each in exclusions]))
        inputs = {name: values[kept] for name, values in inputs.items()}
        y, weights = y[kept], None if weights is None else weights[kept]
        for name, known in levels.items():
            present = np.bincount(inputs[name], minlength=len(known)) > 0
            inputs[name] = (np.cumsum(present, dtype=np.int32) - 1)[inputs[name]]
            levels[name] = tuple(level for level, seen in zip(known, present, strict=True) if seen)
    return Sample(table, tuple(exclusions), kept, inputs, levels, y, weights, small)


def _too_small(
    codes: np.ndarray, levels: tuple[str, ...], curves: list[Floats], choices: Choices
) -> dict[str, int]:
    """The groups with too few rows or distinct x values for a line, with their row counts."""
    rows = np.bincount(codes, minlength=len(levels))
    is_small = rows < choices.intercept + choices.powers * len(curves)
    for values in curves:
        if not choices.intercept:  # at the origin, a row says nothing about a slope
            values = np.where(values == float(choices.form.log_x), np.inf, values)
        for _ in range(choices.powers + choices.intercept):
            lowest = np.full(len(levels), np.inf)
            np.minimum.at(lowest, codes, values)
            values = np.where(values > lowest[codes], values, np.inf)
        is_small |= np.isinf(lowest)
    return {levels[at]: int(rows[at]) for at in np.flatnonzero(is_small & (rows > 0))}


def weighted_by(table: Table, choices: Choices) -> str:
    """The x of a 1/x weighting: the first predictor that holds numbers."""
    for name in choices.x:
        if table.kind(name) == "number":
            return name
    raise DataError(f"{choices.weights} weights need an x that holds numbers.")


def _check_kinds(table: Table, choices: Choices) -> None:
    if choices.by is not None:
        _check_groups(table, choices, choices.by)
    for name in choices.x:
        table.check(name)
        if choices.form.log_x and table.kind(name) == "date":
            raise DataError(
                f"A {choices.title} takes the logarithm of x, and the dates in “{name}” have none. "
                "Choose another shape."
            )
    for job, column in (("y", choices.y), ("A weight", choices.weights_column)):
        if column is None:
            continue
        table.check(column)
        if (kind := table.kind(column)) != "number":
            raise DataError(
                f"{job} must be a column of numbers, and “{column}” holds "
                f"{'dates' if kind == 'date' else 'text'}. Choose a numeric column."
            )


def _check_groups(table: Table, choices: Choices, by: str) -> None:
    if len(levels := categories_of(table, by)[1]) > MOST_LEVELS:
        raise DataError(
            f"“{by}” has {len(levels):,} different values, and there can be a line for at most "
            f"{MOST_LEVELS} groups. Choose another column, or filter the rows."
        )
    if all(name in table.frame.columns and table.kind(name) == "text" for name in choices.x):
        raise DataError("A line for each group needs an x that is a number or a date.")
