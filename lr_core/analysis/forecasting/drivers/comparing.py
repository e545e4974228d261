"""What one plan changes against another."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from lr_core.analysis.forecasting.outlook import Range
from lr_core.errors import DataError
from lr_core.numerics.arrays import Floats
from lr_core.numerics.distributions import t_multiplier
from lr_core.table.table import kind_of

if TYPE_CHECKING:
    from lr_core.analysis.forecasting.result import Forecast


@dataclass(frozen=True, eq=False)
class PlanComparison:
    """`other` less `baseline`, over all the periods ahead. Revenue is y times `price`."""

    baseline: Forecast
    other: Forecast
    difference: Range
    price: str | None = None
    baseline_revenue: float | None = None
    revenue_difference: Range | None = None


def compare_plans(baseline: Forecast, other: Forecast, price: str | None = None) -> PlanComparison:
    """The difference between two plans. Noise common to both cancels, which narrows its range."""
    if _subject(baseline) != _subject(other) or not baseline.periods.equals(other.periods):
        raise DataError(
            "Two plans can be compared only if their forecasts have the same y, drivers, holidays, "
            "groups and periods."
        )
    pairs = [(group, other.groups[name]) for name, group in baseline.groups.items()]
    pairs = pairs or [(baseline, other)]
    averaged = len(pairs) if baseline.repeats == "mean" else 1
    difference = Range(*(each / averaged for each in _total_difference(pairs, None)))
    if price is None:
        return PlanComparison(baseline, other, difference)
    if price not in baseline.drivers or kind_of(pairs[0][0].plan[price]) != "number":
        raise DataError(f"Revenue needs a price among the drivers, and “{price}” is not one.")
    revenue = sum(_amounts(first, price).sum() for first, _ in pairs)
    return PlanComparison(
        baseline, other, difference, price, float(revenue), _total_difference(pairs, price)
    )


def _subject(ahead: Forecast) -> tuple[object, ...]:
    return ahead.y, ahead.drivers, ahead.holidays, set(ahead.groups)


def _total_difference(pairs: list[tuple[Forecast, Forecast]], price: str | None) -> Range:
    """The groups' margins are added, since an error in a driver's effect would affect them all."""
    change = sum((_amounts(other, price) - _amounts(first, price)).sum() for first, other in pairs)
    reach = sum(_margin_of_difference(first, other, price) for first, other in pairs)
    return Range(float(change), float(change - reach), float(change + reach))


def _weights(ahead: Forecast, price: str | None) -> Floats:
    return np.ones(len(ahead.periods)) if price is None else ahead.plan[price].to_numpy(float)


def _amounts(ahead: Forecast, price: str | None) -> Floats:
    return ahead.expected.to_numpy() * _weights(ahead, price)


def _margin_of_difference(baseline: Forecast, other: Forecast, price: str | None) -> float:
    """The margin from uncertainty in the effects, and in the level that they act on."""
    first, second = baseline.steered, other.steered
    if first is None or second is None:
        return 0.0
    before, after = _weights(baseline, price), _weights(other, price)
    slopes = second.slopes @ after - first.slopes @ before
    from_effects = abs(slopes @ first.estimate.covariance @ slopes)
    exposed = second.spread * after - first.spread * before
    together = abs(exposed.sum()) * first.total_spread / (first.spread.sum() or 1)
    from_level = max(together, float(np.linalg.norm(exposed)))
    multiplier = t_multiplier(baseline.level, first.outlook.degrees_of_freedom)
    return multiplier * float(np.sqrt(from_effects + from_level**2))
