"""Works out a series' clock from the spacing of its times."""

from dataclasses import replace

import numpy as np

from lr_core.table.time.clocks import (
    A_MONDAY,
    DAY,
    HOUR,
    MINUTE,
    NUMBERED_CYCLES,
    SECOND,
    WEEK,
    MonthClock,
    NumberClock,
    TickClock,
    months_of,
    ticks_of,
)
from lr_core.table.vocabulary import PARTS, YEAR, name_words
from lr_core.table.years import are_years

DateClock = MonthClock | TickClock

# Any two dates are evenly spaced, so it takes this many to show a regular period.
FEWEST_FOR_A_BEAT = 3
# A rule holds if it fits this share of the times.
NEARLY_ALL = 0.9
# A step must be the gap between at least this share of neighbours.
OFTEN = 0.25
# Irregular dates are gathered into the shortest periods of which this share get a row.
WELL_FILLED = 0.75
CALENDAR: tuple[DateClock, ...] = (
    *(TickClock(0, size) for size in (SECOND, MINUTE, HOUR, DAY)),
    TickClock(A_MONDAY, WEEK),
    *(MonthClock(0, months) for months in (1, 3, 12, 60, 120)),
)
# The p-value below which weekdays or hours with no rows are treated as closed.
BY_CHANCE = 0.001
PARTS_OF_A_YEAR = {4: "quarter", 12: "month"}


def distinct(times: np.ndarray) -> np.ndarray:
    """Sorted, each once. Several times faster than `np.unique`, which hashes whole numbers."""
    ordered = np.sort(times)
    return ordered[np.concatenate([[True], ordered[1:] != ordered[:-1]])]


def number_clock(times: np.ndarray, name: str) -> NumberClock:
    """The clock of distinct, sorted numbers, with a unit from the column's `name`."""
    words = {form for word in name_words(name) for form in (word, word.removesuffix("s"))}
    unit = next((unit for unit in NUMBERED_CYCLES if PARTS[unit] & words), "period")
    like_years = are_years(times)
    if unit == "period" and (like_years or YEAR & words):
        unit = "year"
    gaps = np.diff(times)
    usual = float(np.quantile(gaps, OFTEN, method="lower"))
    whole = bool((times % 1 == 0).all()) and np.abs(times).max() < 1e15
    if whole:
        size = _even_step(gaps.astype(np.int64)) or round(np.median(gaps))
        return NumberClock(_aligned_origin(times, size), size, unit)
    for per_year, part in PARTS_OF_A_YEAR.items():
        # Decimal years are often rounded, so their gaps are only near a twelfth.
        if like_years and abs(usual * per_year - 1) < 0.1:
            origin = round(times[0] * per_year * 2) / (per_year * 2)
            return NumberClock(origin, 1 / per_year, part, per_year)
    steps = gaps / usual
    even = np.mean(np.abs(steps - np.round(steps)) < 0.2) >= NEARLY_ALL
    step = gaps.sum() / np.round(steps).sum() if even else float(f"{np.median(gaps):.2g}")
    return NumberClock(float(times[0]), float(f"{step:.12g}"), unit)


def regular_clock(ticks: np.ndarray) -> DateClock | None:
    """The clock of distinct, sorted times with a regular step of any length, or None."""
    within = clock_within_days(ticks) if (ticks % DAY).any() else None
    return within or clock_of_days(ticks) or sparse_clock(ticks)


def clock_within_days(ticks: np.ndarray) -> TickClock | None:
    """The clock of distinct, sorted times with a regular step of under a day, or None."""
    gaps = np.diff(ticks)
    usual = int(np.median(gaps))
    if size := _even_step(gaps):
        origin = int(_aligned_origin(ticks, size))
    else:
        # Tolerate small jitter, such as a logger that is a few seconds off.
        unit = next((unit for unit in (HOUR, MINUTE) if usual > unit * NEARLY_ALL), SECOND)
        size = max(round(usual / unit), 1) * unit
        if np.mean(np.abs(gaps - size) < size / 10) < NEARLY_ALL:
            return None
        origin = round(ticks[0] / unit) * unit
    # Around a change of the clocks, a day has 23 hours.
    if size >= 23 * HOUR or (size < DAY and usual >= 23 * HOUR):
        return None
    return _with_closed_times(TickClock(origin, size, size // 2), ticks)


def clock_of_days(ticks: np.ndarray) -> DateClock | None:
    """The clock of distinct, sorted times with a regular step of days or months, or None."""
    days = distinct(ticks // DAY)
    if len(days) < min(len(ticks), 14):
        return None  # several times a day, on too few days to go by
    gaps = np.diff(days)
    size = _even_step(gaps)
    in_weeks = bool((gaps % 7 == 0).all()) and len(gaps) > 3 and size in gaps[gaps <= 28]
    if np.median(gaps) >= 28 and not in_weeks and (clock := _month_clock(days * DAY)):
        return clock
    if size is None:
        return None
    origin = int(_aligned_origin(days, size)) * DAY
    return _with_closed_times(TickClock(origin, size * DAY, size // 2 * DAY), days * DAY)


def sparse_clock(ticks: np.ndarray) -> DateClock | None:
    """The clock of gappy dates that all start a month, end one, or share a weekday, or None.

    `ticks` are distinct and sorted.
    """
    months = months_of(ticks)
    if len(ticks) < 2 or (ticks % DAY).any():
        return None
    for day, beyond in ((1, -DAY), (31, DAY)):
        if (months_of(ticks + beyond) != months).all():
            return MonthClock(int(months[0]), int(np.gcd.reduce(np.diff(months))), day)
    size = int(np.gcd.reduce(np.diff(ticks)))
    return TickClock(int(ticks[0]), size) if size == WEEK and len(ticks) > 3 else None


def gathering_clock(ticks: np.ndarray) -> DateClock:
    """The shortest calendar periods that distinct, sorted, irregular times mostly fill."""
    for clock in CALENDAR:
        first, last = clock.positions(ticks[[0, -1]])
        periods = last - first + 1
        if len(ticks) < WELL_FILLED * periods:
            continue
        if len(distinct(clock.positions(ticks))) >= WELL_FILLED * periods:
            break
    return clock


def _even_step(gaps: np.ndarray) -> int | None:
    sizes, counts = np.unique(gaps, return_counts=True)
    for step in (sizes[counts.argmax()], np.gcd.reduce(sizes)):
        fits, exact = counts[sizes % step == 0].sum(), counts[sizes == step].sum()
        if fits >= NEARLY_ALL * len(gaps) and exact >= OFTEN * len(gaps):
            return int(step)
    return None


def _aligned_origin(times: np.ndarray, size: int) -> float:
    """A time that most others lie a whole number of steps from."""
    late = times[-100:]
    _, firsts, counts = np.unique(late % size, return_index=True, return_counts=True)
    return late[firsts[counts.argmax()]].item()


def _month_clock(ticks: np.ndarray) -> MonthClock | None:
    months = months_of(ticks)
    gaps = np.diff(months)
    size = _even_step(gaps[gaps > 0]) if np.mean(gaps > 0) >= NEARLY_ALL else None
    if size is None:
        return None
    days = (ticks - ticks_of(months.view("datetime64[M]"))) // DAY + 1
    # Dates that vary within a month's last days, such as its last working day, mean its end.
    at_the_end = days.min() >= 26 and days.min() < days.max()
    at_the_end |= bool((months_of(ticks + DAY) > months).all())
    day = 31 if at_the_end else int(np.bincount(days).argmax())
    return MonthClock(int(_aligned_origin(months, size)), size, day)


def _with_closed_times(clock: TickClock, ticks: np.ndarray) -> TickClock:
    """Drops the weekdays and hours that (almost) never have a row, if that can hardly be chance."""
    if DAY % clock.size or clock.size < MINUTE:
        return clock
    weekly = replace(clock, origin=A_MONDAY + clock.origin % clock.size)
    steps, a_day = weekly.positions(ticks), DAY // clock.size
    days = _open_positions(distinct(steps // a_day), 7)
    hours = _open_positions(distinct(steps), a_day, np.repeat(days, a_day))
    slots = np.flatnonzero(np.outer(days, hours))
    shorter = replace(weekly, open_slots=tuple(slots.tolist()))
    periods = int(np.ptp(shorter.positions(ticks[[0, -1]]))) + 1
    skipped = steps[-1] - steps[0] + 1 - periods
    empty_by_chance = (max(periods - len(ticks), 0) + 1) / (periods + 2)
    return (
        shorter if skipped > 0 and skipped * np.log(empty_by_chance) < np.log(BY_CHANCE) else clock
    )


def _open_positions(seen: np.ndarray, cycle: int, counted: np.ndarray | None = None) -> np.ndarray:
    """Flags the positions in a cycle that are open: those with rows, or that occur under twice.

    `seen` are the sorted periods with a row. `counted` flags the positions to consider, in a longer
    cycle.
    """
    counted = np.ones(cycle, dtype=bool) if counted is None else counted
    rounds, rest = divmod(int(seen[-1] - seen[0]) + 1, len(counted))
    chances = np.roll(rounds + (np.arange(len(counted)) < rest), seen[0] % len(counted))
    chances = (chances * counted).reshape(-1, cycle).sum(axis=0)
    filled = np.bincount(seen % cycle, minlength=cycle) / np.maximum(chances, 1)
    return (chances < 2) | (filled > filled.max() / 20)
