"""One case at a time: typical inputs, the answer for some inputs, and reasons to doubt it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.model import prediction
from lr_core.model.design import Inputs
from lr_core.model.factors import Factor
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Flags, Floats, glimpse
from lr_core.table.roles import is_named_as_a_measure, is_named_as_a_share
from lr_core.table.values import Value

Case = Mapping[str, Value]


@dataclass(frozen=True)
class Answer:
    """A prediction for one case. `passed_bound` is a limit of y that the estimate breaks."""

    case: Case
    estimate: float
    low: float
    high: float
    mean_low: float
    mean_high: float
    outside: tuple[str, ...]
    unseen_combination: bool
    passed_bound: float | None


def typical_case(line: Fit) -> dict[str, Value]:
    """The commonest level of each category, and a round number near each median."""
    return {factor.column: _typical(line, factor) for factor in line.design.factors}


def complete_case(line: Fit, given: Case) -> dict[str, Value]:
    """Typical values, overridden by those of `given` that still suit this model."""
    case = typical_case(line)
    for factor in line.design.factors:
        value = given.get(factor.column)
        if factor.is_category:
            suits = value in factor.levels
        else:
            suits = isinstance(value, date if factor.calendar else int | float)
        if suits and value is not None:
            case[factor.column] = value
    weight = line.choices.weights_column
    if weight is not None and weight not in case and isinstance(given.get(weight), int | float):
        case[weight] = given[weight]
    return case


def encode_case(line: Fit, case: Case) -> dict[str, Floats]:
    return prediction.encode(line, prediction.as_frame(case))


def vary(inputs: Inputs, column: str, values: Floats) -> dict[str, Floats]:
    """One encoded case, repeated with each of `values` in one column."""
    return {name: np.repeat(one, len(values)) for name, one in inputs.items()} | {column: values}


def answer(line: Fit, case: Case) -> Answer:
    inputs = encode_case(line, case)
    ranges = prediction.ranges(line, inputs)
    if np.isinf(ranges["estimate"][0]):
        raise DataError(
            f"That is so far outside the data that {line.choices.y} grows past any number."
        )
    outside = tuple(name for name, flag in prediction.outside(line, inputs).items() if flag[0])
    figures = [
        float(ranges[name][0]) for name in ("estimate", "low", "high", "mean_low", "mean_high")
    ]
    estimate, low, high, mean_low, mean_high = figures
    unseen = not outside and _is_unseen_combination(line, inputs)
    passed = passed_bound(line, estimate)
    return Answer(case, estimate, low, high, mean_low, mean_high, outside, unseen, passed)


def bounds_of_y(line: Fit) -> tuple[float, float]:
    y = line.choices.y
    return line.extent[y] if line.y_has_two_values else bounds_of(line, y)


def bounds_of(line: Fit, column: str) -> tuple[float, float]:
    """The limits that a column seems to keep to: 0 to 1, 0 to 100, never negative, or none."""
    low, high = line.extent[column]
    if low < 0:
        return -math.inf, math.inf
    if is_named_as_a_measure(line.table, column):
        return 0, math.inf
    if 0.5 <= high <= 1:
        return 0, 1
    # Figures that spread over most of 0 to 100 are likely marks or percentages.
    fills_the_scale = high >= 85 and low <= 50
    if high <= 100 and (fills_the_scale or is_named_as_a_share(line.table, column)):
        return 0, 100
    return 0, math.inf


def past_bounds(line: Fit, estimates: Floats) -> Flags:
    low, high = bounds_of_y(line)
    slack = 1e-9 * max(np.abs(line.extent[line.choices.y]))
    return (estimates < low - slack) | (estimates > high + slack)


def passed_bound(line: Fit, estimate: float) -> float | None:
    if not past_bounds(line, np.array([estimate]))[0]:
        return None
    return float(np.clip(estimate, *bounds_of_y(line)))


def _typical(line: Fit, factor: Factor) -> Value:
    values = glimpse(line.sample.inputs[factor.column], 5000)
    if factor.is_category:
        return factor.levels[int(np.bincount(values.astype(int)).argmax())]
    middle = float(np.sort(values)[len(values) // 2])
    if factor.calendar:
        when = pd.Timestamp(factor.decode(np.array([middle]))[0]).to_pydatetime()
        return when if (values % 1).any() else when.date()
    low, high = line.extent[factor.column]
    step = min(high - low, abs(middle) or math.inf)
    rounded = round(middle, 1 - math.floor(math.log10(step)))
    return rounded if low <= rounded <= high else middle


def _is_unseen_combination(line: Fit, inputs: Inputs) -> bool:
    """Whether the case has more leverage than every fitted row with the same categories."""
    if len(line.design.factors) < 2:
        return False
    alike = np.ones(len(line.sample.y), dtype=bool)
    for name in line.sample.levels:
        alike &= line.sample.inputs[name] == inputs[name][0]
    if not alike.any():
        return True
    weights = line.sample.weights
    distance = line.leverage if weights is None else line.leverage / weights
    return bool(prediction.leverage(line, inputs)[0] > distance[alike].max() * (1 + 1e-9))
