"""The columns that the opening guess weighs, and whether each one measures anything."""

from enum import IntEnum

import numpy as np
import pandas as pd

from lr_core.numerics.arrays import Floats
from lr_core.table import vocabulary
from lr_core.table.roles import role_of, seen_values
from lr_core.table.table import Table
from lr_core.table.values import learned_once
from lr_core.table.vocabulary import name_words
from lr_core.table.years import are_years

# How many of a wide table's columns are weighed: the first, the last, and some chosen by name.
FIRST, LAST, NAMED = 28, 8, 4
MOST_COLUMNS = FIRST + LAST + NAMED
_OUTCOME_ENDINGS = tuple(word for word in vocabulary.OUTCOME | vocabulary.RESPONSE if len(word) > 3)
_CALENDAR_WORDS = {word for word in vocabulary.CALENDAR_PART if len(word) > 2}
_ID_WORDS = vocabulary.NUMBERED | vocabulary.NUMBERING | vocabulary.CODE


class Standing(IntEnum):
    """A column's kind, in order of preference as y."""

    MEASUREMENT = 0
    FLAG = 1
    TIME = 2
    CATEGORY = 3
    # An index, a code, a coordinate or a part of the calendar.
    BOOKKEEPING = 4
    CONSTANT = 5
    EMPTY = 6


def shortlist(table: Table) -> list[str]:
    """The columns worth weighing, in the table's order."""
    names = table.columns_of("number", "date", "text")
    if len(names) <= MOST_COLUMNS:
        return names
    named = [name for name in names[FIRST:-LAST] if str(name).lower().endswith(_OUTCOME_ENDINGS)]
    return [*names[:FIRST], *named[:NAMED], *names[-LAST:]]


@learned_once
def standing_of(table: Table, name: str) -> Standing:
    if _is_an_exported_result(table.frame.columns, name):
        return Standing.BOOKKEEPING
    role = role_of(table, name)
    if table.kind(name) == "text":
        return Standing.CATEGORY if role == "category" else Standing.BOOKKEEPING
    values = seen_values(table, name)
    levels = np.unique(values)
    if len(levels) < 2:
        return Standing.CONSTANT if len(levels) else Standing.EMPTY
    if role == "time":
        return Standing.TIME
    words = name_words(name)
    if (
        role != "quantity"
        or _is_a_coordinate(words)
        or _is_an_id_or_calendar_part(words, values, levels)
    ):
        return Standing.BOOKKEEPING
    is_flag = len(levels) == 2 and len(values) > 3 and levels[0] in (0, 1) and levels[1] in (1, 2)
    return Standing.FLAG if is_flag else Standing.MEASUREMENT


def _is_an_exported_result(columns: pd.Index, name: str) -> bool:
    if vocabulary.LEFT_OUT_BECAUSE not in columns:
        return False
    so_far = columns[: columns.get_loc(name) + 1]
    return any(str(each).startswith(vocabulary.PREDICTED) for each in so_far)


def _is_a_coordinate(words: tuple[str, ...]) -> bool:
    """Whether a name is a coordinate's. "Long" means longitude only as the last word."""
    named = [word for word in words if word in vocabulary.COORDINATE]
    return bool(named) and (named != ["long"] or words[-1] == "long")


def _is_an_id_or_calendar_part(words: tuple[str, ...], values: Floats, levels: Floats) -> bool:
    """Whether these are whole numbers that say which one or when, and not how much."""
    if (levels != np.round(levels)).any():
        return False
    named = set(words)
    if named <= {"unnamed", "column"}:
        # An unnamed index mostly steps by 1, but restarts wherever two tables were concatenated.
        return levels[0] in (0, 1) and bool((np.abs(np.diff(values)) == 1).mean() > 0.8)
    if named <= _ID_WORDS or (words[-1] in _ID_WORDS - vocabulary.NUMBERING and levels[0] == 1):
        return not {"per", "of"} & named
    if named & vocabulary.YEAR and are_years(levels):
        return True
    # "Month sold" is a month. "Sales per month" and "Rain (mm)" are amounts.
    ends_so = words[-1] in _CALENDAR_WORDS or words[-1].endswith(("month", "year"))
    is_part = words[0] in vocabulary.CALENDAR_PART or (ends_so and not {"per", "a"} & named)
    return is_part and levels[0] >= 0 and levels[-1] <= (366 if ends_so and len(words) < 2 else 59)
