"""How well a model does. Each score is worked out when it is first read."""

import math
from dataclasses import dataclass

import numpy as np

from lr_core.model.fitted import FittedModel
from lr_core.numerics.arrays import Floats
from lr_core.numerics.distributions import f_p_value


def root_mean_square(misses: Floats) -> float:
    return math.sqrt(misses @ misses / len(misses))


def share_explained(missed: float, total: float) -> float:
    """R² from two sums of squares. Where y never varies, nothing is explained."""
    return 1 - missed / total if total > 0 else 0.0


def r_squared(
    actual: Floats, misses: Floats, weights: Floats | None = None, *, centred: bool = True
) -> float:
    around = actual
    if centred:
        around = actual - actual[0]  # so that a constant y is exactly zero
        around = around - np.average(around, weights=weights)
    if weights is None:
        return share_explained(float(misses @ misses), float(around @ around))
    return share_explained(float(weights @ misses**2), float(weights @ around**2))


@dataclass(frozen=True, repr=False)
class Scores:
    """RMSE, MAE and R² are in y's own unit. The rest are R's, on the scale that was fitted."""

    _fit: FittedModel

    @property
    def n(self) -> int:
        return len(self._fit.sample.y)

    @property
    def rmse(self) -> float:
        line = self._fit
        if line.choices.form.log_y or line.sample.weights is not None:
            return root_mean_square(line.residuals)
        return math.sqrt(line.solution.residual_squares / self.n)

    @property
    def mae(self) -> float:
        return float(np.abs(self._fit.residuals).mean())

    @property
    def r_squared(self) -> float:
        line = self._fit
        if not line.choices.form.log_y:
            return self.fitted_r_squared
        sample = line.sample
        return r_squared(sample.y, line.residuals, sample.weights, centred=line.choices.intercept)

    @property
    def fitted_r_squared(self) -> float:
        """R² as R gives it: of ln y, for the shapes that are fitted on ln y."""
        solution = self._fit.solution
        return share_explained(solution.residual_squares, solution.total_squares)

    @property
    def adjusted_r_squared(self) -> float:
        solution = self._fit.solution
        if solution.degrees_of_freedom == 0 or solution.total_squares == 0:
            return 0.0
        rows = self.n - self._fit.choices.intercept
        return 1 - (1 - self.fitted_r_squared) * rows / solution.degrees_of_freedom

    @property
    def residual_std_error(self) -> float:
        return self._fit.solution.sigma

    @property
    def f_statistic(self) -> float:
        solution = self._fit.solution
        explained = solution.total_squares - solution.residual_squares
        if explained == 0 or solution.sigma == 0:
            return math.inf if explained else 0.0
        return explained / self.slopes / solution.sigma**2

    @property
    def f_p_value(self) -> float:
        return f_p_value(self.f_statistic, self.slopes, self._fit.solution.degrees_of_freedom)

    @property
    def slopes(self) -> int:
        """The coefficients other than the intercept."""
        return self._fit.design.width - self._fit.choices.intercept

    def __repr__(self) -> str:
        names = ("n", "rmse", "mae", "r_squared", "adjusted_r_squared", "residual_std_error")
        return f"Scores({', '.join(f'{name}={getattr(self, name):.7g}' for name in names)})"
