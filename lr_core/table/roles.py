"""A column's role, such as time or category, and whether its values add up."""

import re
from typing import Literal

import numpy as np
import pandas as pd

from lr_core.numerics.arrays import Floats, glimpse
from lr_core.table import vocabulary
from lr_core.table.running import accumulates, runs_on
from lr_core.table.table import Role, Table
from lr_core.table.values import learned_once, numbers_of
from lr_core.table.vocabulary import name_words
from lr_core.table.years import are_years

MOST_LEVELS = 100
# How many of the last rows are examined to tell a level from an amount.
ROWS_IN_VIEW = 5000


@learned_once
def role_of(table: Table, name: str) -> Role:
    """The column's role. It is judged before any step, so a filter cannot change it."""
    if name in table.roles:
        return table.roles[name]
    if table.origin is not None and name in table.origin.frame.columns:
        return role_of(table.origin, name)
    kind = table.kind(name)
    if kind == "date":
        return "time"
    if kind == "text":
        return "category" if _repeats_a_few_values(table.frame[name]) else "label"
    values, words = seen_values(table, name), name_words(name)
    if len(values) == 0:
        return "quantity"
    whole = bool((values == np.round(values)).all())
    if (
        whole
        and words
        and words[-1] in vocabulary.CODE
        and not (vocabulary.YEAR | vocabulary.DATE) & set(words)
    ):
        return "counter" if _counts_rows(table, name) else "label"
    if _is_time(values, words, whole):
        return "time"
    if whole and _counts_rows(table, name) and _could_be_a_counter(table, name, words):
        return "counter"
    if whole and _is_calendar_cycle(table, name):
        return "label"
    distinct = len(np.unique(values)) == len(values)
    if whole and distinct and words and words[-1] in vocabulary.NUMBERING and "of" not in words:
        return "label"
    return "quantity"


def columns_with(table: Table, *roles: Role) -> list[str]:
    return [name for name in table.frame.columns if role_of(table, name) in roles]


def is_named_as_a_share(table: Table, name: str) -> bool:
    """Whether the name or unit suggests a mark or a percentage."""
    return table.units.get(name) == "%" or bool(vocabulary.SHARE.intersection(name_words(name)))


@learned_once
def adds_up(table: Table, name: str) -> bool | None:
    """Whether a sum over time means anything: sales add up, and prices or members do not.

    How the column was made decides first, then its values, then its name. None if nothing tells.
    """
    if name in table.additive:
        return table.additive[name]
    hint = named_as(table, name)
    if hint in ("rate", "stock"):
        return False
    if table.kind(name) == "number" and _is_a_level(table, name, strictly=hint == "amount"):
        return False
    return True if hint else None


def named_as(table: Table, name: str) -> Literal["amount", "tally", "stock", "rate"] | None:
    """What the name suggests. A tally, such as a "count", may be an amount or a stock."""
    said = name_words(name)
    words = set(said)
    each = "per" in words and not vocabulary.CALENDAR_PART.intersection(said[said.index("per") :])
    if each or is_named_as_a_share(table, name) or words & {"average", "avg", "mean", "median"}:
        return "rate"
    levels = words & (vocabulary.LEVEL | {"unit"} if words & vocabulary.MONEY else vocabulary.LEVEL)
    if levels - vocabulary.STOCK and not {"total", "sales"} & words:
        return "rate"
    if words & {"price", "rate", "ratio", "index"} and "total" not in words:
        return "rate"
    if words & vocabulary.CUMULATIVE or (words & vocabulary.STOCK and "new" not in words):
        return "stock"
    if words & (vocabulary.FLOW - vocabulary.TALLY):
        return "amount"
    return "tally" if words & (vocabulary.TALLY | vocabulary.STOCK) else None


def _is_a_level(table: Table, name: str, strictly: bool) -> bool:
    """Whether the values behave over time as a level (a price, a running total), not amounts.

    Amounts can follow a smooth trend too, so `strictly` accepts only a running total.
    """
    times = (each for each in table.frame.columns if each != name)
    time = next((each for each in times if role_of(table, each) == "time"), None)
    if time is None or table.kind(time) == "text" or table.questions.keys() & {name, time}:
        return False
    values, when = numbers_of(table, name)[-ROWS_IN_VIEW:], table.frame[time].array[-ROWS_IN_VIEW:]
    order = when.argsort(kind="stable")
    order = order[np.isfinite(values[order])]
    if accumulates(values[order]) or strictly:
        return accumulates(values[order])
    if runs_on(values[order]):
        return True
    if len(when.unique()) > len(when) / 2:
        return False
    # With several rows for each time, test each group's values on their own.
    for by in columns_with(table, "category", "label"):
        groups = pd.factorize(table.frame[by].array[-ROWS_IN_VIEW:])[0][order] + 1
        within = np.argsort(groups, kind="stable")
        if runs_on(values[order][within], groups[within]):
            return True
    return False


def holds_years(table: Table, name: str) -> bool:
    if table.kind(name) != "number" or role_of(table, name) != "time":
        return False
    words = set(name_words(name))
    names_another_period = words & (vocabulary.PERIOD - vocabulary.YEAR - vocabulary.DATE)
    return bool(words & vocabulary.YEAR) or (
        not names_another_period and are_years(seen_values(table, name))
    )


def is_named_as_a_measure(table: Table, name: str) -> bool:
    """Whether the name or unit suggests a price, a weight or the like, which has no ceiling."""
    words = set(name_words(name)) - {"x", "y", "rate", "ratio", "average", "mean", "humidity"}
    known = (
        vocabulary.MEASURE | vocabulary.LEVEL | vocabulary.FLOW | {"absorbance", "signal", "area"}
    )
    return not is_named_as_a_share(table, name) and bool(name in table.units or words & known)


@learned_once
def seen_values(table: Table, name: str) -> Floats:
    """Up to a few thousand of a number or date column's values, without blanks."""
    column = table.frame[name]
    dates = table.kind(name) == "date"
    values = column.array.asi8 if dates else column.to_numpy(dtype=float, na_value=np.nan)
    present = (lambda part: part != pd.NaT.value) if dates else np.isfinite
    some = glimpse(values)
    some = some[present(some)]
    return (some if len(some) > 100 else glimpse(values[present(values)])).astype(float)


def _repeats_a_few_values(column: pd.Series) -> bool:
    some = column.iloc[glimpse(np.arange(len(column)))].dropna()
    levels = some.nunique()
    return 1 <= levels <= min(MOST_LEVELS, len(some) / 2)


def _is_time(values: Floats, words: tuple[str, ...], whole: bool) -> bool:
    steps = np.diff(np.unique(values))
    even = len(steps) > 1 and bool((steps == steps[0]).all())
    if are_years(values):
        is_run = whole and even and steps[0] == 1
        if (vocabulary.YEAR | vocabulary.DATE) & set(words) or (
            is_run and not vocabulary.MEASURE & set(words)
        ):
            return True
    # A name such as "Time" marks the time only if the values rise. Lap times do not.
    named = bool(words) and words[0] in vocabulary.PERIOD
    return named and len(steps) > 0 and bool((np.diff(values) >= 0).all())


def _counts_rows(table: Table, name: str) -> bool:
    start = table.frame[name].iloc[:200].to_numpy(dtype=float, na_value=np.nan)
    start = start[np.isfinite(start)]
    steps = np.diff(start)
    # A counter keeps its role when a few rows have been deleted.
    return len(start) > 2 and start[0] in (0, 1) and steps.min() >= 1 and (steps == 1).mean() > 0.8


def _is_calendar_cycle(table: Table, name: str) -> bool:
    """Whether the values count up and restart at 1, as month, week or day numbers do."""
    start = table.frame[name].iloc[:800].to_numpy(dtype=float, na_value=np.nan)
    restarts = (start[1:] == 1) & np.isin(start[:-1], (12, 28, 29, 30, 31, 52, 53, 365, 366))
    if not (restarts.any() and (restarts | (np.diff(start) == 1)).all()):
        return False
    # A measurement, such as a dose, can also count up and start again.
    return not vocabulary.MEASURE.intersection(name_words(name))


def _could_be_a_counter(table: Table, name: str, words: tuple[str, ...]) -> bool:
    """Whether the column's name and place allow 1, 2, 3 to be row numbers, not measurements."""
    if vocabulary.MEASURE.intersection(words) or name in table.units or "of" in words:
        return False
    if not words or vocabulary.NUMBERING.intersection(words):
        return True
    has_unit = bool(re.search(r"[(\[]", str(name)))
    measured = table.columns_of("number", "date")
    return not has_unit and len(measured) > 2 and measured[0] == name
