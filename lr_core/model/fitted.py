"""A model once it is fitted: what predictions, scores and groups are all worked out from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lr_core.model.choices import Choices
from lr_core.model.design import Design, Inputs
from lr_core.model.factors import Curve
from lr_core.model.sample import Sample
from lr_core.model.scatter import Scatter
from lr_core.numerics.arrays import Flags, Floats
from lr_core.numerics.solver import Solution
from lr_core.table.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class FittedModel:
    table: Table
    choices: Choices
    # Which rows of the table's frame are kept back for testing.
    held_out: Flags | None
    sample: Sample
    design: Design
    solution: Solution
    # How the scatter changes, if the weights were estimated.
    scatter: Scatter | None = None

    @property
    def curves(self) -> list[Curve]:
        """The factors of the number and date predictors."""
        return self.design.curves

    @property
    def has_one_curve(self) -> bool:
        """Whether the only predictor is a number or a date."""
        return len(self.curves) == len(self.design.factors) == 1

    def estimates_at(self, inputs: Inputs) -> Floats:
        return self.to_y(self.design.times(self.solution.coefficients, inputs))

    def to_y(self, fitted: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(fitted) if self.choices.form.log_y else fitted

    @cached_property
    def predicted(self) -> Floats:
        if self.solution.residual_squares == 0:
            return self.sample.y
        return self.estimates_at(self.sample.inputs)

    @cached_property
    def residuals(self) -> Floats:
        return self.sample.y - self.predicted

    @cached_property
    def extent(self) -> dict[str, tuple[float, float]]:
        """The lowest and highest encoded value of each predictor, and of y."""
        columns = {**self.sample.inputs, self.choices.y: self.sample.y}
        return {name: (float(each.min()), float(each.max())) for name, each in columns.items()}

    @cached_property
    def typical_case_variance(self) -> float:
        """One over the harmonic mean of the weights, for a new case that has none of its own."""
        return 1.0 if self.sample.weights is None else float(np.mean(1 / self.sample.weights))
