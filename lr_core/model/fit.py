"""`fit`, and the Fit that it returns: rows, then the design matrix, then the solver."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.model import inverse, prediction
from lr_core.model.choices import Choices
from lr_core.model.estimation import estimate
from lr_core.model.fitted import FittedModel
from lr_core.model.groups import group_table, slopes_p_value
from lr_core.model.sample import every_row, select
from lr_core.model.scores import Scores
from lr_core.model.shares import lmg_shares
from lr_core.numerics.arrays import Flags, Floats
from lr_core.numerics.distributions import t_p_value
from lr_core.table.table import Table, as_table

COEFFICIENT_COLUMNS = pd.Index(["estimate", "std_error", "low", "high", "t", "p_value"])


def fit(
    data: Table | pd.DataFrame,
    y: str,
    x: str | Sequence[str],
    *,
    shape: str = "line",
    degree: int = 2,
    intercept: bool = True,
    weights: str | None = None,
    leave_out: Iterable[int] = (),
    by: str | None = None,
    parallel: bool = False,
    picked_from: int = 1,
) -> Fit:
    """The least-squares fit of y on x, from every row that has what it needs."""
    given: tuple[Any, ...] = (y, x, shape, degree, bool(intercept), weights, leave_out)
    choices = replace(Choices(*given), picked_from=picked_from, by=by, parallel=bool(parallel))
    return fit_choices(as_table(data), choices)


def fit_choices(table: Table, choices: Choices, held_out: Flags | None = None) -> Fit:
    # A scan for blanks costs as much as the fit, and the solver raises on any. So try all rows
    # first.
    if held_out is None and (sample := every_row(table, choices)):
        with suppress(DataError):
            return Fit(table, choices, None, *estimate(sample, choices))
    sample = select(table, choices, held_out)
    return Fit(table, choices, held_out, *estimate(sample, choices))


@dataclass(frozen=True, eq=False, repr=False)
class Fit(FittedModel):
    def refit(self, **changes: Any) -> Fit:
        """The same table with some of `fit`'s keywords, or `held_out`, changed."""
        held_out = changes.pop("held_out", self.held_out)
        return fit_choices(self.table, replace(self.choices, **changes), held_out)

    @property
    def is_straight(self) -> bool:
        """Whether this is one straight line on one number or date."""
        form = self.choices.form
        plain = not (form.log_x or form.log_y) and self.choices.powers == 1
        return plain and self.has_one_curve

    @property
    def slope(self) -> float:
        """The change in y for each unit of x, or for each day if x is a date."""
        if not self.is_straight:
            raise DataError("Only a straight line on one x has a single slope. See coefficients.")
        return float(self.solution.coefficients[-1])

    @property
    def intercept(self) -> float:
        return float(self.estimates[0]) if self.choices.intercept else 0.0

    @cached_property
    def estimates(self) -> Floats:
        """The coefficients in the user's own units."""
        return self.design.to_user_units() @ self.solution.coefficients

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        estimates, solution = self.estimates, self.solution
        leverage = solution.leverage(self.design.to_user_units().T)
        errors = solution.sigma * np.sqrt(leverage)
        margin = prediction.margin(solution, leverage, 0.95)
        with np.errstate(divide="ignore", invalid="ignore"):
            t = np.where(estimates == 0, 0.0, estimates / errors)
        p_values = t_p_value(t, solution.degrees_of_freedom)
        return pd.DataFrame(
            np.array([estimates, errors, estimates - margin, estimates + margin, t, p_values]).T,
            index=self.design.names,
            columns=COEFFICIENT_COLUMNS.copy(),
            copy=False,
        )

    @property
    def scores(self) -> Scores:
        return Scores(self)

    @cached_property
    def shares(self) -> pd.Series:
        """Each predictor's part of R² (LMG). For a shape fitted on ln y, of the R² of ln y."""
        shares = lmg_shares(self.design, self.solution)
        return pd.Series(shares, index=list(self.design.places), name="share")

    @cached_property
    def correlation(self) -> float | None:
        """Pearson's r of x and y, if there is one x and it is a number or a date."""
        if not self.has_one_curve:
            return None
        choices = self.choices
        if self.is_straight and choices.intercept and choices.weights is None:
            return math.copysign(math.sqrt(max(self.scores.r_squared, 0)), self.slope)
        plain = replace(choices, shape="line", intercept=True, weights=None)
        sample = replace(self.sample, weights=None)
        return Fit(self.table, plain, self.held_out, *estimate(sample, plain)).correlation

    @cached_property
    def groups(self) -> pd.DataFrame:
        """By level: n, intercept, and slope with its 95% range, on the fitted scale."""
        return group_table(self)

    @cached_property
    def slopes_differ(self) -> float:
        """The p-value of separate against parallel lines."""
        if self.choices.has_separate_lines:
            return slopes_p_value(self)
        return slopes_p_value(self.refit(by=self.groups.index.name, parallel=False))

    @cached_property
    def rows(self) -> pd.DataFrame:
        columns = {"actual": self.sample.y, "predicted": self.predicted, "residual": self.residuals}
        return pd.DataFrame(columns, index=self.sample.index)

    @property
    def left_out(self) -> pd.Series:
        """The reason for each row of the file that is not in `rows`."""
        return self.sample.left_out

    @cached_property
    def leverage(self) -> Floats:
        """Each used row's hat value."""
        leverage = prediction.leverage(self, self.sample.inputs)
        return leverage if self.sample.weights is None else leverage * self.sample.weights

    @cached_property
    def weighted_residuals(self) -> Floats:
        """The residuals that the solver minimised: on the fitted scale, times √weight."""
        misses = self.residuals
        if self.choices.form.log_y and self.solution.residual_squares > 0:
            misses = np.log(self.sample.y) - prediction.on_fitted_scale(self, self.sample.inputs)
        return misses if self.sample.weights is None else misses * np.sqrt(self.sample.weights)

    @cached_property
    def y_has_two_values(self) -> bool:
        """Whether y is binary. The line is then a rough share, and a new case has no range."""
        y = self.sample.y
        if len(y) < 6 or len(np.unique(y[:200])) > 2:
            return False
        low, high = self.extent[self.choices.y]
        return low < high and bool(((y == low) | (y == high)).all())

    def predict(
        self, inputs: Mapping[str, Any] | pd.DataFrame, level: float = 0.95
    ) -> pd.DataFrame:
        """Estimates, with a range for a new case (low, high) and for the line (mean_…)."""
        return prediction.predict(self, inputs, level)

    def solve_for_x(
        self,
        y: float | Sequence[float] | pd.Series,
        level: float = 0.95,
        *,
        weight: float | pd.Series | None = None,
        group: object = None,
    ) -> pd.DataFrame:
        """The x behind each measured y, with its range."""
        return inverse.solve_for_x(self, y, level, weight, group)

    def __repr__(self) -> str:
        return f"Fit({self.choices}, {self.scores})"
