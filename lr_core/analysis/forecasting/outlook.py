"""What a method makes of a history: estimates, and what it takes to put ranges round them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from lr_core.numerics.arrays import Floats
from lr_core.numerics.distributions import t_multiplier

# "floored" is for a series that has never been negative; "log" spreads are shares of the estimate.
Bounds = Literal["even", "floored", "log"]
# Near zero there is more room above than below, so a range moves up by as much as this share.
LEAN = 1 / 3


class Range(NamedTuple):
    estimate: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Parts:
    """Trend and season, in y's unit, for the last periods of the history and all those ahead."""

    trend: Floats
    season: Floats
    cycles: tuple[float, ...] = ()
    # Whether the method follows a trend, rather than staying near the level.
    trending: bool = True
    # What drivers and holidays add, if there are any.
    drivers: Floats | None = None


@dataclass(frozen=True, eq=False)
class Outlook:
    estimate: Floats
    spread: Floats
    total_spread: float
    degrees_of_freedom: int
    bounds: Bounds
    parts: Parts
    # The places, among the values given, of those that were kept from steering.
    unusual: tuple[int, ...] = ()
    # Given if the estimates are medians of a lopsided spread, whose sum would be too low.
    means: Floats | None = None

    @property
    def expected(self) -> Floats:
        """What each period adds to a total."""
        return self.estimate if self.means is None else self.means

    def band(self, level: float) -> tuple[Floats, Floats]:
        return self._around(self.estimate, self.spread, level)

    def total(self, level: float) -> Range:
        middle = estimate = self.expected.sum(keepdims=True)
        if self.means is not None and self.bounds == "log":
            middle = estimate * np.exp(-(min(self.total_spread, 1) ** 2) / 2)
        low, high = self._around(middle, np.array([self.total_spread]), level)
        return Range(estimate.item(), low.item(), high.item())

    def _around(self, estimate: Floats, spread: Floats, level: float) -> tuple[Floats, Floats]:
        reach = t_multiplier(level, self.degrees_of_freedom) * spread
        if self.bounds == "even":
            return estimate - reach, estimate + reach
        if self.bounds == "log":
            with np.errstate(over="ignore", invalid="ignore"):
                return estimate * np.exp(-reach), estimate * np.exp(reach)
        lean = LEAN * reach * (reach / (estimate + reach + np.finfo(float).tiny))
        return np.maximum(estimate - reach + lean, 0), estimate + reach + lean
