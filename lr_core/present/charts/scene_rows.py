"""A scene's rows as dots: fitted, held out, left out or ringed."""

from typing import Any

import numpy as np

from lr_core.model.sample import BY_HAND, HELD_OUT
from lr_core.numerics.arrays import glimpse
from lr_core.present.charts.canvas import (
    ANSWER,
    DATA,
    MUTED,
    SYMBOLS,
    TEST,
    Axis,
    Trace,
    Window,
    faded,
)
from lr_core.present.charts.cloud import MOST_DOTS, Cloud, Plot, density_remark, dot_size
from lr_core.present.charts.scene import Scene, colour_of


def rows_drawn(
    scene: Scene, up: Axis, window: Window, *, misses: bool
) -> tuple[list[Trace], list[Trace], str]:
    """The density, the dots, and a remark if the rows are too many to draw one by one."""
    plot, used = (
        Plot(scene.line.table, scene.across, up, scene.label, window),
        scene.used(misses=misses),
    )
    shading, shown = plot.thinned(used)
    dots, remark = _coloured(scene, plot, shown), density_remark(len(used)) if shading else ""
    others, is_sample = _others(scene, plot, used, misses)
    for cloud, name, marker in others:
        dots += plot.dots(cloud, name, **marker)
    return shading, dots, remark + " The test rows shown are a sample." * is_sample


def rows_by_group(scene: Scene, up: Axis) -> tuple[list[list[Trace]], str]:
    """The dots of each small chart, and a remark if they are a sample."""
    assert scene.colours is not None
    plot, used = Plot(scene.line.table, scene.across, up, scene.label), scene.used()
    others, _ = _others(scene, plot, used, False)
    panels, drawn, groups = [], 0, len(scene.colours.levels)
    for group in range(groups):
        own = np.flatnonzero(used.groups == group)
        if len(used) > MOST_DOTS and len(own):
            furthest = own[np.abs(used.misses[own]).argmax()]
            own = np.union1d(glimpse(own, MOST_DOTS // groups), furthest)
        dots = plot.dots(used.take(own), "", color=faded(DATA, 0.85), size=5)
        for cloud, name, marker in others:
            dots += plot.dots(cloud.of_group(group), name, **marker)
        panels.append(dots)
        drawn += len(own)
    sample = f" All {len(used):,} rows are fitted. The dots are a sample of them."
    return panels, sample * (drawn < len(used))


def _others(
    scene: Scene, plot: Plot, used: Cloud, misses: bool
) -> tuple[list[tuple[Cloud, str, dict[str, Any]]], bool]:
    """Rows with a name and marker of their own, and whether the test rows are a sample."""
    line, is_sample = scene.line, False
    others: list[tuple[Cloud, str, dict[str, Any]]] = []
    if line.held_out is not None:
        in_view = plot.in_view(scene.unused(HELD_OUT, misses))
        test = plot.sampled(in_view)
        is_sample = len(test) < len(in_view)
        diamond = {"color": TEST, "symbol": "diamond-open", "line": {"width": 2}}
        others.append((test, "Test rows", diamond))
    if line.choices.leave_out:
        gone = plot.sampled(scene.unused(BY_HAND, misses))
        others.append((gone, "Left out", {"color": MUTED, "symbol": "x"}))
    if scene.ringed:
        ringed = used.take(np.flatnonzero(line.sample.index.isin(scene.ringed)))
        ring = {"color": ANSWER, "symbol": "circle-open", "size": 24, "line": {"width": 3}}
        others.append((ringed, "", ring))
    return others, is_sample


def _coloured(scene: Scene, plot: Plot, cloud: Cloud) -> list[Trace]:
    opacity = 0.85 if len(cloud) < 600 else 0.55
    if scene.colours is None or cloud.groups is None:
        name = "Training rows" if scene.line.held_out is not None else ""
        return plot.dots(cloud, name, color=faded(DATA, opacity))
    traces = []
    for place, level in enumerate(scene.colours.levels):
        traces += plot.dots(
            cloud.of_group(place),
            level,
            color=faded(colour_of(place), opacity),
            symbol=SYMBOLS[place % len(SYMBOLS)],
            size=dot_size(len(cloud)),
        )
    traces += plot.dots(cloud.of_group(-1), "Blank", color=MUTED, size=dot_size(len(cloud)))
    # First in the legend, next to its title.
    return [trace | {"legendrank": 1} for trace in traces]
