"""`shared_trend`: x and y both drift with time, and nothing else ties them together.

It looks at the columns and not at the fit's misses, so that no shape or weighting can hide it.
"""

from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from scipy import special

from lr_core.analysis.holdout import time_predictor
from lr_core.analysis.shapes import LINE, ROUNDING
from lr_core.analysis.verdict.evidence import MOST_DRIVERS, correlation, places
from lr_core.analysis.verdict.finding import Finding, Offer
from lr_core.analysis.verdict.series import SHORTEST, Series, series_over, times_of
from lr_core.errors import DataError
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Floats, Positions
from lr_core.table.roles import role_of
from lr_core.table.steps import Change
from lr_core.table.table import Table
from lr_core.table.time.looking_back import earlier_rows
from lr_core.table.values import learned_once
from lr_core.wording import listing

FEWEST_ROWS = 12
MOST_TIMES = 3
# Correlations with time at which a column counts as drifting, and as possibly time itself.
DRIFTS, KEEPS_TIME = 0.6, 0.9999
SMALLEST_LINK = 0.4
# The p-values for a link between the changes, and for autocorrelation in the misses.
RELATED, WANDERING = 0.01, 0.025
# For unrelated random walks, rows × Durbin-Watson seldom exceeds this, per series.
COMES_BACK = 60


@dataclass(frozen=True)
class SharedTrend:
    series: Series
    drifting: tuple[str, ...]
    # The columns whose changes are steadier in percent than in amount.
    in_percent: frozenset[str]


@dataclass(frozen=True, eq=False)
class _Runs:
    """Rows that stand series by series, in time order. `codes` number the series from 0."""

    codes: Positions
    sizes: Positions

    def means(self, values: Floats) -> Floats:
        return np.bincount(self.codes, values) / self.sizes

    def centred(self, values: Floats) -> Floats:
        return values - self.means(values)[self.codes]

    def changes(self, values: Floats) -> Floats:
        return np.diff(values)[self.codes[1:] == self.codes[:-1]]

    def surprises(self, values: Floats, times: Floats) -> Floats:
        """Changes less each series' average drift, so that long gaps do not correlate any two."""
        codes, gaps = self.codes[1:][np.diff(self.codes) == 0], self.changes(times)
        changes = self.changes(values)
        return changes - gaps * (np.bincount(codes, changes) / np.bincount(codes, gaps))[codes]

    def correlation(self, first: Floats, second: Floats) -> float:
        return correlation(self.centred(first), self.centred(second))

    def drift(self, values: Floats, times: Floats) -> float:
        """The absolute correlation with time, averaged over the series by their sizes."""
        values, times = self.centred(values), self.centred(times)
        spread = np.sqrt(self.means(values**2) * self.means(times**2))
        each = np.abs(self.means(values * times)) / np.where(spread > 0, spread, np.inf)
        return float(np.average(each, weights=self.sizes))


def check(line: Fit) -> Finding | None:
    """A warning if x and y only share a trend. Otherwise None, as the check seldom applies."""
    found = find_shared_trend(line)
    if found is None:
        return None
    names = listing([line.choices.y, *found.drifting], most=4)
    message = (
        f"{names} {'both' if len(found.drifting) == 1 else 'all'} drift with {found.series.time}, "
        "but their changes show no link. Any two things that drift will fit well, related or not."
    )
    return Finding("shared_trend", "warning", message, offer=_comparing_changes(line, found))


def find_shared_trend(line: Fit) -> SharedTrend | None:
    table = line.table
    if not 0 < len(line.curves) <= MOST_DRIVERS or time_predictor(line) is not None:
        return None
    if role_of(table, line.choices.y) == "time":
        return None
    for time in times_of(table)[:MOST_TIMES]:
        if series := series_over(table, time):
            return _within(line, series)
    return None


def _within(line: Fit, series: Series) -> SharedTrend | None:
    sample, y = line.sample, line.choices.y
    rows, used = series.positions, np.ones(len(series.positions), bool)
    if sample.kept is not None:
        rows = np.minimum(np.searchsorted(sample.kept, rows), len(sample.kept) - 1)
        used = sample.kept[rows] == series.positions
    used &= np.bincount(series.codes, used)[series.codes] >= SHORTEST
    if used.sum() < FEWEST_ROWS:
        return None
    rows, times = rows[used], series.times[used]
    runs = _Runs(*np.unique(series.codes[used], return_inverse=True, return_counts=True)[1:])
    xs = [curve.column for curve in line.curves]
    plain = {y: sample.y[rows], **{name: sample.inputs[name][rows] for name in xs}}
    in_percent = frozenset(name for name in plain if _grows_in_percent(runs, plain[name]))
    steady = {name: np.log(its) if name in in_percent else its for name, its in plain.items()}

    drifts = {name: runs.drift(values, times) for name, values in steady.items()}
    if drifts[y] < DRIFTS or any(_restates_time(runs, values, times) for values in plain.values()):
        return None
    links = {name: runs.correlation(steady[name], steady[y]) for name in xs}
    drifting = [x for x in xs if drifts[x] >= DRIFTS and abs(links[x]) >= SMALLEST_LINK]
    if not drifting:
        return None
    for name in drifting:
        towards_y = np.sign(links[name]) * steady[name]
        of_x, of_y = (runs.surprises(values, times) for values in (towards_y, steady[y]))
        if _are_related(of_x, of_y, RELATED / len(drifting)):
            return None
        if _holds_across_series(runs, towards_y, steady[y]):
            return None
    # Test for a real link both as a straight line and as a quadratic.
    squares = [(steady[name] - steady[name].mean()) ** 2 for name in xs]
    categories = [
        sample.inputs[name][rows] == level
        for name, levels in sample.levels.items()
        if name != series.by
        for level in range(1, min(len(levels), MOST_DRIVERS + 1))
    ]
    for columns, curved in ((plain, []), (steady, squares)):
        if _misses_are_stationary(
            runs, [*(columns[x] for x in xs), *curved, *categories], columns[y]
        ):
            return None
    return SharedTrend(series, tuple(drifting), in_percent)


def _restates_time(runs: _Runs, values: Floats, times: Floats) -> bool:
    """Whether the column only restates time, as an age or a count of months does."""
    drift = runs.drift(values, times)
    if drift < KEEPS_TIME:
        return False
    return drift > 1 - ROUNDING or _misses_are_stationary(runs, [times], values)


def _grows_in_percent(runs: _Runs, values: Floats) -> bool:
    """Whether steps of a steady percentage are likelier than steps of a steady amount."""
    if values.min() <= 0:
        return False
    logs = np.log(values)
    return bool(runs.changes(logs).std() * np.exp(logs.mean()) < runs.changes(values).std())


def _are_related(first: Floats, second: Floats, chance: float) -> bool:
    """Whether the correlation is significantly positive, on normal scores to resist outliers."""
    r = correlation(special.ndtri(places(first)), special.ndtri(places(second)))
    spare = len(first) - 2
    return bool(r * np.sqrt(spare) > -special.stdtrit(spare, chance) * np.sqrt(max(1 - r**2, 0)))


def _holds_across_series(runs: _Runs, x: Floats, y: Floats) -> bool:
    """Whether x varies mostly between series, and the series' means of x and y are related."""
    if len(runs.sizes) < 5 or runs.centred(x).var() > x.var() / 2:
        return False
    return _are_related(runs.means(x), runs.means(y), RELATED)


def _misses_are_stationary(runs: _Runs, xs: list[Floats], y: Floats) -> bool:
    columns, y = np.column_stack([runs.centred(x) for x in xs]), runs.centred(y)
    columns /= np.maximum(np.abs(columns).max(axis=0), np.finfo(float).tiny)
    misses = y - columns @ np.linalg.lstsq(columns, y)[0]
    rows = len(misses)
    independent = 2 + 2 * special.ndtri(WANDERING) / np.sqrt(rows + 4)
    durbin_watson = min(independent, COMES_BACK * len(runs.sizes) / rows)
    return bool(np.mean(runs.changes(misses) ** 2) >= durbin_watson * np.mean(misses**2))


def _comparing_changes(line: Fit, found: SharedTrend) -> Offer | None:
    table, choices, series = line.table, line.choices, found.series
    if not _has_periods(table, series.time):
        return None
    steps = {}
    for name in (choices.y, *(curve.column for curve in line.curves)):
        step = Change("", name, time=series.time, by=series.by, percent=name in found.in_percent)
        steps[name] = _named(table, step)
    changes = {
        "y": steps[choices.y].name,
        "x": tuple(steps[name].name if name in steps else name for name in choices.x),
        **LINE,
        "intercept": True,
        "weights": None,
    }
    new = tuple(step for step in steps.values() if step not in table.steps)
    return Offer("Compare the changes", changes, steps=new)


@learned_once
def _has_periods(table: Table, time: str) -> bool:
    """Whether a Change step will find rows one period apart."""
    series = series_over(table, time)
    try:
        earlier = earlier_rows(table, 1, time, series.by if series else None)
    except DataError:
        return False
    return bool((earlier.places >= 0).sum() >= SHORTEST)


def _named(table: Table, step: Change) -> Change:
    """The step under the name it already has in the table, or else under an unused name."""
    for taken in table.steps:
        for name in taken.makes:
            if name in table.frame.columns and taken == (same := replace(step, name=name)):
                return same
    name = f"Change in {step.column}"
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return replace(step, name=next(each for each in names if each not in table.frame.columns))
