"""`no_relationship` and `few_rows`: whether there is anything to trust, and enough to judge by."""

import numpy as np

from lr_core.analysis.verdict.evidence import ENOUGH_SPARE_ROWS, fitted_scale_y
from lr_core.analysis.verdict.finding import Finding, Offer
from lr_core.model.fit import Fit
from lr_core.numerics.distributions import f_p_value
from lr_core.wording import count, listing, percent

# Shares of the variation explained, adjusted for the number of coefficients.
TRIFLE = 0.01
WEAK = 0.10
# The p-value that a weak relationship must beat, and the one for any other.
CHANCE_IF_WEAK = 0.02
CHANCE = 0.05
EXPLORE = Offer("Open Explore", page="explore")


def against_flat(line: Fit) -> tuple[float, float]:
    """Adjusted R² and its p-value, against a flat line even for a fit through the origin.

    With groups, each has its own flat line, so differences between groups do not count for x.
    """
    scores, solution, by = line.scores, line.solution, line.choices.by
    if line.choices.intercept and by is None:
        return scores.adjusted_r_squared, scores.f_p_value
    y = fitted_scale_y(line)
    weights = np.ones(len(y)) if line.sample.weights is None else line.sample.weights
    codes = np.zeros(len(y), np.intp) if by is None else line.sample.inputs[by].astype(np.intp)
    means = np.bincount(codes, weights * y) / np.bincount(codes, weights)
    flat = float(weights @ (y - means[codes]) ** 2)
    if flat <= solution.residual_squares:
        return 0.0, 1.0
    if solution.sigma == 0:
        return 1.0, 0.0
    slopes = max(line.design.width - len(means), 1)
    f = (flat - solution.residual_squares) / slopes / solution.sigma**2
    adjusted = 1 - solution.sigma**2 * (len(y) - len(means)) / flat
    return adjusted, f_p_value(f, slopes, solution.degrees_of_freedom)


def is_flat(line: Fit) -> bool:
    explained, chance = against_flat(line)
    return explained < TRIFLE or (explained < WEAK and chance > CHANCE_IF_WEAK)


def relationship(line: Fit, *, hidden: bool) -> Finding:
    """The `no_relationship` finding. `hidden` says that another finding explains a flat fit."""
    code, y, x = "no_relationship", line.choices.y, listing(line.choices.x, most=4)
    if line.sample.y[0] == line.sample.y[-1] and np.ptp(line.sample.y) == 0:
        message = f"{y} is the same in every row: there is nothing to explain."
        return Finding(code, "warning", message)
    if is_flat(line) and hidden:
        message = f"Whether {y} goes with {x} cannot be judged until the other findings are mended."
        return Finding(code, "unknown", message)
    if is_flat(line) and line.solution.degrees_of_freedom >= ENOUGH_SPARE_ROWS:
        share = line.scores.fitted_r_squared
        only = f" (R² is {percent(share)})" if line.choices.shape == "line" and share < WEAK else ""
        if line.choices.by is not None:
            only = f" within each {line.choices.by}"
        message = f"The data fit a flat line about as well{only}, so knowing {x} hardly helps to "
        return Finding(code, "warning", f"{message}predict {y}.", offer=EXPLORE)
    chance = against_flat(line)[1]
    if chance <= CHANCE < line.choices.allowing_for_the_pick(chance):
        message = (
            f"{x} is the best of {line.choices.picked_from:,} columns tried, and the best of so "
            f"many could go with {y} this closely by chance."
        )
        return Finding(code, "warning", message, offer=EXPLORE)
    if chance > CHANCE:
        rows = count(line.scores.n, "row")
        return Finding(code, "unknown", f"{rows} are not enough to tell whether {y} goes with {x}.")
    return Finding(code, "fine", f"{y} goes with {x} more closely than chance would explain.")


def enough_rows(line: Fit) -> Finding:
    rows, spare_rows = count(line.scores.n, "row"), line.solution.degrees_of_freedom
    if spare_rows >= ENOUGH_SPARE_ROWS:
        return Finding("few_rows", "fine", f"{rows} are enough to check the shape.")
    if spare_rows == 0:
        message = f"With only {rows}, the fit passes through every one, whatever the truth is."
    else:
        model = f" of a model with {line.design.width} coefficients" * (line.design.width > 2)
        message = f"{rows} are too few to check the shape{model}, so take the answer as rough."
    return Finding("few_rows", "unknown", message)
