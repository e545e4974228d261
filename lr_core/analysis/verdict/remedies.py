"""Finds the change that mends a fault. Each is tested by refitting before it is offered."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from lr_core.analysis.shapes import LINE, LOG_SHAPES, POLYNOMIALS, Changes
from lr_core.analysis.verdict.bend import (
    SMALLEST_GAIN,
    Bend,
    find_bend,
    hints_at_a_bow,
    shape_in_words,
)
from lr_core.analysis.verdict.evidence import Suspect, drivers, without
from lr_core.analysis.verdict.finding import Offer
from lr_core.analysis.verdict.groups import MOST_BLANK
from lr_core.analysis.verdict.influence import find_influential
from lr_core.analysis.verdict.spread import Fan, fan_along, find_fan
from lr_core.errors import DataError
from lr_core.model.choices import ESTIMATED, WEIGHTINGS
from lr_core.model.fit import Fit
from lr_core.model.sample import weighted_by
from lr_core.numerics.arrays import Positions
from lr_core.wording import count

# An offer may cost this share of the rows, such as a zero under a logarithm. Its label says so.
MOST_LOST = 0.05
# Weights explain far rows only if the other rows favour them by this much (twice the log ratio).
FAVOURED = 4.0
# A calibration's few standards often include blanks, which 1/x weights cannot take.
MOST_BLANKS = 0.25
# The BIC penalty assumes at most this many rows, so that a tiny gain cannot justify another term.
RANKING_ROWS = 200


@dataclass(frozen=True, eq=False)
class Look:
    """Cached diagnostics of one fit. Bends and fans are judged on `calm`: no influential rows."""

    fit: Fit

    @cached_property
    def influential(self) -> Positions:
        return find_influential(self.fit)

    @cached_property
    def calm(self) -> Fit:
        return (without(self.fit, self.influential) if len(self.influential) else None) or self.fit

    @cached_property
    def drivers(self) -> list[Suspect]:
        return drivers(self.calm)

    @cached_property
    def bend(self) -> Bend | None:
        return find_bend(self.calm, self.drivers)

    @cached_property
    def faint_bend(self) -> Bend | None:
        """A bend that shows mostly in the influential rows, so that either may be the fault."""
        if self.calm is self.fit or not hints_at_a_bow(self.calm, self.drivers):
            return None
        return find_bend(self.fit, drivers(self.fit))

    @cached_property
    def fan(self) -> Fan | None:
        return find_fan(self.calm, self.drivers) or self._fan_behind_far_rows()

    def _fan_behind_far_rows(self) -> Fan | None:
        """A fan that explains the influential rows, which `calm` would hide by removing them."""
        calm = self.calm
        if calm is self.fit or calm.choices.weights is not None:
            return None
        for weights in WEIGHTINGS:
            others = attempt(calm, {"weights": weights}, MOST_BLANKS)
            if others is None or (plain := _on_rows_of(calm, others)) is None:
                continue
            if (_bic_per_row(plain) - _bic_per_row(others)) * others.scores.n > FAVOURED:
                whole = attempt(self.fit, {"weights": weights}, MOST_BLANKS)
                if whole and not len(find_influential(whole)):
                    name = weighted_by(calm.table, calm.choices)
                    along = [each for each in self.drivers if each.column == name]
                    return fan_along(along[0]) if along else None
        return None

    @property
    def is_clean(self) -> bool:
        return not (len(self.influential) or self.bend or self.fan)


@dataclass(frozen=True, eq=False)
class Remedy:
    offer: Offer
    # A look at the excerpt after the change.
    look: Look
    refit: Callable[[], Fit]

    @cached_property
    def whole(self) -> Fit:
        return self.refit()


def attempt(line: Fit, changes: Changes, most_lost: float = MOST_LOST) -> Fit | None:
    with suppress(DataError):
        changed = line.refit(**changes)
        if changed.scores.n >= line.scores.n - math.ceil(most_lost * line.scores.n):
            return changed
    return None


def _on_rows_of(line: Fit, other: Fit) -> Fit | None:
    lost = np.flatnonzero(~np.isin(line.sample.positions, other.sample.positions))
    return without(line, lost) if len(lost) else line


def remedy(
    line: Fit, look: Look, changes: Changes, label: str, most_lost: float = MOST_LOST
) -> Remedy | None:
    """A Remedy that makes `changes` to the whole fit, or None. `look` already has them."""
    if look.fit.table is line.table:
        lost, whole = line.scores.n - look.fit.scores.n, look.fit
    elif changes == {"weights": ESTIMATED}:
        # Estimated weights lose no row and are slow on a large table, so refit only on demand.
        return Remedy(Offer(label, changes), look, lambda: attempt(line, changes) or line)
    elif (changed := attempt(line, changes, most_lost)) is not None:
        lost, whole = line.scores.n - changed.scores.n, changed
    else:
        return None
    if lost > 0:
        label += f" (leaves out {count(lost, 'row')})"
    return Remedy(Offer(label, changes), look, lambda: whole)


def better_shape(line: Fit, look: Look) -> Remedy | None:
    """The best shape by BIC that leaves no fault, or else no bend, or else smaller misses."""
    shapes = [LINE, *POLYNOMIALS, *LOG_SHAPES]
    trials = _ranked(look.fit, shapes, most_lost=0)
    if not line.choices.intercept:
        # Adding an intercept is the simplest remedy, and keeps the user's shape.
        trials = _ranked(look.fit, [{"intercept": True}], most_lost=0) + trials
        trials += _ranked(look.fit, [{**shape, "intercept": True} for shape in shapes], most_lost=0)
    gainful = (1 - SMALLEST_GAIN) * look.fit.scores.rmse
    for acceptable in (
        lambda trial: trial.is_clean,
        lambda trial: not trial.bend and trial.fit.scores.rmse < look.fit.scores.rmse,
        lambda trial: trial.fit.scores.rmse < gainful,
    ):
        passing = ((changes, trial) for changes, trial in trials if acceptable(trial))
        if found := next(_remedies(line, passing, most_lost=0), None):
            return found
    return None


def evener_spread(line: Fit, look: Look) -> Remedy | None:
    """A remedy for uneven spread that loses no row: fixed weights, estimated ones, or a new shape.

    The first that leaves no fault is chosen, or else one that leaves no fan, or else a smaller fan.
    """
    plain = [None, *WEIGHTINGS] if line.choices.weights_column is None else []
    seen: list[tuple[Changes, Look]] = []

    def trials() -> Iterator[tuple[Changes, Look]]:
        weightings: list[Changes] = [{"weights": each} for each in plain]
        for options in (weightings, [{"weights": ESTIMATED}], [LINE, *LOG_SHAPES]):
            seen.extend(ranked := _ranked(look.fit, options, most_lost=0))
            yield from ranked

    clean = ((changes, trial) for changes, trial in trials() if not trial.fan and trial.is_clean)
    if found := next(_remedies(line, clean, most_lost=0), None):
        return found
    estimated = [trial for trial in seen if trial[0].get("weights") == ESTIMATED]
    even = (trial for trial in estimated + seen if "weights" in trial[0] and not trial[1].fan)
    evener = (trial for trial in estimated if _bic_per_row(trial[1].fit) < _bic_per_row(look.fit))
    return next(_remedies(line, chain(even, evener), most_lost=0), None)


def separate_lines(line: Fit, look: Look, name: str) -> Remedy | None:
    changes: dict[str, Any] = {"by": name, "parallel": False}
    before = line.choices.by
    if before not in (None, name) and line.table.kind(str(before)) == "text":
        changes["x"] = (*line.choices.x, before)
    trial = attempt(look.fit, changes, MOST_BLANK)
    label = f"Fit a line for each {name}"
    return remedy(line, Look(trial), changes, label, MOST_BLANK) if trial else None


def is_likelier(first: Remedy, second: Remedy) -> bool:
    return _bic_per_row(first.look.calm) < _bic_per_row(second.look.calm)


def _ranked(line: Fit, options: Iterable[Changes], most_lost: float) -> list[tuple[Changes, Look]]:
    fits = [(changes, attempt(line, changes, most_lost)) for changes in options]
    trials = [(changes, Look(fit)) for changes, fit in fits if fit and fit.choices != line.choices]
    return sorted(trials, key=lambda trial: _bic_per_row(trial[1].fit))


def _bic_per_row(line: Fit) -> float:
    """BIC divided by the rows, on y's own scale so that logarithms and weights compare fairly."""
    sample, rows = line.sample, min(line.scores.n, RANKING_ROWS)
    if line.solution.degrees_of_freedom == 0:
        return math.inf
    solution = line.solution
    missed = max(solution.residual_squares, 1e-20 * solution.total_squares, 1e-300)
    misfit = math.log(missed / line.scores.n)
    if line.choices.form.log_y:
        misfit += 2 * np.log(sample.y).mean()
    if sample.weights is not None:
        misfit -= np.log(sample.weights).mean()
    return misfit + line.design.width * math.log(rows) / rows


def _remedies(
    line: Fit, trials: Iterable[tuple[Changes, Look]], most_lost: float
) -> Iterator[Remedy]:
    for changes, trial in trials:
        if found := remedy(line, trial, changes, _label(line, trial.fit, changes), most_lost):
            yield found


def _label(line: Fit, changed: Fit, changes: Changes) -> str:
    if "weights" in changes:
        if changes["weights"] is None:
            return "Use no weights"
        if changes["weights"] == ESTIMATED:
            return "Let the range follow the scatter"
        square = "²" if WEIGHTINGS[changes["weights"]] == 2 else ""
        return f"Weight by 1/{weighted_by(changed.table, changed.choices)}{square}"
    return f"Use {shape_in_words(line, changed)}"
