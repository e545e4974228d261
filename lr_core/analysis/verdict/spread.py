"""`uneven_spread`: the misses are larger at one end than at the other."""

import math
from dataclasses import dataclass

import numpy as np

from lr_core.analysis.verdict.evidence import (
    ENOUGH_SPARE_ROWS,
    Suspect,
    correlation,
    has_misses,
    unit,
)
from lr_core.analysis.verdict.finding import Finding, Offer, nothing_seen
from lr_core.model.fit import Fit
from lr_core.model.scatter import LARGEST_SQUARE
from lr_core.numerics.arrays import Floats
from lr_core.numerics.distributions import f_p_value

# False-alarm rates, divided among the drivers. A fan is far more common than a bow tie.
CHANCE_OF_A_FAN = 0.012
CHANCE_OF_A_BOW_TIE = 0.002
# The misses are compared at the two ends, this share of the rows in from each.
END = 0.025
SMALLEST_RATIO = 1.8
TELLING_SPARE_ROWS = 18


@dataclass(frozen=True)
class Fan:
    along: Suspect
    both_ends: bool
    grows: bool
    # The average miss at the wide end, over that of all rows.
    widest: float
    f: float
    spare_rows: int
    limit: float

    def is_past_chance(self, inflation: float = 1.0) -> bool:
        return f_p_value(self.f / inflation, 1, self.spare_rows) < self.limit


def find_fan(line: Fit, drivers: list[Suspect]) -> Fan | None:
    spare_rows = line.solution.degrees_of_freedom
    if spare_rows < ENOUGH_SPARE_ROWS or not has_misses(line) or line.y_has_two_values:
        return None
    # Standardise for leverage, and skip rows that are fitted exactly.
    free = line.leverage < 0.99
    sizes = np.abs(line.weighted_residuals[free]) / np.sqrt(1 - line.leverage[free])
    ratio = SMALLEST_RATIO
    if line.scatter is not None:
        # Estimated weights equalise the squared misses, which set the range, so test the squares.
        sizes, ratio = np.minimum((sizes / line.solution.sigma) ** 2, LARGEST_SQUARE), ratio**2
    fans = []
    for driver in drivers:
        # Ranks alone would miss a long tail, and values alone would be dominated by it.
        values = driver.values[free]
        rising = unit(driver.places[free]) + unit(np.clip(values, *_ends(values)))
        outward = unit(np.abs(driver.places[free] - 0.5))
        for order, chance in ((rising, CHANCE_OF_A_FAN), (outward, CHANCE_OF_A_BOW_TIE)):
            r = correlation(order, sizes)
            f = r**2 * spare_rows / max(1 - r**2, 1e-12)
            if f < 1:
                continue
            narrow, wide = _sizes_at_ends(order, sizes)
            if wide > ratio * narrow:
                limit = chance / len(drivers)
                fans.append(Fan(driver, order is outward, r > 0, wide, f, spare_rows, limit))
    return max((fan for fan in fans if fan.is_past_chance()), key=lambda fan: fan.f, default=None)


def fan_along(driver: Suspect) -> Fan:
    """A Fan that counts as significant, for when other evidence has already shown it."""
    return Fan(driver, False, True, 1.0, math.inf, 1, CHANCE_OF_A_FAN)


def _sizes_at_ends(order: Floats, sizes: Floats) -> list[float]:
    """The two ends of a line through `sizes`, smaller first, relative to their mean."""
    return sorted(1 + _ends(order) * (order @ sizes) / (order @ order) / sizes.mean())


def _ends(values: Floats) -> Floats:
    inset = math.ceil(END * len(values))
    return np.sort(values)[[inset, -1 - inset]]


def report(line: Fit, fan: Fan | None, offer: Offer | None) -> Finding:
    if fan is None:
        fine = "The misses are about equally large throughout."
        question = "the misses are equally large throughout"
        return nothing_seen("uneven_spread", line, TELLING_SPARE_ROWS, fine, question)
    along = fan.along.name(line)
    if fan.both_ends:
        seen = f"are {'larger' if fan.grows else 'smaller'} at both ends of {along}"
        wide, narrow = "at the ends", "in the middle"
    else:
        seen = f"grow with {along}" if fan.grows else f"shrink as {along} grows"
        wide, narrow = "for large values", "for small values"
        if any(term.calendar for term in line.curves if term.column == fan.along.column):
            wide, narrow = "for late dates", "for early dates"
    if not fan.grows:
        wide, narrow = narrow, wide
    subject = "Misses"
    if line.choices.weights is not None:
        subject = "Weighted misses"
    elif line.choices.form.log_y:
        subject = f"Misses, as a share of {line.choices.y},"
    message = f"{subject} {seen}, so the range is too narrow {wide} and too wide {narrow}."
    return Finding("uneven_spread", "warning", message, offer=offer)
