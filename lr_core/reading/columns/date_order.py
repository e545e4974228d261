"""Which orders of day, month and year a column's own values leave possible."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from lr_core.reading.columns.date_formats import FIXED, names_period
from lr_core.reading.columns.date_values import (
    Dates,
    Reading,
    dated,
    is_in_order,
    read_in_order,
    read_without_year,
)
from lr_core.table.phrases.dates import ORDER_WORDS
from lr_core.table.vocabulary import names_months, names_years

UNEVEN, NEARLY_EVEN, EVEN = range(3)
YEAR = np.timedelta64(365, "D")
# Seven dates fall in order by chance once in 2,520 times.
_PROOF_OF_ORDER = 7


def possible_readings(
    groups: list[Dates], length: int, name: str, order: str | None
) -> list[Reading]:
    """The readings that no evidence tells apart, the most usual first. There may be none."""
    short = [group for group in groups if group.meaning.could_lack_year]
    if sum(map(len, short)) * 2 > sum(map(len, groups)):
        return _days_or_months(groups, short, length, name, order)
    offered = [way for way in ORDER_WORDS if any(way in group.meaning.roles for group in groups)]
    if order in offered or len(offered) < 2:
        return [read_in_order(groups, order if order in offered else [*offered, FIXED][0], length)]
    readings = [read_in_order(groups, way, length) for way in offered]
    most = max(reading.found for reading in readings)
    periods = [reading for reading in readings if len(reading.order) == 2]
    for reading in periods:
        # Under Month, a thirteenth is no week; under Week, 240105 may still be a day.
        is_able = reading.found >= (most if len(periods) < len(readings) else 1) * 0.75
        if is_able and names_period(name, reading.order[1]):
            return [reading]
    is_bare = all(group.meaning.is_compact and group.digits.shape[1] == 5 for group in groups)
    readings = [reading for reading in readings if _is_plausible(reading, periods, is_bare)]
    readings = _best(readings, lambda reading: reading.found)
    if names_months(name):
        readings = _best(readings, lambda reading: len(reading.order) == 2)
    if len(readings) > 1 and readings[0].found:
        readings = _without_unusual_year(readings, groups[0].meaning.is_compact)
    if len(readings) > 1:
        readings = _best(readings, lambda reading: evenness(reading.values))
    distinct = list({reading.values.tobytes(): reading for reading in readings[::-1]}.values())
    distinct.sort(key=lambda reading: offered.index(reading.order))
    # 200104 is a month only if its column steps like months.
    if [reading.order for reading in distinct] == ["ymd", "ym"]:
        return distinct if evenness(distinct[0].values) else distinct[:1]
    return distinct


def _is_plausible(reading: Reading, periods: list[Reading], is_bare: bool) -> bool:
    """The 05 of 2024-05 is a month, unless only weeks, quarters or halves make a regular series.
    The 1 of a bare 20241 is a quarter just as well.
    """
    usual = periods[0] if periods else reading
    if len(reading.order) != 2:
        return True
    rivals = [other for other in periods if other is not usual and other.found >= usual.found]
    if reading is usual:
        return all(other.found * 0.75 <= usual.found for other in rivals)
    if not any(reading is other for other in rivals):
        return False
    if is_bare and reading.order == "yq":
        return True
    is_better = reading.found > usual.found or evenness(usual.values) == UNEVEN
    return is_better and evenness(reading.values) > UNEVEN


def _days_or_months(
    groups: list[Dates], short: list[Dates], length: int, name: str, order: str | None
) -> list[Reading]:
    """Whether the 10 in Mar 10 is a day or a year; both, if nothing tells."""
    days, months = read_without_year(short, length), read_in_order(groups, "ym", length)
    if order in ("md", "ym"):
        return [days if order == "md" else months]
    rival = read_in_order(short, "ym", length)
    readings = _best([days, rival], lambda reading: reading.found)
    # Read as months, a run of days leaps a year or more from row to row.
    is_named = names_months(name) or names_years(name)
    if readings[-1] is rival and (is_named or steps_within_a_year(rival.values)):
        return [months]
    readings = _best(readings, lambda reading: evenness(reading.values))
    readings = _best(readings, lambda reading: is_in_order(dated(reading.values)))
    return [days if reading is days else months for reading in readings]


def steps_within_a_year(values: np.ndarray) -> bool:
    steps = abs(np.diff(pd.unique(dated(values))))
    return not len(steps) or bool(np.median(steps) < YEAR)


def evenness(values: np.ndarray) -> int:
    days = np.sort(pd.unique(dated(values).astype("M8[D]").view(np.int64))).view("M8[D]")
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


def swapped(values: np.ndarray) -> np.ndarray:
    """With day and month exchanged wherever the day could be a month."""
    years, months, days = (values.astype(f"M8[{unit}]") for unit in "YMD")
    day, month = (days - months).astype(np.int64), (months - years).astype(np.int64)
    exchanged = (years + day.astype("m8[M]")) + month.astype("m8[D]") + (values - days)
    return np.where(day < 12, exchanged, values)


def signs_of_swap(values: np.ndarray, is_open: np.ndarray | None = None) -> tuple[bool, bool]:
    """Whether day and month may have been swapped where both are 12 or less, and whether that is
    proven. A spreadsheet that expects the other order does so, and leaves the rest as text.
    """
    if is_in_order(dated(values)):
        return False, False
    written = pd.unique(dated(values).astype("M8[D]").view(np.int64)).view("M8[D]")
    is_late = (written - written.astype("M8[M]")).astype(np.int64) >= 12
    mended = swapped(written)
    if is_in_order(written) or not is_late.any() or (mended == written).all():
        return False, False
    is_tidier = np.ptp(mended) * 2 < np.ptp(written) or evenness(mended) > evenness(written)
    is_split = is_open is not None and len(written) >= _PROOF_OF_ORDER
    if is_split:  # the spelling changes exactly where the day passes 12
        is_early = (values - values.astype("M8[M]")) < np.timedelta64(12, "D")
        is_split = bool((is_early != is_open)[~np.isnat(values)].all())
    signs = is_in_order(mended) + bool(is_tidier) + is_split
    return signs > 1 or is_split, signs > 1 and len(written) >= _PROOF_OF_ORDER


def _without_unusual_year(readings: list[Reading], is_compact: bool) -> list[Reading]:
    """The year comes first in 240105 and last in 05/01/24, unless that scatters the dates."""
    usual = [reading for reading in readings if reading.order.startswith("y") == is_compact]
    if not usual:
        return readings
    shortest = min(np.ptp(dated(reading.values)) for reading in usual)
    unusual = [reading for reading in readings if reading.order.startswith("y") != is_compact]
    return usual + [reading for reading in unusual if np.ptp(dated(reading.values)) < shortest]


def _best(readings: list[Reading], merit: Callable[[Reading], int]) -> list[Reading]:
    merits = [merit(reading) for reading in readings]
    return [reading for reading, its in zip(readings, merits, strict=True) if its == max(merits)]
