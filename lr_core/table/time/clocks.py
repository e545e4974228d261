"""A clock maps a series' times to period numbers, and those numbers back to dates or values."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any

import numpy as np
import pandas as pd

from lr_core.numerics.arrays import Positions
from lr_core.wording import DAYS_IN, cell, count, moment

# Dates are counted in ticks: microseconds since 1970, which reach far past the year 2262.
SECOND = 1_000_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = DAYS_IN["year"] * DAY
A_MONDAY = 4 * DAY
UNITS = {"week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": SECOND}
NUMBERED_CYCLES = {"quarter": 4, "month": 12, "week": 52, "day": 7, "hour": 24}
# The minutes in a day. A longer cycle has too many positions to estimate from a history.
LONGEST_CYCLE = 1440


@dataclass(frozen=True)
class Cycles:
    """The season lengths to try, shortest first, and the p-value that a season must beat."""

    lengths: tuple[float, ...] = ()
    chance: float = 0.05


class Clock(ABC):
    @property
    @abstractmethod
    def step(self) -> tuple[float, str]:
        """The length of a period, such as (5, "year")."""

    @property
    @abstractmethod
    def cycles(self) -> Cycles: ...

    @abstractmethod
    def positions(self, times: np.ndarray) -> Positions:
        """The period that each of the data's times belongs to."""

    @abstractmethod
    def index(self, positions: Positions) -> pd.Index: ...

    @abstractmethod
    def label(self, period: Any) -> str:
        """An entry of `index` in words, such as "Mar 2024"."""

    def last_by(self, time: float) -> int:
        """The last period that has begun by `time`."""
        return int(self.positions(np.array([time]))[0])

    def first_from(self, time: float) -> int:
        """The first period that is not over at `time`."""
        return self.last_by(time)

    @property
    def name(self) -> str:
        size, unit = self.step
        return unit if size == 1 else f"{size:.6g}-{unit} period"

    def span(self, periods: int) -> str:
        size, unit = self.step
        if size == 1:
            return count(periods, unit)
        return f"{count(periods, 'period')} of {size:.6g} {unit}s"


@dataclass(frozen=True)
class NumberClock(Clock):
    """A clock for times held as numbers. `per_year` is 12 for decimal years that step by months."""

    origin: float
    size: float
    unit: str = "period"
    per_year: int = 0

    @property
    def step(self) -> tuple[float, str]:
        plain = self.per_year or self.unit == "period"
        return 1 if plain else self.size, self.unit

    @property
    def cycles(self) -> Cycles:
        if self.unit in ("period", "row"):
            # The usual lengths are only guesses here, so they need far stronger evidence.
            return Cycles((4, 7, 12), chance=0.001)
        if self.unit == "year" and 2 <= 1 / self.size <= LONGEST_CYCLE:
            return Cycles((1 / self.size,))
        known = self.step[0] == 1 and self.unit in NUMBERED_CYCLES
        return Cycles((NUMBERED_CYCLES[self.unit],) if known else ())

    def positions(self, times: np.ndarray) -> Positions:
        return np.floor(np.clip((times - self.origin) / self.size + 0.5, -1e15, 1e15)).astype(int)

    def index(self, positions: Positions) -> pd.Index:
        values = self.origin + self.size * positions
        if self.origin % 1 == 0 and self.size % 1 == 0 and abs(self.origin) + self.size < 1e14:
            return pd.Index(values.astype(np.int64))
        # So that three steps of 0.1 make 0.3.
        return pd.Index(np.round(values, 9 - int(np.log10(self.size))))

    def label(self, period: Any) -> str:
        if self.per_year:
            months = int(period * 12 + 0.25)
            first = pd.Timestamp(year=months // 12, month=months % 12 + 1, day=1)
            return _month_label(first, 12 // self.per_year)
        return cell(float(period)) if self.unit == "year" else f"{self.unit} {cell(float(period))}"


@dataclass(frozen=True)
class MonthClock(Clock):
    """Periods of `months` from month `origin`, dated on `day`. Day 31 is every month's last."""

    origin: int
    months: int
    day: int = 1
    zone: tzinfo | None = None

    @property
    def step(self) -> tuple[float, str]:
        if self.months % 12 == 0:
            return self.months // 12, "year"
        return (1, "quarter") if self.months == 3 else (self.months, "month")

    @property
    def cycles(self) -> Cycles:
        return Cycles((12 // self.months,) if self.months in (1, 2, 3, 4, 6) else ())

    def positions(self, times: np.ndarray) -> Positions:
        return (months_of(times) - self.origin) // self.months

    def starts(self, positions: Positions) -> np.ndarray:
        return ticks_of((self.origin + positions * self.months).astype("datetime64[M]"))

    def index(self, positions: Positions) -> pd.Index:
        months = (self.origin + positions * self.months).astype("datetime64[M]")
        ticks = np.minimum(ticks_of(months) + (self.day - 1) * DAY, ticks_of(months + 1) - DAY)
        return _local_dates(ticks, self.zone)

    def label(self, period: Any) -> str:
        return _month_label(period, self.months)


@dataclass(frozen=True)
class TickClock(Clock):
    """Periods of one length. Times up to `early` before a period's start count as in it.

    With `open_slots`, only those periods of each week exist: working days, or opening hours.
    Periods under a day are counted in UTC, so that a change of the clocks makes no gap.
    """

    origin: int
    size: int
    early: int = 0
    open_slots: tuple[int, ...] = ()
    zone: tzinfo | None = None

    @property
    def step(self) -> tuple[float, str]:
        if self.open_slots and self.size == DAY:
            return 1, "working day"
        unit = next((unit for unit, size in UNITS.items() if self.size % size == 0), "second")
        return self.size / UNITS[unit], unit

    @property
    def cycles(self) -> Cycles:
        a_week = len(self.open_slots) or WEEK / self.size
        open_days = len({slot * self.size // DAY for slot in self.open_slots}) or 7
        lengths = [a_week / open_days, a_week] if DAY % self.size == 0 else []
        if self.size >= DAY:
            lengths.append(a_week * YEAR / WEEK)
        return Cycles(tuple(length for length in lengths if 2 <= length <= LONGEST_CYCLE))

    def positions(self, times: np.ndarray) -> Positions:
        steps = (times - self.origin + self.early) // self.size
        if not self.open_slots:
            return steps
        weeks, slots = np.divmod(steps, WEEK // self.size)
        return weeks * len(self.open_slots) + np.searchsorted(self.open_slots, slots, "right") - 1

    def last_by(self, time: float) -> int:
        return super().last_by(time - self.early)

    def first_from(self, time: float) -> int:
        return self.last_by(time - self.size) + 1

    def starts(self, positions: Positions) -> np.ndarray:
        if self.open_slots:
            weeks, ranks = np.divmod(positions, len(self.open_slots))
            positions = weeks * (WEEK // self.size) + np.array(self.open_slots)[ranks]
        return self.origin + positions * self.size

    def index(self, positions: Positions) -> pd.Index:
        if self.zone is None or self.size >= DAY:
            return _local_dates(self.starts(positions), self.zone)
        return _local_dates(self.starts(positions), None).tz_localize("UTC").tz_convert(self.zone)

    def label(self, period: Any) -> str:
        return f"the week of {moment(period)}" if self.size == WEEK else moment(period)


def ticks_of(dates: np.ndarray) -> np.ndarray:
    return dates.astype("datetime64[us]", copy=False).view(np.int64)


def months_of(ticks: np.ndarray) -> np.ndarray:
    return ticks.view("datetime64[us]").astype("datetime64[M]").view(np.int64)


def _local_dates(ticks: np.ndarray, zone: tzinfo | None) -> pd.DatetimeIndex:
    dates = pd.DatetimeIndex(ticks.view("datetime64[us]"))
    return dates.tz_localize(zone, ambiguous=True, nonexistent="shift_forward") if zone else dates


def _month_label(when: pd.Timestamp, months: int) -> str:
    if months % 12 == 0:
        return str(when.year)
    return f"Q{when.quarter} {when.year}" if months == 3 else f"{when:%b} {when.year}"
