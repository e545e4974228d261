"""`curved`: the misses follow a bend that the model cannot."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lr_core.analysis.verdict.evidence import (
    ENOUGH_SPARE_ROWS,
    FEWEST_SPARE_ROWS,
    Suspect,
    has_misses,
    orthonormal_model,
    root_weights,
)
from lr_core.analysis.verdict.finding import Finding, Offer, nothing_seen
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Floats
from lr_core.numerics.distributions import f_p_value
from lr_core.wording import spoken

# The false-alarm rate for each of the two trial bends, divided among the drivers.
CHANCE = 0.004
SMALLEST_GAIN = 0.05
# A looser p-value for the remaining rows, when an influential row shows the bend plainly.
CHANCE_OF_A_HINT = 0.1
WAVES = 5
NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Bend:
    along: Suspect
    f: float
    columns: int
    spare_rows: int
    tries: int
    # The share by which following the bend would cut the misses.
    gain: float

    def chance(self, inflation: float = 1.0) -> float:
        """The Bonferroni-corrected p-value, with F divided by `inflation` for dependent misses."""
        return self.tries * f_p_value(self.f / inflation, self.columns, self.spare_rows)


def find_bend(line: Fit, drivers: list[Suspect]) -> Bend | None:
    """The surest bend that would cut the typical miss by enough to matter."""
    bends = _bends(line, drivers)
    found = (bend for bend in bends if bend.gain >= SMALLEST_GAIN and bend.chance() < CHANCE)
    return min(found, key=Bend.chance, default=None)


def hints_at_a_bow(line: Fit, drivers: list[Suspect]) -> bool:
    bows = (bend for bend in _bends(line, drivers) if bend.columns == 1)
    return any(bow.chance() < CHANCE_OF_A_HINT for bow in bows)


def _bends(line: Fit, drivers: list[Suspect]) -> Iterator[Bend]:
    if not has_misses(line) or not line.curves:
        return
    # With one curve, a bend along the prediction would only be the categories' own slopes.
    drivers = [each for each in drivers if each.column is not None or len(line.curves) > 1]
    weights, model = root_weights(line), orthonormal_model(line)
    for driver in drivers:
        for trial in _trial_bends(line, driver):
            added = _new_directions(trial * weights, model)
            spare_rows = line.solution.degrees_of_freedom - len(added)
            if len(added) and spare_rows >= FEWEST_SPARE_ROWS - 1:
                f, gain = _f_and_gain(line, model, added, spare_rows)
                yield Bend(driver, f, len(added), spare_rows, len(drivers), gain)


def _trial_bends(line: Fit, driver: Suspect) -> tuple[Floats, Floats]:
    """Two sets of test columns: the next power for a simple bow, and cosines for any other bend."""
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


def _f_and_gain(line: Fit, model: Floats, added: Floats, spare_rows: int) -> tuple[float, float]:
    bend = (added @ line.weighted_residuals) @ added
    left = line.weighted_residuals - bend
    gained, variance = bend @ bend, left @ left / spare_rows
    if gained == 0:
        return 0.0, 0.0
    # Use the residual variance where the bend lies, if that is larger than the overall one.
    room = np.maximum(1 - np.sum(model**2, axis=0) - np.sum(added**2, axis=0), NEGLIGIBLE)
    noise = max(variance, (bend**2 / gained) @ (left**2 / room), NEGLIGIBLE * gained)
    return float(gained / len(added) / noise), 1 - math.sqrt(variance) / line.solution.sigma


def report(
    line: Fit, bend: Bend | None, better: Fit | None, offer: Offer | None, *, cured: bool = True
) -> Finding:
    """The `curved` finding. `better` is the proposed fit, which only bends less unless `cured`."""
    title = line.choices.title
    if bend is None:
        fine = f"The points do not bend away from the {title}."
        return nothing_seen("curved", line, ENOUGH_SPARE_ROWS, fine, "the points bend")
    seen = f"The points bend away from the {title}, so it"
    if better and better.choices.intercept != line.choices.intercept:
        seen = f"The points do not head for the origin, so a {title} through it"
    along = bend.along.name(line)
    message = f"{seen} is too high for some values of {along} and too low for others."
    if better:
        before, after = spoken(line.scores.rmse, 2), spoken(better.scores.rmse, 2)
        gain = "follows them better"
        if better.scores.rmse < line.scores.rmse and before != after:
            gain = f"would cut the typical miss from {before} to {after}"
        caveat = "" if cured else ", but no shape here follows the whole bend"
        message += f" {shape_in_words(line, better).capitalize()} {gain}{caveat}."
    return Finding("curved", "warning", message, offer=offer)


def shape_in_words(line: Fit, changed: Fit) -> str:
    title = changed.choices.title
    intercept = " with an intercept" if changed.choices.intercept > line.choices.intercept else ""
    return f"{'an' if title[0] in 'aeiou' else 'a'} {title}{intercept}"
