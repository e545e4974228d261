"""What repeated rows and empty periods most likely mean, when the user has not said.

Only names and the pattern of rows decide, never the values, so no later value can reach back
into the track record.
"""

from typing import Literal

import numpy as np

from lr_core.analysis.forecasting.incomplete import steady_rows
from lr_core.analysis.forecasting.timeline import Timeline
from lr_core.numerics.arrays import Flags, Positions
from lr_core.table.roles import adds_up, columns_with
from lr_core.table.table import Table

Repeats = Literal["sum", "mean"]
Empty = Literal["zero", "missing"]


def usual_repeats(table: Table, y: str, timeline: Timeline, rows: Positions) -> Repeats:
    """`rows` counts each period's rows."""
    if (named := adds_up(table, y)) is not None:
        return "sum" if named else "mean"
    # A few repeats are double entries, and many are parts of a whole. Rows that were gathered into
    # a period, or fill each alike with no category to tell them apart, are more likely readings.
    many = np.count_nonzero(rows > 1) > np.count_nonzero(rows) / 4
    readings = timeline.gathered or (steady_rows(rows) and not columns_with(table, "category"))
    return "sum" if many and not readings else "mean"


def usual_empty(repeats: Repeats, timeline: Timeline, used: Flags) -> Empty:
    """In a log of events, periods differ in their number of rows, and no row means no event."""
    if repeats == "mean":
        return "missing"
    positions = np.sort(timeline.clock.positions(timeline.times[used]))
    rows = np.diff(np.flatnonzero(np.diff(positions, prepend=-np.inf, append=np.inf)))
    return "zero" if np.bincount(rows).max() < 0.75 * len(rows) else "missing"
