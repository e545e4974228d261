"""Sentences on what was done to make rows into periods."""

import numpy as np

from lr_core.numerics.arrays import Flags, Positions
from lr_core.table.table import Table
from lr_core.table.time.clocks import Clock
from lr_core.wording import count, listing


def row_notes(
    table: Table, y: str, time: str | None, untimed: Flags, blank: Flags, by_hand: Flags
) -> list[str]:
    notes = []
    for name, lacking in ((time, untimed), (y, blank)):
        if total := int(lacking.sum()):
            rows = _some([str(row) for row in table.frame.index[lacking][:5]], total)
            which = f"row {rows}" if total == 1 else f"rows {rows}"
            notes.append(f"Left out {count(total, 'row')} with no value for {name} ({which}).")
    if by_hand.any():
        gone = table.frame.index[by_hand].tolist()
        notes.append(f"You left out row{'s' * (len(gone) > 1)} {listing(gone, most=6)}.")
    return notes


def gap_notes(clock: Clock, first: int, gaps: Flags, counted_as: str, shut: Flags) -> list[str]:
    gap = f"There is a gap, with no row, in {{}}. An empty {clock.name} counts as {counted_as}."
    closed = "There is no row in {}, at the same time every year. That counts as closed, or zero."
    return period_note(gap, clock, first, gaps) + period_note(closed, clock, first, shut)


def period_note(text: str, clock: Clock, first: int, flagged: Flags) -> list[str]:
    """`text` with "2 months (Jan 2024 and Mar 2024)" for its {}, if any period is flagged."""
    periods = np.flatnonzero(flagged) + first
    if not len(periods):
        return []
    return [text.replace("{}", f"{clock.span(len(periods))} ({named(clock, periods)})", 1)]


def named(clock: Clock, positions: Positions) -> str:
    return _some([clock.label(period) for period in clock.index(positions[:3])], len(positions))


def _some(shown: list[str], total: int) -> str:
    return listing([*shown, f"{total - len(shown):,} more"] if total > len(shown) else shown)
