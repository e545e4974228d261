"""The design matrix: an intercept and some terms."""

from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate, product

import numpy as np

from lr_core.model.factors import Curve, Factor, Levels
from lr_core.model.terms import Inputs, Term
from lr_core.numerics.arrays import Floats
from lr_core.numerics.solver import Fill, blocks

__all__ = ["Design", "Inputs"]


@dataclass(frozen=True)
class Design:
    """The model's terms. A product follows its first factor, so an input's columns are adjacent."""

    terms: tuple[Term, ...]
    intercept: bool

    @cached_property
    def factors(self) -> tuple[Factor, ...]:
        """One for each input of the model."""
        return tuple({each.column: each for term in self.terms for each in term.factors}.values())

    @property
    def curves(self) -> list[Curve]:
        return [factor for factor in self.factors if isinstance(factor, Curve)]

    @property
    def categories(self) -> list[Levels]:
        return [factor for factor in self.factors if isinstance(factor, Levels)]

    @cached_property
    def term_places(self) -> dict[tuple[str, ...], slice]:
        """Where each term's design columns lie, by the table columns of its factors."""
        ends = list(accumulate((term.width for term in self.terms), initial=int(self.intercept)))
        return {term.columns: slice(*ends[i : i + 2]) for i, term in enumerate(self.terms)}

    @cached_property
    def places(self) -> dict[str, slice]:
        """Where each input's columns lie. A group's include its own slopes."""
        places: dict[str, slice] = {}
        for (name, *_), at in self.term_places.items():
            places[name] = slice(places.get(name, at).start, at.stop)
        return places

    @property
    def width(self) -> int:
        return self.intercept + sum(term.width for term in self.terms)

    @property
    def names(self) -> list[str]:
        return ["Intercept"] * self.intercept + [name for term in self.terms for name in term.names]

    def factor(self, column: str) -> Factor:
        return next(factor for factor in self.factors if factor.column == column)

    def owner(self, position: int) -> str | None:
        """The table column behind a design column. None for the intercept."""
        places = self.places.items()
        return next((name for name, at in places if at.start <= position < at.stop), None)

    def filler(self, inputs: Inputs) -> Fill:
        places, products = self.term_places, [term for term in self.terms if term.factors[1:]]

        def fill(rows: slice, out: Floats) -> None:
            if self.intercept:
                out[0] = 1
            own = {}
            for factor in self.factors:
                alone = places.get((factor.column,))
                columns = np.empty((factor.width, out.shape[1])) if alone is None else out[alone]
                factor.fill(inputs[factor.column][rows], columns)
                own[factor.column] = columns
            for term in products:
                term.from_factors(own, out[places[term.columns]])

        return fill

    def length(self, inputs: Inputs) -> int:
        return len(inputs[self.factors[0].column])

    def matrix(self, inputs: Inputs) -> Floats:
        """The whole design for a few rows, one design column to each row of the result."""
        out = np.empty((self.width, self.length(inputs)))
        self.filler(inputs)(slice(None), out)
        return out

    def times(self, coefficients: Floats, inputs: Inputs) -> Floats:
        out = np.empty(self.length(inputs))
        for part, block in blocks(self.filler(inputs), len(out), self.width):
            np.matmul(coefficients, block, out=out[part])
        return out

    def along(self, column: str, case: Inputs) -> Floats:
        """The coefficient weights that give this input's effect, at one case of the other inputs.

        The result has a column for each of the input's own design columns. For a straight line, the
        coefficients times that column are its slope.
        """
        own = {column: np.eye(self.factor(column).width)}
        out = np.zeros((self.width, len(own[column])))
        for term in (term for term in self.terms if column in term.columns):
            for factor in (each for each in term.factors if each.column not in own):
                own[factor.column] = np.empty((factor.width, 1))
                factor.fill(case[factor.column][:1], own[factor.column])
            term.from_factors(own, out[self.term_places[term.columns]])
        return out

    def to_user_units(self) -> Floats:
        """The matrix that turns the solver's centred coefficients into plain ones.

        Multiplied out, a centred term adds to every term that is made of some of its factors.
        """
        matrix = np.eye(self.width)
        places = self.term_places | ({(): slice(0, 1)} if self.intercept else {})
        for term in self.terms:
            expansions = [factor.expansion() for factor in term.factors]
            for kept in product((False, True), repeat=len(expansions)):
                part = tuple(name for name, keep in zip(term.columns, kept, strict=True) if keep)
                if part in places:
                    pairs = zip(expansions, kept, strict=True)
                    blocks = [each[1:] if keep else each[:1] for each, keep in pairs]
                    matrix[places[part], places[term.columns]] = reduce(np.kron, blocks)
        return matrix
