"""Which orders of day, month and year a column's own values leave possible."""

from collections.abc import Callable

import numpy as np

from lr_core.reading.columns.date_values import Reading, is_in_order

UNEVEN, NEARLY_EVEN, EVEN = range(3)


def possible_readings(readings: list[Reading], is_compact: bool) -> list[Reading]:
    """The readings that no evidence tells apart, the most usual first."""
    readings = _best(readings, lambda reading: reading.found)
    if len(readings) > 1 and readings[0].found:
        readings = _without_unusual_year(readings, is_compact)
    if len(readings) > 1:
        readings = _best(readings, lambda reading: evenness(reading.values))
    distinct: list[Reading] = []
    for reading in readings:
        if not any(
            np.array_equal(reading.values, seen.values, equal_nan=True) for seen in distinct
        ):
            distinct.append(reading)
    # 200104 is a month only if its column steps like months.
    if {reading.order for reading in distinct} == {"ymd", "ym"} and not evenness(
        distinct[0].values
    ):
        return distinct[:1]
    return distinct


def days_or_months(days: Reading, months: Reading) -> list[Reading]:
    """Whether the 10 in Mar 10 is a day or a year; both, if nothing tells."""
    readings = _best([days, months], lambda reading: reading.found)
    steps = abs(np.diff(_dated(months)))
    steps = steps[steps > np.timedelta64(0)]
    # Read as months, a run of days leaps a year or more from row to row.
    if len(readings) > 1 and (not len(steps) or np.median(steps) < np.timedelta64(365, "D")):
        return [months]
    readings = _best(readings, lambda reading: evenness(reading.values))
    return _best(readings, lambda reading: is_in_order(_dated(reading)))


def _dated(reading: Reading) -> np.ndarray:
    return reading.values[~np.isnat(reading.values)]


def evenness(values: np.ndarray) -> int:
    days = np.unique(values[~np.isnat(values)].astype("M8[D]"))
    if len(days) < 3:
        return UNEVEN
    months = days.astype("M8[M]")
    is_same_day = np.ptp(days - months) == np.timedelta64(0)
    is_month_end = ((days + 1).astype("M8[M]") != months).all()
    steps = np.diff(months if is_same_day or is_month_end else days).astype(np.int64)
    shortest = steps.min()
    if steps.max() == shortest:
        return EVEN
    # Weekends and a few lost months leave a series regular; a leap of a year does not.
    is_regular = np.mean(steps == shortest) >= 0.6 and steps.max() <= 6 * shortest
    return NEARLY_EVEN if len(days) >= 6 and is_regular else UNEVEN


def _without_unusual_year(readings: list[Reading], is_compact: bool) -> list[Reading]:
    """The year comes first in 240105 and last in 05/01/24, unless that scatters the dates."""
    usual = [reading for reading in readings if reading.order.startswith("y") == is_compact]
    if not usual:
        return readings
    shortest = min(map(_span, usual))
    unusual = [reading for reading in readings if reading.order.startswith("y") != is_compact]
    return usual + [reading for reading in unusual if _span(reading) < shortest]


def _span(reading: Reading) -> np.timedelta64:
    return np.nanmax(reading.values) - np.nanmin(reading.values)


def _best(readings: list[Reading], merit: Callable[[Reading], int]) -> list[Reading]:
    merits = [merit(reading) for reading in readings]
    return [reading for reading, its in zip(readings, merits, strict=True) if its == max(merits)]
