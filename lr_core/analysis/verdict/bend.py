"""`curved`: the misses follow a bend that the model cannot."""

import math
from dataclasses import dataclass

import numpy as np

from lr_core.analysis.verdict.evidence import (
    ENOUGH_SPARE_ROWS,
    FEWEST_SPARE_ROWS,
    Driver,
    has_misses,
    root_weights,
)
from lr_core.analysis.verdict.finding import Finding, Offer, nothing_seen
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Floats
from lr_core.numerics.distributions import f_p_value
from lr_core.wording import number

# For each of the two trial bends, shared among the drivers.
CHANCE = 0.004
SMALLEST_GAIN = 0.05
WAVES = 5
NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Bend:
    along: Driver
    f: float
    columns: int
    spare_rows: int
    tries: int

    def chance(self, inflation: float = 1.0) -> float:
        """The p-value, if the noise makes bends `inflation` times as readily as it should."""
        return self.tries * f_p_value(self.f / inflation, self.columns, self.spare_rows)


def find_bend(line: Fit, drivers: list[Driver]) -> Bend | None:
    """The surest bend that would cut the typical miss by enough to matter."""
    if not has_misses(line) or not line.curves:
        return None
    # With one curve, a bend along the prediction would only be the categories' own slopes.
    drivers = [each for each in drivers if each.column is not None or len(line.curves) > 1]
    weights = root_weights(line)
    model = line.solution.inverse.T @ (line.design.matrix(line.sample.inputs) * weights)
    bends = []
    for driver in drivers:
        for trial in _trial_bends(line, driver):
            if test := _test(line, model, _new_directions(trial * weights, model)):
                bends.append(Bend(driver, *test, tries=len(drivers)))
    return min((bend for bend in bends if bend.chance() < CHANCE), key=Bend.chance, default=None)


def _trial_bends(line: Fit, driver: Driver) -> tuple[Floats, Floats]:
    """The next power finds a simple bow. Slow waves over the ranks find any other bend."""
    degree = line.choices.powers
    scaled = driver.values / (np.abs(driver.values).max() or 1)
    bow = scaled ** (2 if driver.column is None else degree + 1)
    waves = min(WAVES + degree - 1, line.solution.degrees_of_freedom // 3)
    # Wave zero is the constant that a fit through the origin lacks.
    turns = np.arange(line.choices.intercept, waves + 1)
    return bow[None], np.cos(np.pi * turns[:, None] * driver.places)


def _new_directions(trial: Floats, model: Floats) -> Floats:
    """Orthonormal rows for the part of `trial` that the model cannot already follow."""
    size = np.sum(trial**2)
    trial = trial - (trial @ model.T) @ model
    squares, mixes = np.linalg.eigh(trial @ trial.T)
    new = squares > NEGLIGIBLE * size
    return (mixes[:, new] / np.sqrt(squares[new])).T @ trial


def _test(line: Fit, model: Floats, added: Floats) -> tuple[float, int, int] | None:
    """F and its degrees of freedom, or None if the added columns gain too little."""
    spare_rows = line.solution.degrees_of_freedom - len(added)
    if len(added) == 0 or spare_rows < FEWEST_SPARE_ROWS - 1:
        return None
    bend = (added @ line.weighted_residuals) @ added
    left = line.weighted_residuals - bend
    variance = left @ left / spare_rows
    if math.sqrt(variance) > (1 - SMALLEST_GAIN) * line.solution.sigma:
        return None
    # Where the bend rests on one row, or on the noisy end of a fan, that noise is what counts.
    room = np.maximum(1 - np.sum(model**2, axis=0) - np.sum(added**2, axis=0), NEGLIGIBLE)
    gained = bend @ bend
    variance = max(variance, (bend**2 / gained) @ (left**2 / room), NEGLIGIBLE * gained)
    return float(gained / len(added) / variance), len(added), spare_rows


def report(line: Fit, bend: Bend | None, better: Fit | None, offer: Offer | None) -> Finding:
    if bend is None:
        fine = f"The points do not bend away from the {line.choices.title}."
        return nothing_seen("curved", line, ENOUGH_SPARE_ROWS, fine, "the points bend")
    along = bend.along.name(line)
    seen = (
        f"The points bend away from the {line.choices.title}, so it is too high for some values "
        f"of {along} and too low for others."
    )
    if better is None:
        return Finding("curved", "warning", seen)
    title = better.choices.title
    remedy = f"{'An' if title[0] in 'aeiou' else 'A'} {title}"
    if better.choices.intercept != line.choices.intercept:
        seen = f"The points do not head for the origin, so a {line.choices.title} forced through "
        seen += f"it is too high for some values of {along} and too low for others."
        remedy += " with an intercept"
    before, after = number(line.scores.rmse, 2), number(better.scores.rmse, 2)
    gain = "follows them better"
    if better.scores.rmse < line.scores.rmse and before != after:
        gain = f"would cut the typical miss from {before} to {after}"
    return Finding("curved", "warning", f"{seen} {remedy} {gain}.", offer=offer)
