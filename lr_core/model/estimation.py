"""Learns the terms from the rows and runs the solver, or says in plain words why it cannot."""

from dataclasses import replace

import numpy as np

from lr_core.errors import DataError
from lr_core.model.choices import ESTIMATED, Choices
from lr_core.model.design import Design
from lr_core.model.factors import Curve, Factor, Levels, centre_of, constant_column
from lr_core.model.sample import Sample
from lr_core.model.scatter import Scatter, learn_scatter
from lr_core.model.terms import Term
from lr_core.numerics.arrays import Floats
from lr_core.numerics.solver import RepeatedColumnError, Solution, solve
from lr_core.table.roles import MOST_LEVELS
from lr_core.table.values import calendar_of
from lr_core.wording import count, listing

MOST_COEFFICIENTS = 1000


def estimate(sample: Sample, choices: Choices) -> tuple[Sample, Design, Solution, Scatter | None]:
    """Builds the design and solves it. Estimated weights are refitted twice from the residuals."""
    design, scatter = _design(sample, choices), None
    y = np.log(sample.y) if choices.form.log_y else sample.y
    solution = _solved(design, sample, y, choices)
    for _ in range(2 if choices.weights == ESTIMATED else 0):
        scatter = learn_scatter(design, solution, sample.inputs, y, sample.weights)
        sample = replace(sample, weights=1 / scatter.variance(design, sample.inputs))
        solution = _solved(design, sample, y, choices)
    return sample, design, solution, scatter


def _design(sample: Sample, choices: Choices) -> Design:
    _require_rows(sample, 2)
    design = Design(tuple(_terms(sample, choices)), choices.intercept)
    if design.width > MOST_COEFFICIENTS:
        raise DataError(
            f"This model has {design.width:,} coefficients, and the limit is "
            f"{MOST_COEFFICIENTS:,}. Choose fewer predictors."
        )
    _require_rows(sample, design.width)
    return design


def _solved(design: Design, sample: Sample, y: Floats, choices: Choices) -> Solution:
    fill = design.filler(sample.inputs)
    try:
        return solve(fill, design.width, y, sample.weights, intercept=choices.intercept)
    except RepeatedColumnError as repeat:
        raise _explain(repeat, design, choices) from None
    except OverflowError:
        raise DataError(
            "These numbers are too large or too small to square. Give them in another unit."
        ) from None


def _terms(sample: Sample, choices: Choices) -> list[Term]:
    factors: list[Factor] = []
    log = choices.form.log_x
    # As in R: without an intercept, the first category stands in for it with all its levels.
    has_constant = choices.intercept
    for name in choices.x:
        if name in sample.levels:
            factors.append(Levels(name, _levels(sample, name), baseline=has_constant))
            has_constant = True
        else:
            centre = centre_of(name, sample.inputs[name], log=log)
            centre = centre if choices.intercept else float(log)
            factors.append(
                Curve(name, choices.powers, centre, log, calendar_of(sample.table, name))
            )
    terms = [Term((factor,)) for factor in factors]
    if choices.by is None:
        return terms
    groups = Levels(choices.by, sample.levels[choices.by], has_constant or not choices.parallel)
    # Separate lines through the origin differ in their slopes alone.
    if choices.intercept or choices.parallel:
        terms.append(Term((groups,)))
    if not choices.parallel:
        terms += [Term((groups, factor)) for factor in factors if not factor.is_category]
    return terms


def _levels(sample: Sample, name: str) -> tuple[str, ...]:
    levels = sample.levels[name]
    if len(levels) == 1:
        raise constant_column(name)
    if len(levels) > MOST_LEVELS or len(levels) == len(sample.y):
        raise DataError(
            f"“{name}” is text with {len(levels):,} different values in "
            f"{count(len(sample.y), 'row')}. A category must repeat, and can have at most "
            f"{MOST_LEVELS} levels. Choose another x."
        )
    return levels


def _require_rows(sample: Sample, needed: int) -> None:
    if len(sample.y) >= needed:
        return
    reasons = sample.left_out.value_counts().head(3)
    why = "; ".join(f"{reason} ({count(rows, 'row')})" for reason, rows in reasons.items())
    raise DataError(
        f"Too few rows: this model needs at least {needed}, and {len(sample.y)} can be used. "
        + (f"Left out: {why}." if why else "Add rows, or choose a simpler model.")
    )


def _explain(repeat: RepeatedColumnError, design: Design, choices: Choices) -> DataError:
    name = design.owner(repeat.column)
    owners = dict.fromkeys(design.owner(source) for source in repeat.sources)
    others = [f"“{other}”" for other in owners if other not in (None, name)]
    if others and name == choices.by and choices.has_separate_lines:
        return DataError(
            f"Within some group of “{name}”, {listing(others)} cannot be told apart from the group "
            "or from each other. Drop a predictor, or use parallel lines."
        )
    if others:
        return DataError(
            f"“{name}” repeats {listing(others)}: it can be worked out from "
            f"{'them' if len(others) > 1 else 'it'}, so their effects cannot be told apart. "
            "Drop one of these predictors."
        )
    if choices.powers > 1:
        return DataError(
            f"“{name}” has too few different values for a {choices.title}. Lower the degree."
        )
    return constant_column(str(name))
