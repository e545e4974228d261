"""The Forecast: what is expected, how sure it is, and what it rests on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting.defaults import Empty, Repeats
from lr_core.analysis.forecasting.drivers.effects import Effect
from lr_core.analysis.forecasting.drivers.steering import Steered
from lr_core.analysis.forecasting.history import History
from lr_core.analysis.forecasting.outlook import Outlook, Range
from lr_core.analysis.forecasting.request import Request
from lr_core.analysis.forecasting.track_record import TrackRecord
from lr_core.analysis.forecasting.what_if import Adjustment, WhatIf
from lr_core.numerics.arrays import Floats
from lr_core.table.table import Table
from lr_core.table.time.clocks import Clock


@dataclass(frozen=True, eq=False)
class Forecast:
    """`future`, `band` and `total` include the what-if, if there is one."""

    table: Table
    y: str
    # None when the order of the rows serves as time.
    time: str | None
    method: str
    level: float
    periods: pd.Index
    track_record: TrackRecord
    what_if: WhatIf | None
    notes: tuple[str, ...]
    leave_out: tuple[int, ...]
    _history: History = field(repr=False)
    _outlook: Outlook = field(repr=False)
    _change: Adjustment = field(repr=False)
    _line: Floats = field(repr=False)
    request: Request = field(repr=False)
    # Which of the request's groups this is. None for a total, or a lone series.
    group: str | None = None
    by: str | None = None
    # By level of `by`: the forecasts that this one is made of, and why any other level has none.
    groups: Mapping[str, "Forecast"] = field(default_factory=dict, repr=False)
    groups_left_out: Mapping[str, str] = field(default_factory=dict, repr=False)
    drivers: tuple[str, ...] = ()
    # By period ahead, each driver's value as it was used.
    plan: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)
    # The country whose holidays are used. None also if they did not improve the track record.
    holidays: str | None = None
    effects: tuple[Effect, ...] = ()
    steered: Steered | None = field(default=None, repr=False)
    _plain_record: Callable[[], TrackRecord] | None = field(default=None, repr=False)

    @cached_property
    def plain_record(self) -> TrackRecord | None:
        """The track record without drivers or holidays, if any were asked for."""
        return self._plain_record() if self._plain_record else None

    @cached_property
    def future(self) -> pd.DataFrame:
        """By period: estimate, low, high."""
        return self.band(self.level)

    def band(self, level: float) -> pd.DataFrame:
        """`future` with the range of another level, such as 0.5 or 0.8 for a fan."""
        columns = (self._outlook.estimate, *self._outlook.band(level))
        return self._by_period([self._change.of(column) for column in columns])

    @cached_property
    def total(self) -> Range:
        """The sum over the periods ahead, with a range of its own."""
        return self._change.of_total(self._outlook, self.level)

    @property
    def expected(self) -> pd.Series:
        """What each period adds to `total`. It is above the estimate where that is a median."""
        return pd.Series(self._change.of(self._outlook.expected), self.periods, name="expected")

    @cached_property
    def baseline(self) -> pd.DataFrame:
        """`future` without the what-if."""
        return self._by_period([self._outlook.estimate, *self._outlook.band(self.level)])

    @cached_property
    def baseline_total(self) -> Range:
        return self._outlook.total(self.level)

    @cached_property
    def history(self) -> pd.Series:
        """A value for each period from the first to the last, NaN where it is missing."""
        places = self._history.first + np.arange(len(self._history.values))
        index = self.clock.index(places).rename(self.periods.name)
        return pd.Series(self._history.values, index=index, name=self.y)

    @cached_property
    def line(self) -> pd.Series:
        """The plain straight line, over the history and the future."""
        return pd.Series(self._line, index=self.history.index.append(self.periods), name="line")

    @cached_property
    def parts(self) -> pd.DataFrame:
        """Trend, season and any drivers over the history that was used and the future, where they
        sum to the baseline's estimate."""
        parts = self._outlook.parts
        index = self.line.index[-len(parts.trend) :]
        drivers = {} if parts.drivers is None else {"drivers": parts.drivers}
        return pd.DataFrame({"trend": parts.trend, "season": parts.season, **drivers}, index=index)

    @property
    def unusual(self) -> pd.Index:
        """The periods that were kept from steering the forecast."""
        return self.history.index[list(self._outlook.unusual)]

    @property
    def cycles(self) -> tuple[float, ...]:
        """The length, in periods, of each season that was found."""
        return self._outlook.parts.cycles

    @property
    def trending(self) -> bool:
        return self._outlook.parts.trending

    @property
    def clock(self) -> Clock:
        """Puts periods in words: `clock.label(period)` and `clock.span(12)`."""
        return self._history.clock

    @property
    def step_name(self) -> str:
        return self.clock.name

    @property
    def repeats(self) -> Repeats:
        return self._history.repeats

    @property
    def repeats_in_doubt(self) -> bool:
        """Whether the values do not tell if a period's rows should be summed or averaged."""
        return self._history.repeats_in_doubt

    @property
    def adds_up(self) -> bool:
        """Whether a total over periods means anything. One of prices does not."""
        return self._history.adds_up

    @property
    def empty(self) -> Empty:
        return self._history.empty

    @property
    def repeated_periods(self) -> int:
        """How many periods have several rows. With none, `repeats` changes nothing."""
        return self._history.repeated_periods

    @property
    def empty_periods(self) -> int:
        """How many periods have no row. With none, `empty` changes nothing."""
        return self._history.empty_periods

    def _by_period(self, columns: list[Floats]) -> pd.DataFrame:
        return pd.DataFrame(dict(zip(Range._fields, columns, strict=True)), index=self.periods)
