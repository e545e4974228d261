"""Takes the effects out of the history, forecasts the rest, and puts the planned effects back."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from lr_core.analysis.forecasting.drivers.regression import Block, Estimate, Regression
from lr_core.analysis.forecasting.history import History
from lr_core.analysis.forecasting.outlook import Outlook
from lr_core.numerics.arrays import Flags, Floats

# Effects are estimated from the last one to two times this many values.
STRETCH = 5000
# No effect multiplies y by more than e to this power, however wild the plan.
LARGEST_EFFECT = 20
# A period that its effects bring under this share of the usual says little about the level.
SHUT = 0.15


@dataclass(frozen=True, eq=False)
class Steered:
    """An outlook with drivers, and what it takes to compare it with another plan's."""

    outlook: Outlook
    estimate: Estimate
    # By column and period ahead: how far the estimate moves with each coefficient.
    slopes: Floats
    # The spreads of the periods and of their total that do not come from the coefficients.
    spread: Floats
    total_spread: float


class Steering:
    """`run` forecasts any values so many periods ahead. Only `complete` periods show effects."""

    def __init__(
        self,
        history: History,
        blocks: list[Block],
        complete: Flags,
        run: Callable[[Floats, int], Outlook],
        may_add: bool,
    ) -> None:
        self._history, self._blocks, self._run, self._may_add = history, blocks, run, may_add
        self._design = np.vstack([block.columns for block in blocks])
        self._places = np.flatnonzero(complete & np.isfinite(history.values))
        self._latest: tuple[int, Regression] | None = None

    def steer(self, known: int, ahead: int, *, holidays: bool) -> Steered:
        estimate = self._regression(known).estimate(known, holidays=holidays)
        values, design = self._history.values[:known], self._design[:, : known + ahead]
        effect = estimate.coefficients @ design
        effect -= effect[:known].mean()
        if estimate.log:
            scale, shift = np.exp(np.clip(effect, -LARGEST_EFFECT, LARGEST_EFFECT)), 0 * effect
        else:
            scale, shift = np.ones(len(effect)), effect
        without = (values - shift[:known]) / scale[:known]
        shut = np.flatnonzero((scale[:known] < SHUT) & (values < SHUT * np.nanmean(values)))
        without[shut[(shut > 0) & (shut < known - 1)]] = np.nan
        rest = self._run(without, ahead)

        floored = rest.bounds != "log" and np.fmin.reduce(values) >= 0
        path = rest.estimate * scale[known:] + shift[known:]
        path = np.maximum(path, 0) if floored else path
        slopes = (design[:, known:] - estimate.levels[:, None]) * (path if estimate.log else 1)
        # A "log" outlook gives its spreads as shares of the estimate.
        own = rest.spread * (path if rest.bounds == "log" else scale[known:])
        unit, total_unit = (path, path.sum()) if rest.bounds == "log" else (1, 1)
        before = (rest.spread * (rest.estimate if rest.bounds == "log" else 1)).sum()
        own_total = rest.total_spread * (rest.estimate.sum() if rest.bounds == "log" else 1)
        own_total *= own.sum() / before if before else 1
        doubts = (slopes * (estimate.covariance @ slopes)).sum(axis=0)
        total_doubt = slopes.sum(axis=1) @ estimate.covariance @ slopes.sum(axis=1)

        plain = rest.parts.trend + rest.parts.season
        added = plain * (scale[-len(plain) :] - 1) + shift[-len(plain) :]
        added[-ahead:] = path - plain[-ahead:]
        outlook = replace(
            rest,
            estimate=path,
            spread=np.sqrt(own**2 + np.abs(doubts)) / unit,
            total_spread=float(np.sqrt(own_total**2 + abs(total_doubt)) / total_unit),
            bounds="floored" if floored else rest.bounds,
            parts=replace(rest.parts, drivers=added),
        )
        return Steered(outlook, estimate, slopes, own, float(own_total))

    def _regression(self, known: int) -> Regression:
        start = max(int(np.searchsorted(self._places, known)) // STRETCH - 1, 0) * STRETCH
        if self._latest is None or self._latest[0] != start:
            history, places = self._history, self._places[start : start + 2 * STRETCH]
            cycles = history.clock.cycles
            made = Regression(history.values, places, self._blocks, cycles, self._may_add)
            self._latest = start, made
        return self._latest[1]
