"""`collinear`: predictors that move together so closely that their effects blur."""

from dataclasses import dataclass

import numpy as np

from lr_core.analysis.verdict.evidence import ENOUGH_SPARE_ROWS, FEWEST_SPARE_ROWS, unit
from lr_core.analysis.verdict.finding import Finding, Offer, nothing_seen
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Floats
from lr_core.wording import listing

# Bounds on the variance inflation factor that triggers a warning. The limit rises with the rows.
LOWEST_LIMIT, HIGHEST_LIMIT = 10, 100
ROWS_A_STEP = 100
# A predictor is named in the overlap if its tie to the worst one is at least this share of the
# strongest tie.
PARTNER = 0.3


@dataclass(frozen=True)
class Overlap:
    together: list[str]
    # The predictors to drop so that the rest no longer overlap.
    spare: list[str]


def find_overlap(line: Fit, rows: int) -> Overlap | None:
    """The collinear predictors, or None. `line` may be an excerpt of a fit to `rows` rows."""
    if len(line.curves) < 2 or line.solution.degrees_of_freedom < FEWEST_SPARE_ROWS:
        return None
    names = [term.column for term in line.curves]
    inverse = _inverse_correlations(line)
    # Many predictors in few rows correlate by chance, so the limit is raised to allow for it.
    by_chance = (line.scores.n - 1) / (line.scores.n - len(names))
    limit = by_chance * np.clip(rows / ROWS_A_STEP, LOWEST_LIMIT, HIGHEST_LIMIT)
    worst = int(np.argmax(inverse.diagonal()))
    if inverse[worst, worst] < limit:
        return None
    ties = np.abs(inverse[worst])
    partners = ties >= PARTNER * np.delete(ties, worst).max()
    together = [name for name, partner in zip(names, partners, strict=True) if partner]

    places = [line.design.places[name].start for name in names]
    errors = np.linalg.norm(line.solution.inverse[places], axis=1)
    strength = np.abs(line.solution.coefficients[places]) / errors
    spare = []
    while (inflated := np.flatnonzero(inverse.diagonal() >= limit)).size:
        weakest = inflated[np.argmin(strength[inflated])]
        spare.append(names[weakest])
        # The inverse for the predictors that remain, without inverting again.
        inverse = inverse - np.outer(inverse[weakest], inverse[weakest] / inverse[weakest, weakest])
    return Overlap(together, spare)


def _inverse_correlations(line: Fit) -> Floats:
    """The inverse of the predictors' correlation matrix, whose diagonal holds their VIFs."""
    inputs = line.sample.inputs
    columns = np.array([unit(term.centred(inputs[term.column])) for term in line.curves])
    # The small ridge keeps the matrix invertible when predictors are nearly identical.
    return np.linalg.inv(columns @ columns.T + 1e-10 * np.eye(len(columns)))


def report(line: Fit, overlap: Overlap | None, offer: Offer | None) -> Finding:
    if overlap is None:
        fine = "The predictors differ enough to tell their effects apart."
        question = "the predictors move together"
        return nothing_seen("collinear", line, ENOUGH_SPARE_ROWS, fine, question)
    message = (
        f"{listing(overlap.together)} move together, so their separate effects are unreliable. "
        "Predictions for rows like these are not harmed."
    )
    return Finding("collinear", "warning", message, offer=offer)
