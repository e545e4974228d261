"""Replays steps and choices on a table. One that the table cannot meet is set aside, not lost."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from lr_core.analysis.exploring.opening import guess_x_and_y
from lr_core.errors import DataError
from lr_core.model.choices import NAMED_WEIGHTS
from lr_core.table.roles import MOST_LEVELS
from lr_core.table.rows import RowMark, rows_at
from lr_core.table.steps import LeaveOut, Step, applied, in_order
from lr_core.table.table import Table
from lr_core.table.values import categories_of, numbers_of
from lr_core.workspace.recipe import Axis, Recipe


@dataclass(frozen=True, eq=False)
class Prepared:
    table: Table
    left_out: tuple[RowMark, ...] = ()
    # Each step's place in the list with the step, in the order in which they took effect.
    plan: tuple[tuple[int, Step], ...] = ()
    # By place in the list, why a step could not be taken.
    set_aside: Mapping[int, str] = field(default_factory=dict)


def run_steps(
    as_read: Table, steps: tuple[Step, ...], left_out: tuple[RowMark, ...], earlier: Prepared | None
) -> Prepared:
    """Applies the steps, setting aside any that fail. Resumes from `earlier` if that is a prefix.

    Rows in `left_out` are dropped before a summary.
    """
    plan = tuple(in_order(steps))
    is_a_start = earlier is not None and earlier.plan == plan[: len(earlier.plan)]
    if not (
        earlier and is_a_start and (earlier.table.as_read, earlier.left_out) == (as_read, left_out)
    ):
        earlier = Prepared(as_read)
    table, set_aside = earlier.table, dict(earlier.set_aside)
    for place, step in plan[len(earlier.plan) :]:
        try:
            rows = tuple(rows_at(table, left_out).values()) if step.rows == "new" else ()
            table = applied(applied(table, LeaveOut(rows)) if rows else table, step)
        except DataError as error:
            asked = [table.questions[name] for name in step.reads if name in table.questions]
            set_aside[place] = asked[0].text if asked else str(error)
    return Prepared(table, left_out, plan, set_aside)


@dataclass(frozen=True)
class ColumnsInUse:
    """The chosen columns that the current table can supply, and why any others cannot be used."""

    x: tuple[str, ...]
    y: str | None
    guessed: tuple[Axis, ...]
    weights: str | None
    by: str | None
    label: str | None
    set_aside: tuple[str, ...]


def columns_in_use(table: Table, chosen: Recipe) -> ColumnsInUse:
    words: list[str] = []

    def meets(name: str | None, job: str, objection: str | None, is_guess: bool = False) -> bool:
        if name is not None and objection and not is_guess:
            words.append(f"“{name}” is set aside as {job}: {objection}.")
        return name is not None and not objection

    y, guessed = chosen.y, chosen.guessed
    y = y if meets(y, "y", _why_unavailable(table, y, needs_numbers=True), "y" in guessed) else None
    is_choosy = len(chosen.x) > 1 or "x" in guessed
    x = tuple(
        name
        for name in chosen.x
        if meets(
            name,
            "x",
            _why_unavailable(table, name) or (_why_unusable(table, name) if is_choosy else None),
            "x" in guessed,
        )
    )
    if (y is None and "y" in guessed) or (not x and "x" in guessed):
        x, y = _with_guesses(table, x, y, guessed)
    weights, label = chosen.options.weights, chosen.label
    if weights not in NAMED_WEIGHTS and not meets(
        weights, "weights", _why_unavailable(table, weights, True)
    ):
        weights = None
    by = chosen.options.by
    is_taken = by == y or x == (by,) or all(table.kind(name) == "text" for name in x)
    objection = "separate lines need another y, and an x of numbers or dates" if is_taken else None
    by = by if meets(by, "the groups", _why_unavailable(table, by) or objection) else None
    label = label if label in table.frame.columns else None
    return ColumnsInUse(x, y, guessed, weights, by, label, tuple(words))


def with_stand_ins(table: Table, in_use: ColumnsInUse) -> ColumnsInUse:
    """`in_use` with a guess in place of an x or a y that is set aside."""
    x, y = _with_guesses(table, in_use.x, in_use.y, ("x", "y"))
    return replace(in_use, x=x, y=y)


def _with_guesses(
    table: Table, x: tuple[str, ...], y: str | None, guessed: tuple[Axis, ...]
) -> tuple[tuple[str, ...], str | None]:
    first, outcome = (
        None,
        next((name for name in table.columns_of("number") if name not in x), None),
    )
    with suppress(DataError):  # a fit says what the table lacks; a forecast may still work
        first, outcome = guess_x_and_y(table, x=x, y=y)
    if not x and "x" in guessed and first is not None:
        x = (first,)
    return x, outcome if y is None and "y" in guessed else y


def _why_unavailable(table: Table, name: str | None, needs_numbers: bool = False) -> str | None:
    if name is None or name not in table.frame.columns:
        return "the table has no such column now"
    return "it holds no numbers now" if needs_numbers and table.kind(name) != "number" else None


def _why_unusable(table: Table, name: str) -> str | None:
    """Why a predictor would stop the whole fit, if it would."""
    if name in table.questions:
        return None
    if table.kind(name) != "text":
        values = numbers_of(table, name)
        varies = np.fmin.reduce(values) < np.fmax.reduce(values)
        return None if varies else "it is the same in every row now"
    codes, levels = categories_of(table, name)
    if len(levels) > MOST_LEVELS:
        return f"it has over {MOST_LEVELS} different values now"
    if len(levels) == np.count_nonzero(codes >= 0):
        return "each of its values has only one row now"
    return None if len(levels) > 1 else "it is the same in every row now"
