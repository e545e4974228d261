"""What a Fit expects for new inputs, with its two ranges."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.model.choices import WEIGHTINGS
from lr_core.model.design import Inputs
from lr_core.model.factors import Curve
from lr_core.model.fitted import FittedModel
from lr_core.model.sample import weighted_by
from lr_core.numerics.arrays import Flags, Floats, Positions
from lr_core.numerics.distributions import t_multiplier
from lr_core.numerics.solver import Solution, blocks
from lr_core.wording import cell


def predict(
    line: FittedModel, given: Mapping[str, Any] | pd.DataFrame, level: float
) -> pd.DataFrame:
    frame = as_frame(given)
    return pd.DataFrame(ranges(line, encode(line, frame), level), index=frame.index, copy=False)


def as_frame(given: Mapping[str, Any] | pd.DataFrame) -> pd.DataFrame:
    if isinstance(given, pd.DataFrame):
        return given
    if not isinstance(given, Mapping):
        raise DataError('Give the inputs by column name, such as {"Hours": [3.5]}.')
    several = any(pd.api.types.is_list_like(values) for values in given.values())
    try:
        return pd.DataFrame(dict(given), index=None if several else [0])
    except ValueError:
        raise DataError("Each input needs the same number of values, or just one.") from None


def encode(line: FittedModel, frame: pd.DataFrame) -> dict[str, Floats]:
    """Encodes the inputs, with NaN for a blank. Raises DataError for an unusable one."""
    inputs = encode_loosely(line, frame)
    for factor in line.design.factors:
        given = frame[factor.column]
        refused = ~factor.takes(inputs[factor.column]) & given.notna().to_numpy()
        if refused.any():
            raise factor.refusal(cell(given[refused].iloc[0]))
    return inputs


def encode_loosely(line: FittedModel, frame: pd.DataFrame) -> dict[str, Floats]:
    """NaN for an input that the model cannot take."""
    inputs = {}
    for factor in line.design.factors:
        if factor.column not in frame.columns:
            raise DataError(f"The model uses “{factor.column}”, so give a value for it.")
        inputs[factor.column] = factor.encode(frame[factor.column])
    weight = line.choices.weights_column
    if weight is not None and weight in frame.columns and weight not in inputs:
        inputs[weight] = Curve(weight).encode(frame[weight])
    return inputs


def table_inputs(line: FittedModel, positions: Positions) -> dict[str, Floats]:
    """The inputs of some of the table's own rows, used or not. NaN where there is none."""
    needed = [
        name for name in (*line.choices.inputs, line.choices.weights_column) if name is not None
    ]
    return encode_loosely(line, line.table.frame[list(dict.fromkeys(needed))].iloc[positions])


def ranges(line: FittedModel, inputs: Inputs, level: float = 0.95) -> dict[str, np.ndarray]:
    """`predict` for encoded inputs."""
    usable = np.logical_and.reduce(
        [factor.takes(inputs[factor.column]) for factor in line.design.factors]
    )
    with np.errstate(all="ignore"):
        centre = np.where(usable, on_fitted_scale(line, inputs), np.nan)
        of_line = leverage(line, inputs)
        for_line = margin(line.solution, of_line, level)
        for_case = margin(line.solution, of_line + case_variance(line, inputs), level)
    return {
        "estimate": line.to_y(centre),
        "low": line.to_y(centre - for_case),
        "high": line.to_y(centre + for_case),
        "mean_low": line.to_y(centre - for_line),
        "mean_high": line.to_y(centre + for_line),
        "outside_data": np.logical_or.reduce(
            [np.zeros_like(usable), *outside(line, inputs).values()]
        ),
    }


def estimates(line: FittedModel, inputs: Inputs) -> Floats:
    return line.estimates_at(inputs)


def on_fitted_scale(line: FittedModel, inputs: Inputs) -> Floats:
    return line.design.times(line.solution.coefficients, inputs)


def leverage(line: FittedModel, inputs: Inputs) -> Floats:
    design = line.design
    out = np.empty(design.length(inputs))
    for part, block in blocks(design.filler(inputs), len(out), design.width):
        out[part] = line.solution.leverage(block)
    return out


def margin(solution: Solution, variance: Floats, level: float) -> Floats:
    """Half a range's width, from a variance in units of sigma²."""
    reach = t_multiplier(level, solution.degrees_of_freedom) * solution.sigma
    return np.full_like(variance, np.inf) if np.isinf(reach) else reach * np.sqrt(variance)


def case_variance(line: FittedModel, inputs: Inputs) -> Floats | float:
    """One over a new case's own weight."""
    choices, weights = line.choices, line.sample.weights
    if choices.weights is None or weights is None:
        return 1.0
    if line.scatter is not None:
        return line.scatter.variance(line.design, inputs)
    if choices.weights_column is None:
        variance = inputs[weighted_by(line.table, choices)] ** WEIGHTINGS[choices.weights]
        # Where x is zero or negative and so has no weight, use the largest fitted weight.
        return (
            variance
            if (variance > 0).all()
            else np.where(variance > 0, variance, 1 / weights.max())
        )
    own = inputs.get(choices.weights_column, np.array(np.nan))
    with np.errstate(divide="ignore"):
        return np.where(own > 0, 1 / own, line.typical_case_variance)


def outside(line: FittedModel, inputs: Inputs) -> dict[str, Flags]:
    """For each number or date predictor, which inputs lie beyond the fitted rows."""
    flags = {}
    for factor in line.curves:
        low, high = line.extent[factor.column]
        flags[factor.column] = (inputs[factor.column] < low) | (inputs[factor.column] > high)
    return flags
