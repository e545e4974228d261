"""What the checks look at: an excerpt of the rows, and what a miss could depend on."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lr_core.analysis.shapes import ROUNDING
from lr_core.errors import DataError
from lr_core.model import prediction
from lr_core.model.fit import Fit, fit_choices
from lr_core.numerics.arrays import Floats, Positions, glimpse
from lr_core.table.table import Table

# Enough to measure any fault that is large enough to matter.
EXCERPT_ROWS = 4000
ROWS_A_COEFFICIENT = 10
# Rows are drawn in short runs, which keeps neighbours together for the check on streaks.
RUN = 10
MOST_DRIVERS = 12
# With this few rows beyond the coefficients, no check can see anything.
FEWEST_SPARE_ROWS = 3
# With fewer spare rows than this, finding no fault in the shape proves nothing.
ENOUGH_SPARE_ROWS = 8


@dataclass(frozen=True, eq=False)
class Suspect:
    """Something that misses may depend on: an x, or the prediction (`column` is None)."""

    column: str | None
    values: Floats
    # Each row's rank, scaled to between 0 and 1. Equal values share one.
    places: Floats

    def name(self, line: Fit) -> str:
        return f"the predicted {line.choices.y}" if self.column is None else str(self.column)


def excerpt(line: Fit, also: Iterable[str] = ()) -> Fit:
    """The same model on a few thousand rows, with the columns in `also`, and cheap to refit."""
    wanted = max(EXCERPT_ROWS, ROWS_A_COEFFICIENT * line.design.width)
    if line.scores.n <= wanted:
        if len(line.table.frame) <= 2 * wanted:
            return line
        chosen = np.arange(line.scores.n)
    else:
        runs = np.random.default_rng(0).choice(line.scores.n // RUN, wanted // RUN, replace=False)
        chosen = (np.sort(runs)[:, None] * RUN + np.arange(RUN)).ravel()
    choices = replace(line.choices, leave_out=())
    names = dict.fromkeys([choices.y, *choices.inputs, choices.weights_column or choices.y, *also])
    positions = chosen if line.sample.kept is None else line.sample.kept[chosen]
    frame = pd.DataFrame({name: line.table.frame[name].array.take(positions) for name in names})
    # An x that varies in only a few rows may be constant in the excerpt.
    with suppress(DataError):
        return fit_choices(Table(frame), choices)
    return line


def without(line: Fit, rows: Positions) -> Fit | None:
    """The fit without some of its own rows, or None if the others cannot be fitted."""
    mask = np.zeros(len(line.table.frame), dtype=bool)
    mask[line.sample.positions[rows]] = True
    with suppress(DataError):
        return line.refit(held_out=mask if line.held_out is None else mask | line.held_out)
    return None


def has_misses(line: Fit) -> bool:
    """Whether there are misses to look at: a few spare rows, and more than rounding error."""
    solution = line.solution
    if solution.degrees_of_freedom < FEWEST_SPARE_ROWS:
        return False
    size = 1 if line.choices.form.log_y else np.abs(glimpse(line.sample.y)).mean()
    return bool(
        solution.residual_squares > ROUNDING**2 * solution.total_squares
        and solution.sigma * np.sqrt(line.typical_case_variance) > ROUNDING * size
    )


def drivers(line: Fit) -> list[Suspect]:
    """The number and date predictors with the largest effects, and the prediction they make."""
    columns = {
        factor.column: factor.centred(line.sample.inputs[factor.column]) for factor in line.curves
    }
    names = list(columns)
    if len(names) > MOST_DRIVERS:
        effects = line.solution.coefficients[[line.design.places[name].start for name in names]]
        sizes = np.abs(effects) * [values.std() for values in columns.values()]
        names = [names[place] for place in np.argsort(-sizes)[:MOST_DRIVERS]]
    found = [Suspect(name, columns[name], places(columns[name])) for name in names]
    if len(line.design.factors) > 1 or not found:
        fitted = prediction.on_fitted_scale(line, line.sample.inputs)
        found.append(Suspect(None, fitted - fitted.mean(), places(fitted)))
    return found


def places(values: Floats) -> Floats:
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    return ((np.cumsum(counts) - counts / 2) / len(values))[which]


def root_weights(line: Fit) -> Floats | float:
    return 1.0 if line.sample.weights is None else np.sqrt(line.sample.weights)


def fitted_scale_y(line: Fit) -> Floats:
    return np.log(line.sample.y) if line.choices.form.log_y else line.sample.y


def orthonormal_model(line: Fit) -> Floats:
    """Rows of length one, at right angles, that span the weighted design."""
    return line.solution.inverse.T @ (line.design.matrix(line.sample.inputs) * root_weights(line))


def unit(values: Floats) -> Floats:
    """Centred and of length one, or all zero if the values never vary."""
    if values.min() == values.max():
        return np.zeros_like(values)
    centred = values - values.mean()
    return centred / np.linalg.norm(centred)


def correlation(first: Floats, second: Floats) -> float:
    return float(unit(first) @ unit(second))
