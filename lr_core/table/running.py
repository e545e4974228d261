"""Tests that tell a level or running total from independent amounts, on values in time order."""

import numpy as np

from lr_core.numerics.arrays import Floats, Positions

FEWEST_STEPS = 8
# The fewest steps on which a column can be judged a running total.
FEWEST_RISES = 30


def runs_on(values: Floats, groups: Positions | None = None) -> bool:
    """Whether each value starts from the one before, as a price or a number of members does.

    Its steps are then small compared with both its size and its distance from the mean; for
    independent amounts they are 1.4 times that distance. `groups` are codes, in sorted order.
    """
    groups = np.zeros(len(values), dtype=int) if groups is None else groups
    steps = np.diff(values)[groups[1:] == groups[:-1]]
    if len(steps) < FEWEST_STEPS:
        return False
    centres = np.bincount(groups, values) / np.maximum(np.bincount(groups), 1)
    step, ground = np.abs(steps).mean(), np.abs(values - centres[groups]).mean()
    steady = step < 0.08 * np.abs(values).mean() or steps.min() >= 0
    return bool(steady and step < 0.6 * ground)


def accumulates(values: Floats) -> bool:
    """Whether the values never fall, and rise too unevenly for a trend."""
    rises = np.diff(values)
    if len(rises) < FEWEST_RISES or rises.min() < 0 or np.count_nonzero(rises) < len(rises) / 2:
        return False
    # Rounding alone makes a smooth trend's rises differ by 1.
    return bool(np.abs(np.diff(rises)).mean() > 0.1 * rises.mean() and np.ptp(rises) > 1)
