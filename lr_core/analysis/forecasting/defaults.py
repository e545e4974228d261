"""What repeated rows and empty periods most likely mean, when the user has not said.

Only names and the pattern of rows decide, never the values, so no later value can reach back
into the track record.
"""

from typing import Literal

import numpy as np

from lr_core.numerics.arrays import Flags
from lr_core.table.roles import adds_up
from lr_core.table.table import Table
from lr_core.table.time.timeline import Timeline

Repeats = Literal["sum", "mean"]
Empty = Literal["zero", "missing"]


def usual_repeats(table: Table, y: str) -> Repeats:
    """A wrong average at least keeps y's scale, so a sum needs a name that calls for it."""
    return "sum" if adds_up(table, y) else "mean"


def usual_empty(repeats: Repeats, timeline: Timeline, used: Flags) -> Empty:
    """In a log of events, periods differ in their number of rows, and no row means no event."""
    if repeats == "mean":
        return "missing"
    positions = np.sort(timeline.clock.positions(timeline.times[used]))
    rows = np.diff(np.flatnonzero(np.diff(positions, prepend=-np.inf, append=np.inf)))
    return "zero" if np.bincount(rows).max() < 0.75 * len(rows) else "missing"
