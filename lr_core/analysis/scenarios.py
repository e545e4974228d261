"""What if? Cases compared with a baseline, changes to every row, and goal seek."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from lr_core.analysis.cases import Answer, Case, Value, answer, bounds_of, encode_case, typical_case
from lr_core.analysis.differences import Difference, between_cases, of_the_total
from lr_core.errors import DataError
from lr_core.model import inverse, prediction
from lr_core.model.design import Inputs
from lr_core.model.factors import Curve
from lr_core.model.fit import Fit
from lr_core.table.roles import holds_years
from lr_core.wording import cell


@dataclass(frozen=True)
class Scenario:
    """A named case. An input that it does not set stays at the baseline's value."""

    name: str
    inputs: tuple[tuple[str, Value], ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "inputs", tuple(dict(self.inputs).items()))


@dataclass(frozen=True)
class Shift:
    """One input changed on every row, by an amount or by a percentage."""

    column: str
    amount: float
    percent: bool = True

    @property
    def name(self) -> str:
        sign = "+" if self.amount >= 0 else ""
        return f"{self.column} {sign}{cell(float(self.amount))}{'%' * self.percent}"


@dataclass(frozen=True)
class Outcome:
    name: str
    answer: Answer
    difference: Difference
    # How much of the difference each input made. They add up to it.
    contributions: dict[str, float]


@dataclass(frozen=True)
class Comparison:
    baseline: Answer
    outcomes: tuple[Outcome, ...]


@dataclass(frozen=True)
class TotalChange:
    """What a Shift does to the total of y over the fitted rows."""

    name: str
    difference: Difference
    rows: int
    rows_outside: int


def compare_scenarios(
    line: Fit, scenarios: Sequence[Scenario], baseline: Case | None = None, level: float = 0.95
) -> Comparison:
    """Each scenario against the baseline, which is the typical case unless given."""
    start = _case(line, baseline or {})
    before = encode_case(line, start)
    outcomes = []
    for scenario in scenarios:
        case = _case(line, start | dict(scenario.inputs))
        after = encode_case(line, case)
        difference = between_cases(line, before, after, level)
        parts = _contributions(line, before, after, difference)
        outcomes.append(Outcome(scenario.name, answer(line, case), difference, parts))
    return Comparison(answer(line, start), tuple(outcomes))


def change_every_row(line: Fit, shift: Shift, level: float = 0.95) -> TotalChange:
    factor = _curve(line, shift.column)
    if shift.percent and (factor.calendar or holds_years(line.table, factor.column)):
        held, unit = ("dates", "days") if factor.calendar else ("years", "years")
        raise DataError(
            f"“{factor.column}” holds {held}, so move it by {unit}, not by a percentage."
        )
    values = line.sample.inputs[factor.column]
    moved = values * (1 + shift.amount / 100) if shift.percent else values + shift.amount
    if not factor.takes(moved).all():
        raise DataError(
            f"“{shift.name}” takes some rows to zero or below, where a {line.choices.title} has "
            "no value. Try a smaller change."
        )
    after = line.sample.inputs | {factor.column: moved}
    outside = int(prediction.outside(line, after)[factor.column].sum())
    difference = of_the_total(line, after, level)
    return TotalChange(shift.name, difference, len(values), outside)


def goal_seek(line: Fit, column: str, target: float, others: Case | None = None) -> list[Answer]:
    """Each value of one input that gives `target`, those within the data first. Maybe none."""
    factor = _curve(line, column)
    if not isinstance(target, Real):
        raise DataError(f"The target must be a number, not “{target}”.")
    case = _case(line, others or {})
    found = inverse.solutions(line, factor, encode_case(line, case), np.array([float(target)]))[0]
    values = pd.Series(factor.decode(np.unique(found[factor.takes(found)]))).dropna().tolist()
    answers = [answer(line, case | {column: value}) for value in values]
    return sorted(answers, key=lambda each: column in each.outside)


def looks_impossible(line: Fit, column: str, value: Value) -> bool:
    """Whether an input is past a limit that its column seems to keep to, as a negative price is."""
    if not isinstance(value, int | float):
        return False
    floor, ceiling = bounds_of(line, column)
    slack = 1e-9 * max(np.abs(line.extent[column]))
    return not floor - slack <= value <= ceiling + slack


def _case(line: Fit, given: Case) -> dict[str, Value]:
    for name in given:
        if name not in (*line.choices.inputs, line.choices.weights_column):
            raise DataError(f"“{name}” is not an input of this model.")
    return typical_case(line) | dict(given)


def _curve(line: Fit, column: str) -> Curve:
    for factor in line.curves:
        if factor.column == column:
            return factor
    raise DataError(f"“{column}” is not a number or date input of this model.")


def _contributions(
    line: Fit, before: Inputs, after: Inputs, difference: Difference
) -> dict[str, float]:
    """Each input's part of the difference: the average of changing it first and last."""
    names = line.choices.inputs

    def level(inputs: Inputs) -> float:
        return float(prediction.on_fitted_scale(line, inputs)[0])

    start, end = level(before), level(after)
    first = np.array([level({**before, name: after[name]}) - start for name in names])
    last = np.array([end - level({**after, name: before[name]}) for name in names])
    moves = (first + last) / 2
    scale = 1.0
    if line.choices.form.log_y:  # effects multiply, so each takes its share of the change in ln y
        scale = difference.estimate / moves.sum() if moves.sum() else difference.baseline
    return dict(zip(names, (moves * scale).tolist(), strict=True))
