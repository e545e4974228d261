"""What each driver does to y, as figures that a sentence can quote."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from lr_core.analysis.forecasting.drivers.driver import Driver
from lr_core.analysis.forecasting.drivers.regression import Estimate
from lr_core.analysis.forecasting.outlook import Range
from lr_core.numerics.arrays import Floats
from lr_core.numerics.distributions import t_multiplier

# Why a driver's effect cannot be measured.
Obstacle = Literal["constant", "only time", "too few"]
# A price's effect is quoted for a rise of this share.
RISE = 0.1


class Contrast(NamedTuple):
    """The change in y when the driver goes from `start` to `end`."""

    start: float | str
    end: float | str
    change: Range

    @property
    def clear(self) -> bool:
        return self.change.low > 0 or self.change.high < 0


@dataclass(frozen=True)
class Effect:
    """With `relative`, changes are shares of y (−0.2 for 20% less). Otherwise they are amounts.

    A category has a contrast for each level against its commonest. A number has one, or one on
    each side of its middle if it bends.
    """

    driver: str
    contrasts: tuple[Contrast, ...] = ()
    relative: bool = False
    # Whether the driver acts by its percentage change, as a price does.
    by_percent: bool = False
    obstacle: Obstacle | None = None

    @property
    def clear(self) -> bool:
        return any(contrast.clear for contrast in self.contrasts)


def obstacle_to(driver: Driver) -> Obstacle | None:
    return "constant" if driver.constant else "only time" if driver.only_time else None


def effect_of(driver: Driver, estimate: Estimate, first: int, level: float) -> Effect:
    """The driver's columns start at `first` among the estimate's."""
    if estimate.degrees_of_freedom == 0:
        return Effect(driver.name, obstacle="too few")
    own = slice(first, first + driver.factor.width)
    coefficients, covariance = estimate.coefficients[own], estimate.covariance[own, own]
    multiplier = t_multiplier(level, estimate.degrees_of_freedom)
    bent = driver.factor.degree == 2 and coefficients[1] ** 2 > multiplier**2 * covariance[1, 1]
    contrasts = []
    for pair in _pairs(driver, bent=bool(bent)):
        step = np.diff(driver.columns(pair))[:, 0]
        reach = multiplier * np.sqrt(abs(step @ covariance @ step))
        change = step @ coefficients + np.array([0, -reach, reach])
        change = np.expm1(np.minimum(change, 50)) if estimate.log else change
        start, end = driver.factor.decode(pair).tolist()
        contrasts.append(Contrast(start, end, Range(*change.tolist())))
    return Effect(driver.name, tuple(contrasts), estimate.log, driver.factor.log)


def _pairs(driver: Driver, *, bent: bool) -> list[Floats]:
    known = driver.known
    if driver.factor.is_category:
        usual = np.bincount(known.astype(int)).argmax()
        return [np.array([usual, code], float) for code in driver.levels_seen if code != usual]
    low, middle, high = np.quantile(known, [0.05, 0.5, 0.95], method="nearest")
    if len(distinct := np.unique(known)) <= 3:
        return [distinct[start : start + 2] for start in range(len(distinct) - 1)]
    if driver.factor.log:
        # The regular price is often the highest, so start low enough to stay within the history.
        start = max(min(middle, high / (1 + RISE)), low)
        return [np.array([start, start * (1 + RISE)])]
    if bent and low < middle < high:
        return [np.array([low, middle]), np.array([middle, high])]
    step = 10 ** np.round(np.log10(known.std()))
    start = np.round(middle / step - 0.5) * step
    return [np.array([start, start + step])]
