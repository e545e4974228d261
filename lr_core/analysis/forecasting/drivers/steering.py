"""Takes the effects out of the history, forecasts the rest, and puts the planned effects back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lr_core.analysis.forecasting.drivers.regression import Estimate, Regression, Regressor
from lr_core.analysis.forecasting.history import History
from lr_core.analysis.forecasting.outlook import Outlook
from lr_core.numerics.arrays import Flags, Floats

# Effects are estimated from the last one to two times this many values.
STRETCH = 5000
# No effect multiplies y by more than e to this power, however wild the plan.
LARGEST_EFFECT = 20
# A period that its effects bring under this share of the usual says little about the level.
SHUT = 0.15
# With misses of ln y above this, a period's mean is clearly above its median.
LOPSIDED = 0.2
# The largest spread of ln y. Its range already reaches from next to nothing to hundreds of times y.
WIDEST = 3.0
# Forecasts any values so many periods ahead.
Run = Callable[[Floats, int], Outlook]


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
    """`run` is the `method`. Only the `complete` periods show effects."""

    def __init__(
        self,
        history: History,
        blocks: list[Regressor],
        complete: Flags,
        run: Run,
        method: str,
    ) -> None:
        self._history, self._blocks, self._run, self._method = history, blocks, run, method
        self._places = np.flatnonzero(complete & np.isfinite(history.values))
        self._latest: tuple[int, Regression] | None = None

    @cached_property
    def _design(self) -> Floats:
        return np.vstack([block.columns for block in self._blocks])

    @cached_property
    def _is_holiday(self) -> Flags:
        return np.array([block.kind == "holiday" for block in self._blocks for _ in block.columns])

    def outlook(self, known: int, ahead: int, *, holidays: bool) -> Outlook:
        """From the first `known` periods. With nothing to steer by, it is the plain method's."""
        if not holidays and self._is_holiday.all():
            return self._run(self._history.values[:known], ahead)
        return self.steer(known, ahead, holidays=holidays).outlook

    def holiday_sizes(self) -> Floats:
        """How far the holidays move each period, as measured on the whole history."""
        past = len(self._history.values)
        coefficients = self._regression(past).estimate(past, holidays=True).coefficients
        return np.abs((coefficients * self._is_holiday) @ self._design)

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
        lopsided = estimate.log and estimate.sigma > LOPSIDED and np.fmin.reduce(values) > 0
        if lopsided and self._method == "anchored":
            rest = _through_logarithms(self._run, without, ahead)
        else:
            rest = self._run(without, ahead)
        if rest.bounds == "even" and np.fmin.reduce(values) >= 0:
            rest = replace(rest, bounds="floored")
        return _put_back(rest, scale, shift, estimate, design[:, known:])

    def _regression(self, known: int) -> Regression:
        start = max(int(np.searchsorted(self._places, known)) // STRETCH - 1, 0) * STRETCH
        if self._latest is None or self._latest[0] != start:
            history, places = self._history, self._places[start : start + 2 * STRETCH]
            cycles = history.clock.cycles
            made = Regression(
                history.values, places, self._blocks, cycles, self._method != "growth"
            )
            self._latest = start, made
        return self._latest[1]


def _through_logarithms(run: Run, values: Floats, ahead: int) -> Outlook:
    """Forecasts ln y, so that a few huge periods do not lift the level and the range is skewed."""
    top = np.fmax.reduce(values)

    def unlogged(logs: Floats) -> Floats:
        # Above all that has been seen, growth goes on by amounts rather than by percentages.
        return top * (np.exp(np.clip(logs, -LARGEST_EFFECT, 0)) + np.maximum(logs, 0))

    logs = run(np.log(values / top), ahead)
    trend, whole = unlogged(logs.parts.trend), unlogged(logs.parts.trend + logs.parts.season)
    medians, spread = unlogged(logs.estimate), np.minimum(logs.spread, WIDEST)
    # The total's spread, as a share of it: the periods' shares less what cancels between them.
    cancelled = logs.total_spread / logs.spread.sum()
    total_spread = np.sqrt(np.log1p(np.expm1(spread**2).mean() * cancelled**2))
    return replace(
        logs,
        estimate=medians,
        means=medians * np.exp(np.minimum(spread, 1) ** 2 / 2),
        spread=spread,
        total_spread=float(total_spread),
        bounds="log",
        parts=replace(logs.parts, trend=trend, season=whole - trend),
    )


def _put_back(
    rest: Outlook, scale: Floats, shift: Floats, estimate: Estimate, planned: Floats
) -> Steered:
    """`scale` and `shift` run over past and future. `planned` is the design of the future."""
    ahead, lowest = len(rest.estimate), -np.inf if rest.bounds == "even" else 0
    path, expected = (
        np.maximum(each * scale[-ahead:] + shift[-ahead:], lowest)
        for each in (rest.estimate, rest.expected)
    )
    slopes = (planned - estimate.levels[:, None]) * (expected if estimate.log else 1)
    doubts = np.abs((slopes * (estimate.covariance @ slopes)).sum(axis=0))
    total_doubt = abs(slopes.sum(axis=1) @ estimate.covariance @ slopes.sum(axis=1))

    # A "log" outlook gives its spreads as shares. Here they are amounts, and then shares again.
    in_shares = rest.bounds == "log"
    before = rest.spread * (rest.expected if in_shares else 1)
    own = before * scale[-ahead:] * estimate.flattery
    cancelled = rest.total_spread * (rest.expected.sum() if in_shares else 1) / (before.sum() or 1)
    # A period that dwarfs the others leaves less to cancel.
    own_total = max(cancelled * own.sum(), float(np.hypot.reduce(own)))

    plain = rest.parts.trend + rest.parts.season
    added = plain * (scale[-len(plain) :] - 1) + shift[-len(plain) :]
    added[-ahead:] = path - plain[-ahead:]
    outlook = replace(
        rest,
        estimate=path,
        means=None if rest.means is None else expected,
        spread=np.hypot(own, np.sqrt(doubts)) / (expected if in_shares else 1),
        total_spread=np.hypot(own_total, np.sqrt(total_doubt))
        / (expected.sum() if in_shares else 1),
        parts=replace(rest.parts, drivers=added),
    )
    return Steered(outlook, estimate, slopes, own, own_total)
