"""A driver: a column with one value for each period, and the design columns that it becomes."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting.history import History
from lr_core.errors import DataError
from lr_core.model.factors import Curve, Factor, Levels
from lr_core.numerics.arrays import Floats, Positions
from lr_core.table.roles import adds_up
from lr_core.table.table import Table
from lr_core.table.values import categories_of, numbers_of
from lr_core.table.vocabulary import name_words

MOST_LEVELS = 30
# The level of a blank cell in a column that only marks some rows, such as "promotion".
UNMARKED = "none"
PRICE_WORDS = frozenset(
    {"price", "prices", "fare", "fee", "tariff", "preis", "prix", "precio", "prezzo", "prijs"}
)
# A driver this close to a straight line in time cannot be told from the trend.
ONLY_TIME = 0.995
# A driver that drifts more than this has no bend, which would only copy a turn of the trend.
DRIFTING = 0.5
# Fewer values cannot show a bend.
VALUES_FOR_A_BEND = 20


@dataclass(frozen=True, eq=False)
class Driver:
    factor: Factor
    # Encoded, for the history and the periods ahead. NaN where the file gives none.
    values: Floats
    past: int
    # Whether a period's rows are added up, as spending is, rather than averaged.
    summed: bool = False
    is_price: bool = False
    # For a category: the share of each past period's rows at each marked level.
    shares: Floats | None = None

    @property
    def name(self) -> str:
        return self.factor.column

    @cached_property
    def known(self) -> Floats:
        past = self.values[: self.past]
        return past[np.isfinite(past)]

    @property
    def levels_seen(self) -> Positions:
        """The codes of a category's levels that some row of the history has."""
        assert self.shares is not None
        shares = np.vstack([1 - self.shares.sum(axis=0), self.shares])
        return np.flatnonzero((shares > 1e-9).any(axis=1))

    @cached_property
    def constant(self) -> bool:
        varied = self.known if self.shares is None else self.shares[:, np.isfinite(self.shares[0])]
        return bool(np.all(np.ptp(varied, axis=-1) <= 1e-12 * np.abs(varied).max()))

    @cached_property
    def drift(self) -> float:
        """The share of its variation that a straight line in time explains."""
        if self.factor.is_category or self.constant:
            return 0.0
        places = np.flatnonzero(np.isfinite(self.values[: self.past]))
        return float(np.corrcoef(places, self.known)[0, 1] ** 2)

    @property
    def only_time(self) -> bool:
        return self.drift > ONLY_TIME

    def columns(self, values: Floats) -> Floats:
        """The design columns for any encoded values. A number's are of about unit size."""
        columns = self._unscaled(values)
        if not self.factor.is_category:
            known = self._unscaled(self.known)[0]
            size = known.std() or 1
            columns[0] /= size
            if self.factor.degree == 2:
                columns[1] = _bend(columns[0], known / size, tangent=not self.factor.log)
        return columns

    def _unscaled(self, values: Floats) -> Floats:
        columns = np.empty((self.factor.width, len(values)))
        self.factor.fill(values, columns)
        return columns

    def design(self, planned: Floats) -> Floats:
        """Over the history and the plan. A past period with no value keeps the one before."""
        past = pd.Series(self.values[: self.past]).ffill().fillna(np.median(self.known))
        columns = self.columns(np.concatenate([past, planned]))
        if self.shares is not None:
            np.copyto(columns[:, : self.past], self.shares, where=np.isfinite(self.shares))
        return columns

    def by_period(self, encoded: Floats, places: Positions, periods: int) -> Floats:
        """One value for the rows of each period: their commonest level, their sum or their mean."""
        if self.factor.is_category:
            counts = _level_counts(encoded, places, periods, len(self.factor.levels))
            return np.where(counts.any(axis=0), counts.argmax(axis=0), np.nan)
        used = np.isfinite(encoded) & (places >= 0) & (places < periods)
        rows = np.bincount(places[used], minlength=periods)
        sums = np.bincount(places[used], encoded[used], periods)
        return np.where(rows > 0, sums if self.summed else sums / np.maximum(rows, 1), np.nan)


def driver_of(table: Table, name: str, history: History, places: Positions, ahead: int) -> Driver:
    """`places` gives each row's period, counted from the history's first."""
    past = len(history.values)
    factor, encoded = _encoded(table, name)
    summed = history.repeats == "sum" and not factor.is_category and adds_up(table, name) is True
    is_price = not PRICE_WORDS.isdisjoint(name_words(f"{name} {table.first_name(name)}"))
    driver = Driver(factor, encoded[:0], past, summed and not is_price, is_price)
    driver = replace(driver, values=driver.by_period(encoded, places, past + ahead))
    if len(driver.known) == 0:
        raise DataError(f"“{name}” has no value in the history, so it cannot serve as a driver.")
    if not factor.is_category:
        return replace(driver, factor=_curve(driver))
    counts = _level_counts(encoded, places, past, len(factor.levels))
    with np.errstate(invalid="ignore"):
        return replace(driver, shares=counts[1:] / counts.sum(axis=0))


def _encoded(table: Table, name: str) -> tuple[Factor, Floats]:
    if table.kind(name) == "number":
        numbers = numbers_of(table, name)
        given = numbers[np.isfinite(numbers)]
        if np.abs(given).max(initial=0) > 1e100:
            raise DataError(f"“{name}” holds numbers too large to square. Use another unit.")
        only_marks = len(given) and (given == 1).all()
        return Curve(name), np.nan_to_num(numbers) if only_marks else numbers
    codes, levels = categories_of(table, name)
    if len(levels) > MOST_LEVELS:
        raise DataError(
            f"“{name}” has {len(levels):,} different values, and a driver that is not a number can "
            f"have {MOST_LEVELS}. Choose another, or gather its values into fewer kinds."
        )
    if len(levels) == 1 or (codes < 0).mean() > 0.5:
        return Levels(name, (UNMARKED, *levels)), codes + 1.0
    return Levels(name, levels), np.where(codes < 0, np.nan, codes)


def _curve(driver: Driver) -> Curve:
    """A driver as a curve, in logarithms for a price or an amount with a long upper tail."""
    name, known = driver.name, driver.known
    low, middle, high = np.quantile(known, [0, 0.5, 1])
    log = bool(low > 0 and (driver.is_price or high > 5 * middle))
    bends = len(known) >= VALUES_FOR_A_BEND and ((known > low) & (known < high)).any()
    centre = np.exp(np.log(known).mean()) if log else known.mean()
    return Curve(name, 2 if bends and driver.drift < DRIFTING else 1, float(centre), log)


def _bend(values: Floats, known: Floats, *, tangent: bool) -> Floats:
    """The square, minus its best-fit straight line. `known` has mean 0 and variance 1.

    A square soon runs wild, so beyond the history it follows its tangent, or else stays put and
    leaves the overall slope to carry on. That keeps a record price from seeming to raise sales.
    """
    edge, tilt = np.clip(values, known.min(), known.max()), (known**2 @ known) / len(known)
    return edge * (edge - tilt) + tangent * (2 * edge - tilt) * (values - edge)


def _level_counts(codes: Floats, places: Positions, periods: int, levels: int) -> Positions:
    used = np.isfinite(codes) & (places >= 0) & (places < periods)
    cells = codes[used].astype(int) * periods + places[used]
    return np.bincount(cells, minlength=levels * periods).reshape(levels, periods)
