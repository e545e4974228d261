"""The shape contest: every shape is fitted on the same rows, and scored on the same other rows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lr_core.analysis.holdout import FEWEST_TEST_ROWS, Split, hold_out
from lr_core.errors import DataError
from lr_core.model import prediction
from lr_core.model.design import Inputs
from lr_core.model.estimation import estimate
from lr_core.model.fit import Fit
from lr_core.model.scores import root_mean_square
from lr_core.numerics.arrays import Floats
from lr_core.wording import count, number

Changes = Mapping[str, Any]

HIGHEST_DEGREE = 5
LINE: Changes = {"shape": "line"}
POLYNOMIALS: tuple[Changes, ...] = tuple(
    {"shape": "polynomial", "degree": degree} for degree in range(2, HIGHEST_DEGREE + 1)
)
LOG_SHAPES: tuple[Changes, ...] = tuple(
    {"shape": shape} for shape in ("logarithmic", "exponential", "power")
)
# To beat a shape clearly, a rival needs both this relative gain and this much evidence (twice the
# log-likelihood ratio).
CLEAR_GAIN = 0.05
CLEAR_EVIDENCE = 4.0
# A miss below this share of y's size is rounding error.
ROUNDING = 1e-12


@dataclass(frozen=True)
class Entry:
    """One shape's typical misses, or the `problem` that kept it out."""

    title: str
    changes: Changes
    train_rmse: float | None = None
    test_rmse: float | None = None
    problem: str | None = None


@dataclass(frozen=True)
class Contest:
    entries: tuple[Entry, ...]
    best: Entry
    message: str


def compare_shapes(line: Fit, share: float = 0.2, seed: int = 0) -> Contest:
    """Scores each shape on the rows that `hold_out` keeps back from `line`."""
    split = hold_out(line, share, seed)
    entries = tuple(_entry(split, changes) for changes in (LINE, *POLYNOMIALS, *LOG_SHAPES))
    scored = [(each, each.test_rmse) for each in entries if each.test_rmse is not None]
    if not scored:
        raise DataError(f"No shape can be tried on these rows. {entries[0].problem}")
    scored.sort(key=lambda pair: (_complexity(pair[0]), pair[1]))
    rows = split.test_scores.n
    if rows < FEWEST_TEST_ROWS:
        simplest = scored[0][0]
        message = (
            f"With only {count(rows, 'test row')}, there are too few to tell the shapes apart. "
            f"The {simplest.title} is the simplest."
        )
        return Contest(entries, simplest, message)

    rounding = ROUNDING * split.test_rows["actual"].abs().max()
    lowest = max(min(miss for _, miss in scored), rounding)
    reach = max(1 / (1 - CLEAR_GAIN), math.exp(CLEAR_EVIDENCE / (2 * rows)))
    best, miss = next(pair for pair in scored if pair[1] <= lowest * reach)
    simplest, its_miss = scored[0]
    message = (
        f"The {best.title} is the simplest shape that no other clearly beats. On "
        f"{count(rows, 'test row')}, its typical miss is {number(miss)}"
    )
    if best is not simplest:
        message += f", against {number(its_miss)} for the {simplest.title}"
    return Contest(entries, best, message + ".")


def _reshaped(line: Fit, changes: Changes) -> Fit:
    """`refit` to another shape on exactly the same rows, or a DataError that says why not."""
    choices = replace(line.choices, **changes)
    if choices == line.choices:
        return line
    if not line.curves and (choices.form.log_x or choices.form.has_degree):
        raise DataError("It needs an x that holds numbers.")
    sample = line.sample
    _require_logarithms(line, changes, sample.inputs, sample.y)
    return Fit(line.table, choices, line.held_out, *estimate(sample, choices))


def _require_logarithms(line: Fit, changes: Changes, inputs: Inputs, y: Floats) -> None:
    form = replace(line.choices, **changes).form
    logged = {line.choices.y: y} if form.log_y else {}
    for term in line.curves if form.log_x else ():
        if term.calendar:
            raise DataError(f"The dates in {term.column} have no logarithm.")
        logged[term.column] = inputs[term.column]
    for name, values in logged.items():
        if values.min() <= 0:
            rows = count(int((values <= 0).sum()), "row")
            raise DataError(f"{name} is zero or negative in {rows}, so it has no logarithm.")


def _entry(split: Split, changes: Changes) -> Entry:
    title = replace(split.train.choices, **changes).title
    actual = split.test_rows["actual"].to_numpy()
    try:
        rival = _reshaped(split.train, changes)
        _require_logarithms(split.train, changes, split.test_inputs, actual)
    except DataError as error:
        return Entry(title, changes, problem=str(error))
    with np.errstate(over="ignore", invalid="ignore"):
        train_rmse = rival.scores.rmse
        test_rmse = root_mean_square(actual - prediction.estimates(rival, split.test_inputs))
    if not math.isfinite(train_rmse + test_rmse):
        return Entry(title, changes, problem="Its predictions grow too large to score.")
    return Entry(title, changes, train_rmse, test_rmse)


def _complexity(entry: Entry) -> tuple[int, bool]:
    """A sort key: by degree, and the straight line before other shapes of degree 1."""
    return entry.changes.get("degree", 1), entry.changes != LINE
