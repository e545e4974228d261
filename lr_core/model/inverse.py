"""The model run backwards: which x gives this y?"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.polynomial import polynomial

from lr_core.errors import DataError
from lr_core.model import prediction
from lr_core.model.design import Inputs
from lr_core.model.factors import Curve, Levels
from lr_core.model.fitted import FittedModel
from lr_core.model.groups import group_extents
from lr_core.numerics.arrays import Floats
from lr_core.numerics.roots import first_crossing, real_roots
from lr_core.wording import cell, listing, number


def solve_for_x(
    line: FittedModel,
    y: float | Sequence[float] | pd.Series,
    level: float,
    weight: float | pd.Series | None,
    group: object,
) -> pd.DataFrame:
    """Estimates x for each reading, with the range of x whose prediction intervals cover it."""
    if not has_one_x(line):
        raise DataError("Reading x from y needs a model with one x, which is a number or a date.")
    factor, others = line.curves[0], _in_group(line, group)
    if line.solution.total_squares <= line.solution.residual_squares * (1 + 1e-14):
        raise DataError(f"The line is flat, so “{line.choices.y}” says nothing about x.")
    given = y if isinstance(y, pd.Series) else pd.Series(np.ravel(y))
    measured = Curve(line.choices.y)
    readings = measured.encode(given)
    if (wrong := np.isnan(readings) & given.notna().to_numpy()).any():
        raise measured.refusal(cell(given[wrong].iloc[0]))
    if np.size(weight) not in (1, len(given)):  # type: ignore[arg-type]
        raise DataError("Give one weight for all the readings, or one for each.")
    weights = np.broadcast_to(np.asarray(np.nan if weight is None else weight, float), len(given))
    low, high = line.extent[factor.column]
    for name, code in others.items():
        low, high = (ends[int(code[0])] for ends in group_extents(line, name, factor.column))

    answers = solutions(line, factor, others, readings)
    distance = np.nan_to_num(np.maximum(low - answers, answers - high), nan=np.inf)
    inside = distance <= 1e-9 * (high - low)
    twice = np.flatnonzero(inside.sum(axis=1) > 1)
    if len(twice):
        both = listing([number(x, 4) for x in np.sort(answers[twice[0]][inside[twice[0]]])])
        raise DataError(
            f"The curve turns, so a reading of {cell(float(readings[twice[0]]))} fits more than "
            f"one x: {both}. Keep the rows on one side of the turn, or choose another shape."
        )
    estimate = answers[np.arange(len(answers)), distance.argmin(axis=1)]

    def beyond_range(centred: Floats, target: Floats, own_weight: Floats) -> Floats:
        inputs = {name: np.repeat(code, len(centred)) for name, code in others.items()}
        inputs[factor.column] = factor.uncentred(centred)
        if line.choices.weights_column is not None:
            inputs.setdefault(line.choices.weights_column, own_weight)
        variance = prediction.leverage(line, inputs) + prediction.case_variance(line, inputs)
        miss = np.abs(prediction.on_fitted_scale(line, inputs) - target)
        return miss - prediction.margin(line.solution, variance, level)

    span = float(np.ptp(factor.centred(np.array(line.extent[factor.column]))))
    with np.errstate(all="ignore"):
        start, targets = factor.centred(estimate), _on_fitted_scale(line, readings)
        ends = [
            factor.uncentred(
                first_crossing(beyond_range, start, side * span / 1000, targets, weights)
            )
            for side in (-1, 1)
        ]
    # If the slope could be zero, the x that fit a reading are unbounded on both sides.
    if could_be_flat(line, group, level):
        ends = [
            factor.uncentred(np.where(np.isnan(start), np.nan, end)) for end in (-np.inf, np.inf)
        ]
    return pd.DataFrame(
        {
            "estimate": factor.decode(estimate),
            "low": factor.decode(ends[0]),
            "high": factor.decode(ends[1]),
            "outside_data": ~inside.any(axis=1) & ~np.isnan(readings),
        },
        index=given.index,
    )


def has_one_x(line: FittedModel) -> bool:
    """One number or date, perhaps with a line for each group."""
    return len(line.curves) == 1 and len(line.design.factors) <= 2


def group_factor(line: FittedModel) -> Levels | None:
    return next(iter(line.design.categories), None)


def could_be_flat(line: FittedModel, group: object, level: float = 0.95) -> bool:
    """Whether the slope's confidence interval includes zero. False for a polynomial."""
    mix = line.design.along(line.curves[0].column, _in_group(line, group))
    margin = prediction.margin(line.solution, line.solution.leverage(mix), level)
    return mix.shape[1] == 1 and bool(abs(line.solution.coefficients @ mix)[0] <= margin[0])


def _in_group(line: FittedModel, group: object) -> dict[str, Floats]:
    if (factor := group_factor(line)) is None:
        return {}
    if group is None:
        raise DataError(f"Each “{factor.column}” has its own line. Say which one, with group=.")
    code = factor.encode(pd.Series([group]))
    if np.isnan(code[0]):
        raise factor.refusal(cell(group))
    return {factor.column: code}


def solutions(line: FittedModel, factor: Curve, others: Inputs, targets: Floats) -> Floats:
    """For each target y, a row of the values of one input that give it, padded with NaN."""
    at_centre = {**others, factor.column: np.array([factor.centre])}
    level = prediction.on_fitted_scale(line, at_centre)[0]
    slopes = line.solution.coefficients @ line.design.along(factor.column, others)
    with np.errstate(all="ignore"):
        # A power that is only rounding error would add roots of its own, far away.
        reach = np.abs(factor.centred(np.array(line.extent[factor.column]))).max()
        sizes = np.abs(slopes) * reach ** np.arange(1, len(slopes) + 1)
        shape = polynomial.polytrim(np.r_[0.0, slopes * (sizes > 1e-12 * sizes.max())])
        answers = factor.uncentred(real_roots(shape, _on_fitted_scale(line, targets) - level))
    return np.where(np.isfinite(answers), answers, np.nan)


def _on_fitted_scale(line: FittedModel, y: Floats) -> Floats:
    return np.log(np.where(y > 0, y, np.nan)) if line.choices.form.log_y else y
