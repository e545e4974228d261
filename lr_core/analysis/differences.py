"""How much y changes when the inputs do, with a range: for one case, or in total."""

from dataclasses import dataclass

import numpy as np

from lr_core.errors import DataError
from lr_core.model import prediction
from lr_core.model.design import Inputs
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Floats
from lr_core.numerics.distributions import t_multiplier
from lr_core.numerics.solver import blocks


@dataclass(frozen=True)
class Difference:
    """A change in expected y from `baseline`, with a range for that change."""

    baseline: float
    estimate: float
    low: float
    high: float

    @property
    def percent(self) -> float | None:
        """None where the baseline is not positive, so that a percentage would mislead."""
        return 100 * self.estimate / self.baseline if self.baseline > 0 else None


def between_cases(line: Fit, before: Inputs, after: Inputs, level: float) -> Difference:
    start, end = (_total(line, prediction.estimates(line, case)) for case in (before, after))
    contrast = _contrast(line, before, after, np.ones(line.design.length(before)))
    return _ranged(line, start, end, contrast, level)


def of_the_total(line: Fit, after: Inputs, level: float) -> Difference:
    """The change in the total of y when the fitted rows' inputs become `after`.

    On ln y the estimates are medians, whose sum falls short. So each row's own y is multiplied by
    the model's effect on it, which gives a mean however the scatter differs from row to row.
    """
    before, y = line.sample.inputs, line.sample.y
    if not line.choices.form.log_y:
        return between_cases(line, before, after, level)
    with np.errstate(over="ignore"):
        effects = np.exp(
            prediction.on_fitted_scale(line, after) - prediction.on_fitted_scale(line, before)
        )
        start, end = _total(line, y), _total(line, y * effects)
    contrast = _contrast(line, before, after, y * effects / end)
    found = _ranged(line, start, end, contrast, level)
    if not 0 < found.high - found.low < np.inf:
        return found
    luck, correlation = _margin_from_row_noise(line, effects - 1, contrast, level)
    reach = np.array([found.estimate - found.low, found.high - found.estimate])
    # A sum of skewed values is further from its mean when it falls short than when it overshoots.
    size = float(y @ np.abs(effects - 1))
    stretch = line.to_y(np.array([-luck, luck]) / size) * size - size
    lucks = np.abs(stretch if found.estimate > 0 else stretch[::-1])
    down, up = np.hypot(reach + correlation * lucks, np.sqrt(1 - correlation**2) * lucks).tolist()
    return Difference(start, found.estimate, found.estimate - down, found.estimate + up)


def _total(line: Fit, values: Floats) -> float:
    total = float(values.sum())
    if not np.isfinite(total) or (line.choices.form.log_y and total == 0):
        raise DataError("That input is so far outside the data that y has no value there.")
    return total


def _contrast(line: Fit, before: Inputs, after: Inputs, shares: Floats) -> Floats:
    """The change in the design's columns, summed over the rows with `shares` as weights."""
    design = line.design

    def summed(inputs: Inputs) -> Floats:
        parts = blocks(design.filler(inputs), len(shares), design.width)
        return np.sum([block @ shares[part] for part, block in parts], axis=0)

    return summed(after) - summed(before)


def _ranged(line: Fit, start: float, end: float, contrast: Floats, level: float) -> Difference:
    """The contrast's t interval. On ln y it bounds the ratio, so y stays above zero."""
    variance = line.solution.leverage(contrast[:, None])
    margin = prediction.margin(line.solution, variance, level)[0] if variance[0] else 0.0
    reach = np.array([-margin, margin])
    low, high = (end * line.to_y(reach) if line.choices.form.log_y else end + reach) - start
    return Difference(start, end - start, float(low), float(high))


def _margin_from_row_noise(
    line: Fit, growth: Floats, contrast: Floats, level: float
) -> tuple[float, float]:
    """The margin that the rows' noise adds to the change, and its correlation with `contrast`.

    They are correlated because the coefficients were estimated from the same rows.
    """
    sample, solution = line.sample, line.solution
    means = line.predicted * (sample.y.sum() / line.predicted.sum())
    # Rows with high leverage have smaller residuals, so scale those back up.
    misses = (sample.y - means) / np.maximum(1 - line.leverage, 0.05)
    luck = growth * misses
    pull = line.design.times(solution.inverse @ (solution.inverse.T @ contrast), sample.inputs)
    pull = pull * line.weighted_residuals * np.sqrt(1 if sample.weights is None else sample.weights)
    size = float(np.linalg.norm(luck))
    correlation = np.clip(luck @ pull / (size * np.linalg.norm(pull) or 1), -1, 1)
    # A few rows may dominate the total and have small misses by luck, so use at least the usual
    # size.
    usual = float(np.linalg.norm(growth * means) * np.sqrt(np.mean((misses / means) ** 2)))
    return t_multiplier(level, solution.degrees_of_freedom) * max(size, usual), float(correlation)
