"""Matches the rows of two tables, by a normalised key or by the period that a date is in."""

from dataclasses import dataclass
from math import gcd

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.errors import DataError
from lr_core.numerics.arrays import Positions
from lr_core.table.table import kind_of
from lr_core.table.time.clocks import A_MONDAY, DAY, WEEK, YEAR, MonthClock, TickClock, ticks_of
from lr_core.table.time.spacing import (
    FEWEST_FOR_A_BEAT,
    DateClock,
    clock_of_days,
    distinct,
    regular_clock,
)
from lr_core.table.years import are_years

_NUMBER = r"^(-?)0*(\d+)(?:\.0*|(\.\d*[1-9])0*)?$"


@dataclass(frozen=True, eq=False)
class Matching:
    """Rows that belong together have the same code. A row with no partner has -1."""

    own: Positions
    other: Positions
    # The periods that dates were matched by.
    clock: DateClock | None

    @property
    def period(self) -> str | None:
        """Those periods' name, such as "calendar month"."""
        return _period_name(self.clock) if self.clock else None

    @property
    def repeats(self) -> bool:
        """Whether some row has several partners in the other table."""
        return bool(np.bincount(self.other + 1)[1:].max(initial=0) > 1)


def matching(own: pd.Series, other: pd.Series) -> Matching:
    kinds, clock = {kind_of(own), kind_of(other)}, None
    if kinds == {"date"}:
        if clock := _shared_clock(own.dropna(), other.dropna()):
            own, other = _periods(own, clock), _periods(other, clock)
    elif "date" in kinds:
        own, other, clock = _years(own, other), _years(other, own), MonthClock(0, 12)
    (own_codes, own_keys), (other_codes, other_keys) = pd.factorize(own), pd.factorize(other)
    if "text" in kinds:
        own_keys, other_keys = _normalised(own_keys), _normalised(other_keys)
    shared, keys = pd.factorize(own_keys.append(other_keys))
    mine, theirs = np.split(shared, [len(own_keys)])
    # One place more than there are keys, for the -1 of a blank.
    seen = np.zeros((2, len(keys) + 1), bool)
    seen[0, mine] = seen[1, theirs] = True
    in_both = seen[0] & seen[1]
    mine, theirs = (np.append(np.where(in_both[c], c, -1), -1) for c in (mine, theirs))
    return Matching(mine[own_codes], theirs[other_codes], clock)


def _normalised(keys: pd.Index) -> pd.Index:
    """Keys as text, without case, spare spaces, or zeros that do not change a number."""
    if kind_of(keys.dtype) == "number" and ((keys % 1 == 0) & (abs(keys) < 2**63)).all():
        return keys.astype("int64").astype("str")
    parts = pc.utf8_split_whitespace(pc.utf8_trim_whitespace(pa.array(keys.astype("str"))))
    words = pc.utf8_lower(pc.binary_join(parts, pa.scalar(" ", parts.type.value_type)))
    words = pc.replace_substring_regex(words, _NUMBER, r"\1\2\3")
    return pd.Index(pc.if_else(pc.equal(words, ""), None, words).to_pandas())


def _years(cells: pd.Series, partner: pd.Series) -> pd.Series:
    if kind_of(cells) == "date":
        return cells.dt.year.astype(float)
    if kind_of(cells) == "number" and are_years(cells.to_numpy(float)) and not (cells % 1).any():
        return cells.astype(float)
    raise DataError(
        f"“{partner.name}” holds dates, which match only dates or years, and “{cells.name}” holds "
        "neither. Choose another column, or have it read as dates."
    )


def _shared_clock(own: pd.Series, other: pd.Series) -> DateClock | None:
    """The longer of the two tables' periods. None if times must match exactly."""
    if own.empty or other.empty:
        return None
    mine, theirs = (distinct(ticks_of(cells.to_numpy())) for cells in (own, other))
    clocks = [_period_of(mine, is_own=True), _period_of(theirs, is_own=False)]
    return max(filter(None, clocks), key=_length, default=None)


def _period_of(ticks: np.ndarray, *, is_own: bool) -> DateClock | None:
    """The period that each of these times represents. None if they are exact moments."""
    are_days = not (ticks % DAY).any()
    beat: DateClock | None = None
    if len(ticks) >= FEWEST_FOR_A_BEAT:
        beat = regular_clock(ticks)
    elif len(ticks) > 1 and are_days and isinstance(pair := clock_of_days(ticks), MonthClock):
        beat = pair if pair.day in (1, 31) and pair.months in (1, 3, 12) else None
    # In the second file, dates several months apart may be events, such as each Christmas. They
    # count as periods only if they start or end a month.
    if isinstance(beat, MonthClock) and (is_own or beat.months == 1 or beat.day in (1, 31)):
        return MonthClock(0, gcd(beat.months, 12))
    if isinstance(beat, TickClock) and beat.size == WEEK:
        return TickClock(A_MONDAY, WEEK)
    if isinstance(beat, TickClock) and (beat.size <= DAY or (is_own and beat.size % WEEK == 0)):
        return TickClock(beat.origin, beat.size)
    return TickClock(0, DAY) if are_days else None


def _length(clock: DateClock) -> float:
    return clock.months * YEAR / 12 if isinstance(clock, MonthClock) else clock.size


def _periods(dates: pd.Series, clock: DateClock) -> pd.Series:
    periods = clock.positions(ticks_of(dates.fillna(pd.Timestamp(0)).to_numpy()))
    return pd.Series(periods).where(dates.notna().to_numpy()).astype(float)


def _period_name(clock: DateClock) -> str:
    if isinstance(clock, MonthClock):
        return f"calendar {clock.name}"
    return "week, Monday to Sunday" if clock.size == WEEK else clock.name
