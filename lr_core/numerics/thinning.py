"""Reduces many points to a density grid, or to the few that stand out."""

import numpy as np

from lr_core.numerics.arrays import Floats, Positions, glimpse

Span = tuple[float, float]
BLOCK = 65_536


def density(x: Floats, y: Floats, across: Span, up: Span, shape: tuple[int, int]) -> np.ndarray:
    """How many points fall in each cell of a (rows, columns) grid. All lie within the spans."""
    rows, columns = shape
    counts = np.zeros(rows * columns, dtype=np.int64)
    # Blocks stay in the cache, which makes this some twenty times faster than `histogram2d`.
    for start in range(0, len(x), BLOCK):
        part = slice(start, start + BLOCK)
        cells = _cells(y[part], up, rows) * columns + _cells(x[part], across, columns)
        counts += np.bincount(cells, minlength=rows * columns)
    return counts.reshape(shape)


def cell_centres(span: Span, cells: int) -> Floats:
    return span[0] + (np.arange(cells) + 0.5) * (span[1] - span[0]) / cells


def span_of(values: Floats) -> Span:
    low, high = float(values.min()), float(values.max())
    return (
        (low, high)
        if low < high
        else (low - max(0.5, abs(low) / 100), high + max(0.5, abs(high) / 100))
    )


def largest(values: Floats, most: int) -> Positions:
    """The positions of the `most` largest values, in no order."""
    if len(values) <= most:
        return np.arange(len(values))
    # The sample's `most`-th largest value is a lower bound, which leaves few candidates to sort.
    seen = glimpse(values, 50 * most)
    candidates = np.flatnonzero(values >= np.partition(seen, -most)[-most])
    return candidates[np.argpartition(values[candidates], -most)[-most:]]


def _cells(values: Floats, span: Span, cells: int) -> np.ndarray:
    scale = cells * (1 - 1e-9) / (span[1] - span[0])
    return ((values - span[0]) * scale).astype(np.int32)


def outline(values: Floats, most: int) -> Positions:
    """Positions that keep a long series' look: the lowest and highest of each short run."""
    if len(values) <= most:
        return np.arange(len(values))
    run = -(-2 * len(values) // most)
    runs = np.pad(values, (0, -len(values) % run), mode="edge").reshape(-1, run)
    blank, starts = np.isnan(runs), run * np.arange(len(runs))
    lows, highs = np.where(blank, np.inf, runs).argmin(1), np.where(blank, -np.inf, runs).argmax(1)
    return np.unique(np.minimum(np.r_[starts + lows, starts + highs, len(values)], len(values) - 1))
