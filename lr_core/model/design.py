"""The design matrix: an intercept and some terms."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from lr_core.model.terms import Term
from lr_core.numerics.arrays import Floats
from lr_core.numerics.solver import Fill

# Encoded values by column, all of one length.
Inputs = Mapping[str, Floats]


@dataclass(frozen=True)
class Design:
    terms: tuple[Term, ...]
    intercept: bool

    @cached_property
    def places(self) -> dict[str, slice]:
        """Where each term's columns lie."""
        ends = list(accumulate((term.width for term in self.terms), initial=int(self.intercept)))
        return {term.column: slice(*ends[i : i + 2]) for i, term in enumerate(self.terms)}

    @property
    def width(self) -> int:
        return self.intercept + sum(term.width for term in self.terms)

    @property
    def names(self) -> list[str]:
        return ["Intercept"] * self.intercept + [name for term in self.terms for name in term.names]

    def term(self, column: str) -> Term:
        return next(term for term in self.terms if term.column == column)

    def owner(self, position: int) -> str | None:
        """The table column behind a design column. None for the intercept."""
        places = self.places.items()
        return next((name for name, at in places if at.start <= position < at.stop), None)

    def filler(self, inputs: Inputs) -> Fill:
        def fill(rows: slice, out: Floats) -> None:
            if self.intercept:
                out[0] = 1
            for term in self.terms:
                term.fill(inputs[term.column][rows], out[self.places[term.column]])

        return fill

    def length(self, inputs: Inputs) -> int:
        return len(inputs[self.terms[0].column])

    def matrix(self, inputs: Inputs) -> Floats:
        """The whole design for a few rows, one design column to each row of the result."""
        out = np.empty((self.width, self.length(inputs)))
        self.filler(inputs)(slice(None), out)
        return out

    def to_user_units(self) -> Floats:
        """The matrix that turns the solver's centred coefficients into plain ones."""
        matrix = np.eye(self.width)
        for term in self.terms:
            place, expansion = self.places[term.column], term.expansion()
            matrix[place, place] = expansion[1:]
            if self.intercept:
                matrix[0, place] = expansion[0]
        return matrix
