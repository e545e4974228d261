"""Rows as dots, or as density with the most extreme rows when there are too many."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lr_core.numerics.arrays import Floats, Positions, glimpse
from lr_core.numerics.thinning import cell_centres, density, largest, span_of
from lr_core.present.charts.canvas import (
    CLEAR,
    DATA,
    Axis,
    Trace,
    Window,
    faded,
    literal,
    packed,
)
from lr_core.table.table import Table
from lr_core.wording import cell

MOST_DOTS = 3000
EXTREME_DOTS = 150
CELLS = (60, 140)


@dataclass(frozen=True, eq=False)
class Cloud:
    """Rows of a table on two axes. `misses` tells which of them are extreme."""

    positions: Positions
    x: Floats
    y: Floats
    misses: Floats
    groups: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.x)

    def take(self, which: np.ndarray) -> "Cloud":
        groups = None if self.groups is None else self.groups[which]
        return Cloud(
            self.positions[which], self.x[which], self.y[which], self.misses[which], groups
        )

    def of_group(self, group: int) -> "Cloud":
        return self.take(np.flatnonzero(self.groups == group))


@dataclass(frozen=True)
class Plot:
    """Where clouds are drawn, and how their rows are named."""

    table: Table
    across: Axis
    up: Axis
    label: str | None = None
    window: Window = Window()

    def in_view(self, cloud: Cloud) -> Cloud:
        """Zooming narrows a cloud only if it is too large to draw whole."""
        if len(cloud) <= MOST_DOTS or self.window == Window():
            return cloud
        inside = np.ones(len(cloud), dtype=bool)
        for axis, span, values in (
            (self.across, self.window.x, cloud.x),
            (self.up, self.window.y, cloud.y),
        ):
            if span is not None:
                low, high = axis.encoded(span)
                inside &= (values >= low) & (values <= high)
        return cloud.take(np.flatnonzero(inside))

    def thinned(self, cloud: Cloud) -> tuple[list[Trace], Cloud]:
        """The density, if it is needed, and the rows to draw as dots."""
        cloud = self.in_view(cloud)
        if len(cloud) <= MOST_DOTS:
            return [], cloud
        across, up = span_of(cloud.x), span_of(cloud.y)
        counts = density(cloud.x, cloud.y, across, up, CELLS)
        # On a log scale, so that a cell with one row still shows beside one with thousands.
        shades = np.ceil(255 * np.log1p(counts) / np.log1p(counts.max()))
        scale = [[0, CLEAR], [0.003, faded(DATA, 0.14)], [0.5, faded(DATA, 0.45)], [1, DATA]]
        heatmap = {
            "type": "heatmap",
            "x": self.across.values(cell_centres(across, CELLS[1])),
            "y": self.up.values(cell_centres(up, CELLS[0])),
            "z": packed(shades, "u1"),
            "zmin": 0,
            "zmax": 255,
            "colorscale": scale,
            "showscale": False,
            "hoverinfo": "skip",
        }
        ends = [cloud.x.argmin(), cloud.x.argmax(), cloud.y.argmin(), cloud.y.argmax()]
        extreme = np.union1d(largest(np.abs(cloud.misses), EXTREME_DOTS), ends)
        return [heatmap], cloud.take(extreme)

    def sampled(self, cloud: Cloud) -> Cloud:
        """The rows in view, or a sample if they are many. For a cloud drawn over the main one."""
        cloud = self.in_view(cloud)
        if len(cloud) <= MOST_DOTS:
            return cloud
        return cloud.take(glimpse(np.arange(len(cloud)), 300))

    def dots(self, cloud: Cloud, name: str, **marker: Any) -> list[Trace]:
        if not len(cloud):
            return []
        rows = self.table.frame.index[cloud.positions]
        numbered = rows.dtype.kind in "iu" and np.abs(rows).max() < 2**31
        trace = {
            "type": "scatter",
            "mode": "markers",
            "x": self.across.values(cloud.x),
            "y": self.up.values(cloud.y),
            "customdata": packed(rows.to_numpy(), "i4") if numbered else list(map(literal, rows)),
            "name": literal(name),
            "showlegend": bool(name),
            "marker": {"size": dot_size(len(cloud))} | marker,
        }
        heading = "Row %{customdata}"
        if self.label is not None:
            labels = self.table.frame[self.label].iloc[cloud.positions]
            shown = labels.astype(object).where(labels.notna(), "")
            trace["text"] = [literal(cell(label)) for label in shown]
            heading = f"<b>%{{text}}</b><br>{heading}"
        hover = f"{heading}{self.across.hover('x')}{self.up.hover('y')}"
        return [trace | {"hovertemplate": f"{hover}<extra>{literal(name)}</extra>"}]


def dot_size(dots: int) -> float:
    return 9 if dots < 100 else 6 if dots < 600 else 4.5


def density_remark(rows: int) -> str:
    return f" All {rows:,} rows are fitted. Shading shows their density, dots the most extreme."
