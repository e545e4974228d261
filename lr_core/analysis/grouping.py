"""Which columns could give a line for each group."""

from itertools import compress

import numpy as np

from lr_core.table.roles import MOST_LEVELS, role_of, seen_values
from lr_core.table.table import Table

# Whole numbers often stand for groups. Fractions do only when they are a few settings, like doses.
MOST_WHOLE_NUMBERS, MOST_FRACTIONS = 20, 5
ROWS_A_GROUP = 5


def columns_with_groups(table: Table) -> list[str]:
    if "columns with groups" not in table.learned:
        # One look at the first rows rules out most numbers, which matters in a very wide table.
        numbers = table.columns_of("number")
        start = table.frame.iloc[: 2 * MOST_LEVELS][numbers].to_numpy(float, na_value=np.nan)
        start = np.sort(start, axis=0)
        steps = np.count_nonzero(start[1:] > start[:-1], axis=0)
        too_varied = set(compress(numbers, steps >= MOST_LEVELS))
        names = (name for name in table.columns_of("text", "number") if name not in too_varied)
        table.learned["columns with groups"] = [n for n in names if _holds_groups(table, n)]
    return table.learned["columns with groups"]


def _holds_groups(table: Table, name: str) -> bool:
    """Whether a column is a category, or holds a few numbers that each occur many times."""
    role = role_of(table, name)
    if table.kind(name) != "number":
        return role == "category"
    values = seen_values(table, name)
    distinct = np.unique(values)
    most = MOST_WHOLE_NUMBERS if (distinct % 1 == 0).all() else MOST_FRACTIONS
    most = MOST_LEVELS if role == "label" else most
    return 2 <= len(distinct) <= min(most, len(values) / ROWS_A_GROUP)
