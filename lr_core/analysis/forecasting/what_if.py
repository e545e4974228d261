"""The user's own assumptions about the future, laid over a forecast."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from lr_core.analysis.forecasting.outlook import Outlook, Range
from lr_core.errors import DataError
from lr_core.numerics.arrays import Floats
from lr_core.wording import cell


@dataclass(frozen=True)
class WhatIf:
    """`trend_change` and `step` are in y's unit. `step_from` is the first period with the step."""

    trend_change: float
    step: float
    step_percent: float
    step_from: Any

    def __post_init__(self) -> None:
        for name in ("trend_change", "step", "step_percent"):
            value = getattr(self, name)
            if not isinstance(value, Real) or not math.fabs(value) < 1e100:
                raise DataError(f"{name} must be a number, not “{cell(value)}”.")
        if self.step_percent < -100:
            raise DataError("A step cannot take away more than 100%. Give −100 or more.")


@dataclass(frozen=True, eq=False)
class Adjustment:
    """A what-if for each period: times `factor`, plus `amount`, and never under `floor`."""

    factor: Floats
    amount: Floats
    floor: float

    def of(self, values: Floats) -> Floats:
        return np.maximum(values * self.factor + self.amount, self.floor)

    def of_total(self, outlook: Outlook, level: float) -> Range:
        """Each side of the total's range stretches or shrinks as the periods' ranges do."""
        total, estimates = outlook.total(level), self.of(outlook.estimate)
        expected, ends = float(self.of(outlook.expected).sum()), []
        for end, bounds in zip((total.low, total.high), outlook.band(level), strict=True):
            before = (bounds - outlook.estimate).sum()
            stretch = (self.of(bounds) - estimates).sum() / before if before else 1
            ends.append(float(max(expected + stretch * (end - total.estimate), self.floor)))
        return Range(expected, *ends)


def change_for(what_if: WhatIf, stepped: np.ndarray, outlook: Outlook) -> Adjustment:
    """`stepped` marks the periods from the step on."""
    factor = 1 + stepped * what_if.step_percent / 100
    drift = what_if.trend_change * np.arange(1, len(stepped) + 1)
    floor = -np.inf if outlook.bounds == "even" else 0.0
    return Adjustment(factor, drift * factor + stepped * what_if.step, floor)
