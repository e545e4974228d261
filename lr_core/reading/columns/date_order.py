"""Infers the order of day, month and year from a column's values."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from lr_core import wording
from lr_core.reading.columns.column import Column
from lr_core.reading.columns.date_formats import FIXED, names_period
from lr_core.reading.columns.date_values import (
    DateReading,
    Dates,
    as_read,
    dated,
    is_in_order,
    month_and_day,
    read_in_order,
    read_without_year,
)
from lr_core.table.phrases.dates import ORDER_WORDS, DateNote, DateQuestion
from lr_core.table.table import Question, Reply
from lr_core.table.vocabulary import names_months, names_years

UNEVEN, NEARLY_EVEN, EVEN = range(3)
YEAR = np.timedelta64(365, "D")
# The chance that seven random dates are in order, either way, is 1 in 2,520.
_PROOF_OF_ORDER = 7


def possible_readings(
    groups: list[Dates], length: int, name: str, order: str | None
) -> list[DateReading]:
    """The readings that fit the evidence equally well, the most usual first. May be empty."""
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
        # The header decides, unless far more of the cells are full dates, such as 240105.
        fits = reading.found >= (most if len(periods) < len(readings) else 1) * 0.75
        if fits and names_period(name, reading.order[1]):
            return [reading]
    unlikely = _unlikely_periods(periods, groups) if periods else set()
    readings = [reading for reading in readings if reading.order not in unlikely]
    readings = _best(readings, lambda reading: reading.found)
    if names_months(name):
        readings = _best(readings, lambda reading: len(reading.order) == 2)
    if len(readings) > 1 and readings[0].found:
        readings = _without_unusual_year(readings, groups[0].meaning.is_compact)
    if len(readings) > 1:
        readings = _best(readings, lambda reading: evenness(reading.values))
    distinct = list({reading.values.tobytes(): reading for reading in readings[::-1]}.values())
    distinct.sort(key=lambda reading: offered.index(reading.order))
    # Six digits that fit both yymmdd and yyyymm are ambiguous only if they are evenly spaced as
    # days. Otherwise they are read as yymmdd.
    if [reading.order for reading in distinct] == ["ymd", "ym"]:
        return distinct if evenness(distinct[0].values) else distinct[:1]
    return distinct


def _unlikely_periods(periods: list[DateReading], groups: list[Dates]) -> set[str]:
    """The orders to rule out for cells such as 2024-05.

    Months are preferred, unless only weeks, quarters or halves give a regular series.
    """
    months, *others = periods
    unlikely = {months.order for other in others if other.found * 0.75 > months.found}
    for other in others:
        is_better = other.found > months.found or evenness(months.values) == UNEVEN
        if other.found < months.found or not (is_better and evenness(other.values)):
            unlikely.add(other.order)
    # The 1 of 20241 is as likely a quarter as a month.
    has_five_digits = all(g.meaning.is_compact and g.digits.shape[1] == 5 for g in groups)
    return unlikely - {"yq"} if has_five_digits else unlikely


def order_question(name: str, cells: pa.ChunkedArray, readings: list[DateReading]) -> Question:
    shown = np.flatnonzero(readings[0].values.view(int) != readings[1].values.view(int))[:2]
    answers = []
    for reading in readings:
        examples = ", ".join(dict.fromkeys(as_read(cells, reading.values, at) for at in shown))
        answers.append(Reply(reading.order, f"{ORDER_WORDS[reading.order]}: {examples}"))
    ways = wording.listing((ORDER_WORDS[reading.order] for reading in readings), "or")
    cell = cells[int(shown[0])].as_py().strip()
    text = DateQuestion.ORDER.format(name=name, cell=cell, ways=ways)
    return Question(name, "date_order", text, tuple(answers))


def _days_or_months(
    groups: list[Dates], short: list[Dates], length: int, name: str, order: str | None
) -> list[DateReading]:
    """Reads cells such as "Mar 10" as days or as months. Returns both readings if undecided."""
    days, months = read_without_year(short, length), read_in_order(groups, "ym", length)
    if order in ("md", "ym"):
        return [days if order == "md" else months]
    as_months = read_in_order(short, "ym", length)
    readings = _best([days, as_months], lambda reading: reading.found)
    # Days misread as months would be a year or more apart, so shorter steps prove months.
    is_named = names_months(name) or names_years(name)
    if readings[-1] is as_months and (is_named or steps_within_a_year(as_months.values)):
        return [months]
    readings = _best(readings, lambda reading: evenness(reading.values))
    readings = _best(readings, lambda reading: is_in_order(dated(reading.values)))
    return [days if reading is days else months for reading in readings]


def steps_within_a_year(values: np.ndarray) -> bool:
    steps = abs(np.diff(pd.unique(dated(values))))
    return not len(steps) or bool(np.median(steps) < YEAR)


def distinct_days(values: np.ndarray) -> np.ndarray:
    return pd.unique(dated(values).astype("M8[D]").view(np.int64)).view("M8[D]")


def evenness(values: np.ndarray) -> int:
    days = np.sort(distinct_days(values))
    if len(days) < 3:
        return UNEVEN
    months = days.astype("M8[M]")
    is_same_day = np.ptp(days - months) == np.timedelta64(0)
    is_month_end = ((days + 1).astype("M8[M]") != months).all()
    steps = np.diff(months if is_same_day or is_month_end else days).astype(np.int64)
    shortest = steps.min()
    if steps.max() == shortest:
        return EVEN
    # Allow short gaps, such as weekends or a few missing months.
    is_regular = np.mean(steps == shortest) >= 0.6 and steps.max() <= 6 * shortest
    return NEARLY_EVEN if len(days) >= 6 and is_regular else UNEVEN


def _without_unusual_year(readings: list[DateReading], is_compact: bool) -> list[DateReading]:
    """Drops readings with the year in an unusual place, unless their dates span less time.

    The usual place is first in 240105 and last in 05/01/24.
    """
    usual = [reading for reading in readings if reading.order.startswith("y") == is_compact]
    if not usual:
        return readings
    shortest = min(np.ptp(dated(reading.values)) for reading in usual)
    unusual = [reading for reading in readings if reading.order.startswith("y") != is_compact]
    return usual + [reading for reading in unusual if np.ptp(dated(reading.values)) < shortest]


def _best(readings: list[DateReading], merit: Callable[[DateReading], int]) -> list[DateReading]:
    merits = [merit(reading) for reading in readings]
    return [reading for reading, its in zip(readings, merits, strict=True) if its == max(merits)]


def unswapped(
    column: Column,
    cells: pa.ChunkedArray,
    name: str,
    order: str | None,
    needs_order: np.ndarray | None = None,
) -> Column:
    """Swaps day and month back if a spreadsheet provably swapped them; asks if it may have.

    A spreadsheet that expects the other order swaps them where both are 12 or less. `needs_order`
    marks the cells spelt like 03/04/2024.
    """
    values = np.asarray(column.values)
    is_possible, is_proven = (
        (order == "swapped",) * 2 if order else _signs_of_swap(values, needs_order)
    )
    if not is_possible:
        return column
    mended = _swapped(values)
    at = int((mended.view(np.int64) != values.view(np.int64)).argmax())
    example = as_read(cells, mended, at)
    if is_proven:
        return replace(column, values=mended, remarks={**column.remarks, DateNote.SWAPPED: example})
    as_written = DateQuestion.AS_WRITTEN.format(example=as_read(cells, values, at))
    answers = (
        Reply(column.date_order or "ymd", as_written),
        Reply("swapped", DateQuestion.SWAP_BACK.format(example=example)),
    )
    question = Question(name, "date_order", DateQuestion.SWAPPED.format(name=name), answers)
    return replace(column, question=question, is_likely=False)


def _swapped(values: np.ndarray) -> np.ndarray:
    month, day = month_and_day(values)
    start = values.astype("M8[Y]") + (day - 1).astype("m8[M]") + (month - 1).astype("m8[D]")
    return np.where(day <= 12, start + (values - values.astype("M8[D]")), values)


def _signs_of_swap(values: np.ndarray, needs_order: np.ndarray | None) -> tuple[bool, bool]:
    """Whether a swap is possible, and whether it is proven."""
    if is_in_order(dated(values)):
        return False, False
    written = distinct_days(values)
    mended = _swapped(written)
    if is_in_order(written) or month_and_day(written)[1].max() <= 12 or (mended == written).all():
        return False, False
    are_enough = len(written) >= _PROOF_OF_ORDER
    is_tidier = np.ptp(mended) * 2 < np.ptp(written) or evenness(mended) > evenness(written)
    is_respelt = needs_order is not None and are_enough
    if is_respelt:  # the spelling changes exactly where the day passes 12
        is_early = (values - values.astype("M8[M]")) < np.timedelta64(12, "D")
        is_respelt = bool((is_early != needs_order)[~np.isnat(values)].all())
    signs = is_in_order(mended) + bool(is_tidier) + is_respelt
    return signs > 1 or is_respelt, signs > 1 and are_enough
