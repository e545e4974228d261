"""Learns the terms from the rows and runs the solver, or says in plain words why it cannot."""

import numpy as np

from lr_core.errors import DataError
from lr_core.model.choices import Choices
from lr_core.model.design import Design
from lr_core.model.sample import Sample
from lr_core.model.terms import Curve, Levels, Term, centre_of, constant_column
from lr_core.numerics.solver import RepeatedColumnError, Solution, solve
from lr_core.table.roles import MOST_LEVELS
from lr_core.table.values import calendar_of
from lr_core.wording import count, listing

MOST_COEFFICIENTS = 1000


def estimate(sample: Sample, choices: Choices) -> tuple[Design, Solution]:
    _require_rows(sample, 2)
    design = Design(tuple(_terms(sample, choices)), choices.intercept)
    if design.width > MOST_COEFFICIENTS:
        raise DataError(
            f"This model has {design.width:,} coefficients, and the limit is "
            f"{MOST_COEFFICIENTS:,}. Choose fewer predictors."
        )
    _require_rows(sample, design.width)
    y = np.log(sample.y) if choices.form.log_y else sample.y
    fill = design.filler(sample.inputs)
    try:
        return design, solve(fill, design.width, y, sample.weights, intercept=choices.intercept)
    except RepeatedColumnError as repeat:
        raise _explain(repeat, design, choices) from None
    except OverflowError:
        raise DataError(
            "These numbers are too large or too small to square. Give them in another unit."
        ) from None


def _terms(sample: Sample, choices: Choices) -> list[Term]:
    terms: list[Term] = []
    log = choices.form.log_x
    # As in R: without an intercept, the first category stands in for it with all its levels.
    has_constant = choices.intercept
    for name in choices.x:
        if name in sample.levels:
            terms.append(Levels(name, _levels(sample, name), baseline=has_constant))
            has_constant = True
        else:
            centre = centre_of(name, sample.inputs[name], log=log)
            centre = centre if choices.intercept else float(log)
            terms.append(Curve(name, choices.powers, centre, log, calendar_of(sample.table, name)))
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
