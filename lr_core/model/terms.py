"""A term is a product of factors. A line for each group is a category times a curve."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from lr_core.model.factors import Factor
from lr_core.numerics.arrays import Floats

# Encoded values by column, all of one length.
Inputs = Mapping[str, Floats]


class Part(NamedTuple):
    """One of a factor's own columns: a power of x, or a level's 0 or 1."""

    factor: Factor
    position: int

    def value(self, case: Inputs) -> float:
        columns = np.empty((self.factor.width, 1))
        self.factor.fill(case[self.factor.column], columns)
        return float(columns[self.position, 0])


@dataclass(frozen=True)
class Term:
    """Its columns are every product of one column from each factor, the last varying fastest."""

    factors: tuple[Factor, ...]

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(factor.column for factor in self.factors)

    @property
    def width(self) -> int:
        return math.prod(factor.width for factor in self.factors)

    @property
    def expressions(self) -> list[tuple[Part, ...]]:
        """What each of its design columns is the product of."""
        own = ([Part(factor, at) for at in range(factor.width)] for factor in self.factors)
        return list(product(*own))

    @property
    def names(self) -> list[str]:
        return [*map(" × ".join, product(*(factor.names for factor in self.factors)))]

    def from_factors(self, own: Mapping[str, Floats], out: Floats | None = None) -> Floats:
        """The design columns, from those of each factor."""
        *first, last = (own[name] for name in self.columns)
        left: Floats = np.ones((1, last.shape[1]))
        for columns in first:
            left = _crossed(left, columns)
        return _crossed(left, last, out)


def _crossed(left: Floats, right: Floats, out: Floats | None = None) -> Floats:
    rows = max(left.shape[1], right.shape[1])
    out = np.empty((len(left) * len(right), rows)) if out is None else out
    for place, column in enumerate(left):
        np.multiply(column, right, out=out[place * len(right) : (place + 1) * len(right)])
    return out
