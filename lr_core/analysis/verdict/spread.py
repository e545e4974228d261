"""`uneven_spread`: the misses are larger at one end than at the other."""

import math
from dataclasses import dataclass

import numpy as np

from lr_core.analysis.verdict.evidence import ENOUGH_SPARE_ROWS, Driver, correlation, has_misses
from lr_core.analysis.verdict.finding import Finding, Offer, nothing_seen
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Floats
from lr_core.numerics.distributions import f_p_value

# Shared among the drivers. A fan is far more common than a bow tie.
CHANCE_OF_A_FAN = 0.012
CHANCE_OF_A_BOW_TIE = 0.002
# The misses in the fifth of the rows at each end are compared.
END = 0.2
SMALLEST_RATIO = 1.6
TELLING_SPARE_ROWS = 18


@dataclass(frozen=True)
class Fan:
    along: Driver
    both_ends: bool
    grows: bool
    chance: float
    # The average miss at the wide end, over that of all rows.
    widest: float


def find_fan(line: Fit, drivers: list[Driver]) -> Fan | None:
    spare_rows = line.solution.degrees_of_freedom
    if spare_rows < ENOUGH_SPARE_ROWS or not has_misses(line) or line.y_has_two_values:
        return None
    # A row that pulls the line to itself has a smaller miss, and one alone in its level has none.
    free = line.leverage < 0.99
    sizes = np.abs(line.weighted_residuals[free]) / np.sqrt(1 - line.leverage[free])
    fans = []
    for driver in drivers:
        places = driver.places[free]
        for both_ends, order, limit in (
            (False, places, CHANCE_OF_A_FAN),
            (True, np.abs(places - 0.5), CHANCE_OF_A_BOW_TIE),
        ):
            r = correlation(order, sizes)
            chance = f_p_value(r**2 * spare_rows / max(1 - r**2, 1e-12), 1, spare_rows)
            if chance * len(drivers) < limit:
                narrow, wide = _ends(order * math.copysign(1, r), sizes)
                if wide > SMALLEST_RATIO * narrow:
                    fans.append(Fan(driver, both_ends, r > 0, chance, wide / sizes.mean()))
    return min(fans, key=lambda fan: fan.chance, default=None)


def _ends(order: Floats, sizes: Floats) -> tuple[float, float]:
    low, high = np.quantile(order, [END, 1 - END])
    # Where most rows share one value, an end is the rows beyond it.
    top = order > low if low == high < order.max() else order >= high
    return float(sizes[(order <= low) & ~top].mean()), float(sizes[top].mean())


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
