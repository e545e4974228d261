"""`slopes_differ`: the groups of a category need their own slopes, and the model gives them one."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lr_core.analysis.verdict.bend import NEGLIGIBLE, SMALLEST_GAIN
from lr_core.analysis.verdict.evidence import (
    ENOUGH_SPARE_ROWS,
    Suspect,
    fitted_scale_y,
    has_misses,
    orthonormal_model,
)
from lr_core.analysis.verdict.finding import Finding, Offer, nothing_seen
from lr_core.analysis.verdict.groups import TELLING_SPARE_ROWS, Grouping, grouping
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Floats
from lr_core.numerics.distributions import f_p_value
from lr_core.wording import about, listing

# False-alarm rates, each divided among its categories and the predictors.
CHANCE_IN_THE_MODEL = 0.005
CHANCE_BESIDE_IT = 0.003
# In noisy data a smaller gain matters too, if the slopes spread by this share of the common one.
WIDE_SPREAD, SMALLEST_GAIN_IF_WIDE = 0.5, 0.01
# A slope needs this many rows, and the groups need this many on average.
FEWEST_GROUP_ROWS, ROWS_A_GROUP = 3, 5


@dataclass(frozen=True)
class OwnSlope:
    level: str
    slope: float
    error: float


@dataclass(frozen=True)
class SlopeGap:
    category: str
    x: str
    # The groups that lie most surely below and above the common slope.
    low: OwnSlope
    high: OwnSlope
    f: float
    columns: int
    spare_rows: int
    limit: float
    # The typical miss with separate slopes.
    sigma: float

    def is_past_chance(self, inflation: float = 1.0) -> bool:
        return f_p_value(self.f / inflation, self.columns, self.spare_rows) < self.limit


def candidates(line: Fit, unused: list[str]) -> list[str]:
    """The categories to test. Empty if the fit has separate lines, as only one column can."""
    if line.choices.has_separate_lines or not line.curves:
        return []
    return list(dict.fromkeys([*line.sample.levels, *unused]))


def find_difference(line: Fit, drivers: list[Suspect], categories: list[str]) -> SlopeGap | None:
    """Of the categories whose slopes differ, the one that would leave the smallest misses."""
    drivers = [driver for driver in drivers if driver.column is not None]
    if not (categories and drivers and has_misses(line)):
        return None
    model = orthonormal_model(line)
    found: list[SlopeGap] = []
    inside = [name for name in categories if name in line.sample.levels]
    for name in categories:
        limit = CHANCE_IN_THE_MODEL / len(inside) if name in inside else 0
        limit = limit or CHANCE_BESIDE_IT / (len(categories) - len(inside))
        groups = grouping(line, name)
        if groups and len(groups.codes) >= ROWS_A_GROUP * len(groups.levels):
            found += _differences(line, model, groups, drivers, limit / len(drivers))
    found = [each for each in found if each.is_past_chance()]
    return min(found, key=lambda each: each.sigma, default=None)


def _differences(
    line: Fit, model: Floats, groups: Grouping, drivers: list[Suspect], limit: float
) -> Iterator[SlopeGap]:
    """The F test of separate against parallel lines, from sums within the groups.

    That spares a column for each level. Only differences large enough to matter are given.
    """
    root, codes = np.sqrt(groups.weights), groups.codes
    rows = np.vstack([model, line.weighted_residuals])[:, groups.known]
    rows = groups.centred(rows / root) * root
    squares, mixes = np.linalg.eigh(rows[:-1] @ rows[:-1].T)
    varies = squares > NEGLIGIBLE
    basis = (mixes[:, varies] / np.sqrt(squares[varies])).T @ rows[:-1]
    misses = rows[-1] - (basis @ rows[-1]) @ basis
    parallel_rows = len(codes) - len(basis) - len(groups.levels)
    y = fitted_scale_y(line)[groups.known] * root
    for driver in drivers:
        x = groups.centred(driver.values[None, groups.known])[0] * root
        lengths = np.sqrt(groups.sums(x**2))
        # Where x is constant within a group, rounding still leaves it a tiny length.
        has_slope = lengths**2 > NEGLIGIBLE * (groups.weights @ driver.values[groups.known] ** 2)
        has_slope &= np.bincount(codes) >= FEWEST_GROUP_ROWS
        if has_slope.sum() < 2:
            continue
        lengths[~has_slope] = np.inf
        own = x / lengths[codes]
        shared = np.reshape([groups.sums(own * column) for column in basis], (-1, len(lengths)))
        room, turns = np.linalg.eigh(np.diag(has_slope * 1.0) - shared.T @ shared)
        new = room > NEGLIGIBLE
        columns, spare_rows = int(new.sum()), parallel_rows - int(new.sum())
        if columns == 0 or spare_rows < ENOUGH_SPARE_ROWS:
            continue
        pulls = groups.sums(own * misses)
        tilts = turns[:, new] @ (pulls @ turns[:, new] / room[new])
        change = own * tilts[codes] - (shared @ tilts) @ basis
        left = misses - change
        gained, variance = change @ change, left @ left / spare_rows
        if gained <= NEGLIGIBLE * line.solution.residual_squares:
            continue
        gain = 1 - np.sqrt(variance * parallel_rows / (misses @ misses))
        is_wide = gained * (x @ x) > (WIDE_SPREAD * (x @ y)) ** 2
        if gain < (SMALLEST_GAIN_IF_WIDE if is_wide else SMALLEST_GAIN):
            continue
        # Use the residual variance where the slopes differ, if larger than the overall one.
        free = 1 - own**2 - groups.weights / groups.sums(groups.weights)[codes]
        noise = (change**2 / gained) @ (left**2 / np.maximum(free, NEGLIGIBLE))
        f = gained / columns / max(variance, noise, NEGLIGIBLE * gained)
        slopes, sigma = groups.sums(own * y) / lengths, float(np.sqrt(variance))
        order = np.flatnonzero(has_slope)[np.argsort(pulls[has_slope])]
        low, high = (
            OwnSlope(groups.levels[at], slopes[at], sigma / lengths[at]) for at in order[[0, -1]]
        )
        name = str(driver.column)
        yield SlopeGap(groups.name, name, low, high, f, columns, spare_rows, limit, sigma)


def report(
    line: Fit, found: SlopeGap | None, categories: list[str], offer: Offer | None
) -> Finding:
    if found is None:
        groups = f"the groups of {listing(categories, most=4)}"
        fine, question = f"One slope serves {groups}.", f"{groups} need their own slopes"
        return nothing_seen("slopes_differ", line, TELLING_SPARE_ROWS, fine, question)
    low, high = found.low, found.high
    figures = f", most clearly between {low.level} and {high.level}" * (found.columns > 1)
    is_plain = line.choices.shape == "line" and line.choices.intercept
    alone = {*line.choices.inputs} <= {found.x, found.category}
    if is_plain and alone and not line.curves[0].calendar:
        each = (f"{about(its.slope, its.error / 3)} for {its.level}" for its in (low, high))
        figures = f": {', but '.join(each)}"
    drawn = "Parallel lines hide" if found.category in line.choices.inputs else "One line hides"
    message = (
        f"The slope of {line.choices.y} on {found.x} differs by {found.category}{figures}. "
        f"{drawn} that."
    )
    return Finding("slopes_differ", "warning", message, offer=offer)
