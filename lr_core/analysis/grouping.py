"""Which columns could give a line for each group."""

import numpy as np

from lr_core.table.roles import MOST_LEVELS, role_of, seen_values
from lr_core.table.table import Table
from lr_core.table.values import learned_once

# Whole numbers often stand for groups. Fractions do only when they are a few settings, like doses.
MOST_WHOLE_NUMBERS, MOST_FRACTIONS = 20, 5
ROWS_A_GROUP = 5


@learned_once
def holds_groups(table: Table, name: str) -> bool:
    """Whether a column is a category, or holds a few numbers that each occur many times."""
    role = role_of(table, name)
    if table.kind(name) != "number":
        return role == "category"
    values = seen_values(table, name)
    distinct = np.unique(values)
    most = MOST_WHOLE_NUMBERS if (distinct % 1 == 0).all() else MOST_FRACTIONS
    most = MOST_LEVELS if role == "label" else most
    return 2 <= len(distinct) <= min(most, len(values) / ROWS_A_GROUP)
