"""What repeated rows and empty periods most likely mean, when the user has not said.

Only names and the pattern of rows decide, never the values, so no later value can reach back
into the track record.
"""

from typing import Literal

import numpy as np

from lr_core.analysis.forecasting.timeline import Timeline
from lr_core.numerics.arrays import Flags, Positions
from lr_core.table.roles import is_named_as_a_share, name_words
from lr_core.table.table import Table

Repeats = Literal["sum", "mean"]
Empty = Literal["zero", "missing"]

LEVEL_WORDS = (
    "price rate ratio index level average avg mean median temperature temp humidity pressure speed"
    " weight height close open high low balance stock inventory population rating concentration"
    " reading"
)
FLOW_WORDS = (
    "sales sold revenue turnover amount units quantity qty orders count visits visitors"
    " passengers calls spend spent cost costs expenses income profit rainfall demand"
)


def usual_repeats(table: Table, y: str, timeline: Timeline, rows: Positions) -> Repeats:
    """`rows` counts each period's rows."""
    words = set(name_words(y))
    if "total" in words:
        return "sum"
    if words.intersection(LEVEL_WORDS.split()) or is_named_as_a_share(table, y):
        return "mean"
    if words.intersection(FLOW_WORDS.split()):
        return "sum"
    # A few repeats are double entries, and many are parts of a whole. Rows that only share a
    # period because they were gathered into it are more likely readings.
    many = np.count_nonzero(rows > 1) > np.count_nonzero(rows) / 4
    return "sum" if many and not timeline.gathered else "mean"


def usual_empty(repeats: Repeats, timeline: Timeline, used: Flags) -> Empty:
    """In a log of events, periods differ in their number of rows, and no row means no event."""
    if repeats == "mean":
        return "missing"
    positions = np.sort(timeline.clock.positions(timeline.times[used]))
    rows = np.diff(np.flatnonzero(np.diff(positions, prepend=-np.inf, append=np.inf)))
    return "zero" if np.bincount(rows).max() < 0.75 * len(rows) else "missing"
