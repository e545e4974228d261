"""The method run again at past dates, knowing only what was known then."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting.history import History
from lr_core.analysis.forecasting.outlook import Outlook
from lr_core.numerics.arrays import Floats, Positions
from lr_core.table.time.clocks import Cycles

# Fewer values than this give ranges too wide to be worth testing.
FEWEST_KNOWN = 5
FEWEST_ORIGINS = 3
VALUES_NEEDED = FEWEST_KNOWN + FEWEST_ORIGINS
# One origin for every ten values, within these limits: closer ones only repeat each other.
USUAL_ORIGINS = (6, 30)
# Each origin costs a whole forecast, so a very long history, or many groups, get fewer.
MOST_VALUES_RERUN = 10_000_000
COLUMNS = ["ahead", "actual", "estimate", "low", "high", "same"]
# Forecasts so many periods ahead from the first so many values: (known, ahead).
Rerun = Callable[[int, int], Outlook]


@dataclass(frozen=True, eq=False)
class TrackRecord:
    """With too little history there are no trials, `enough` is False and the figures are NaN."""

    # Indexed by origin (the last period known) and period; COLUMNS, then `held`.
    trials: pd.DataFrame
    origins: int
    typical_miss: float
    same_miss: float
    held: float
    # Whether it missed by more than "same as last time" did.
    worse: bool

    @property
    def count(self) -> int:
        return len(self.trials)

    @property
    def enough(self) -> bool:
        return self.origins > 0


def track_record(
    history: History, rerun: Rerun, ahead: int, level: float, *, brief: bool, among: int = 0
) -> TrackRecord:
    """A `brief` record has fewer origins, for forecasts that need several records.

    `among` counts the values of all the series that are being forecast together.
    """
    values = history.values
    origins = _origins(values, ahead, history.clock.cycles, brief, among)
    runs = [np.empty((1 + len(COLUMNS), 0))]
    for origin in origins:
        actual = values[origin + 1 : origin + 1 + ahead]
        outlook = rerun(origin + 1, len(actual))
        ones, distance = np.ones(len(actual)), np.arange(1, len(actual) + 1)
        run = [origin * ones, distance, actual, outlook.estimate, *outlook.band(level)]
        runs.append(np.array([*run, values[origin] * ones])[:, np.isfinite(actual)])
    starts, distances, actual, estimate, low, high, same = np.concatenate(runs, axis=1)

    rounding = 1e-12 * np.fmax.reduce(np.abs(values[: origins[0] + 1])) if len(origins) else 0
    held = (low - rounding <= actual) & (actual <= high + rounding)
    columns = [distances.astype(int), actual, estimate, low, high, same]
    trials = pd.DataFrame(
        {**dict(zip(COLUMNS, columns, strict=True)), "held": held},
        index=_by_origin_and_period(history, starts, starts + distances),
    )
    if len(origins) == 0:
        return TrackRecord(trials, 0, np.nan, np.nan, np.nan, worse=False)
    miss, same_miss = (_typical(actual - guess) for guess in (estimate, same))
    worse = bool(miss > same_miss + rounding)
    return TrackRecord(trials, len(origins), miss, same_miss, float(held.mean()), worse)


def misses_by_more(
    history: History, rerun: Rerun, ahead: int, limit: float, difficulty: Floats
) -> bool:
    """Whether a brief record's typical miss is above `limit`, from as few reruns as it takes.

    The periods with the most `difficulty` are tried first, since they settle it soonest.
    """
    values = history.values
    origins = _origins(values, ahead, history.clock.cycles, brief=True)
    spans = [slice(origin + 1, origin + 1 + ahead) for origin in origins]
    trials, length = sum(np.isfinite(values[span]).sum() for span in spans), 0.0
    for span in sorted(spans, key=lambda span: -difficulty[span].sum()):
        actual = values[span]
        misses = actual - rerun(span.start, len(actual)).estimate
        length = math.hypot(length, *misses[np.isfinite(actual)])
        if length > limit * math.sqrt(trials):
            return True
    return False


def _origins(values: Floats, ahead: int, cycles: Cycles, brief: bool, among: int = 0) -> Positions:
    """Spread over the later half of the history, where the method knows nearly what it does now."""
    seen = np.flatnonzero(np.isfinite(values))
    later = seen[max(FEWEST_KNOWN, len(seen) // 2) - 1 :]
    usable = later[:-1][np.diff(later) <= ahead]
    if len(usable) < FEWEST_ORIGINS:
        return seen[:0]
    first = np.searchsorted(usable, _season_in_sight(len(values), cycles) - 1)
    usable = usable[min(first, max(len(usable) - USUAL_ORIGINS[0], 0)) :]
    affordable = MOST_VALUES_RERUN // max(len(values), among)
    wanted = min(np.clip(min(len(seen) // 10, affordable), *USUAL_ORIGINS), len(usable))
    if brief:
        # One turn of the longest cycle, end to end, still holds every holiday.
        turn = max(cycles.lengths, default=0)
        span = max(turn, USUAL_ORIGINS[0] * ahead)
        usable = usable[
            min(np.searchsorted(usable, len(values) - 1 - span), len(usable) - wanted) :
        ]
        wanted = min(wanted, math.ceil(span / ahead) + 1)
    return usable[np.round(np.linspace(0, len(usable) - 1, wanted)).astype(int)]


def _season_in_sight(count: int, cycles: Cycles) -> float:
    """The periods that a rerun needs to see the season much as the forecast itself does.

    That is two turns, but the last quarter of the history is always left to try it on.
    """
    turn = max((cycle for cycle in cycles.lengths if 1.5 * cycle <= count), default=0)
    return min(2 * round(turn), 0.75 * count)


def _by_origin_and_period(history: History, *places: Floats) -> pd.MultiIndex:
    found = [np.unique(each.astype(int), return_inverse=True) for each in places]
    levels = [history.clock.index(history.first + distinct) for distinct, _ in found]
    codes = [codes for _, codes in found]
    return pd.MultiIndex(levels, codes, names=["origin", "period"], verify_integrity=False)


def _typical(misses: Floats) -> float:
    return float(np.hypot.reduce(np.abs(misses)) / np.sqrt(len(misses)))
