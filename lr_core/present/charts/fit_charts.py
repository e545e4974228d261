"""The charts of a fit: rows with the line, the misses, each effect, and the normal Q-Q plot."""

import numpy as np

from lr_core.analysis.cases import Answer, encode_case, typical_case, vary
from lr_core.model import prediction
from lr_core.model.factors import Factor
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Floats
from lr_core.numerics.distributions import normal_scores
from lr_core.present.charts.canvas import (
    ANSWER,
    DATA,
    GROUPS,
    MODEL,
    MUTED,
    Axis,
    Chart,
    Trace,
    Window,
    around,
    band,
    faded,
    figure,
    file_stem,
    literal,
    packed,
    stroke,
)
from lr_core.present.charts.cloud import MOST_DOTS, Cloud, Plot
from lr_core.present.charts.panels import panel_figure, panels_height
from lr_core.present.charts.scene import Course, Scene, axis_of, colour_of, grid_along, titled
from lr_core.present.charts.scene_rows import rows_by_group, rows_drawn
from lr_core.present.effects import effect
from lr_core.wording import listing

WHOLE = Window()


def fit_stem(line: Fit) -> str:
    return file_stem(f"{line.choices.y} by {listing(line.choices.inputs)}")


def fit_chart(scene: Scene, window: Window = WHOLE) -> Chart:
    line, along, across = scene.line, scene.along, scene.across
    up = Axis(titled(line, line.choices.y))
    if scene.has_panels:
        return _small_charts(scene, up)
    shading, dots, remark = rows_drawn(scene, up, window, misses=False)
    bands: list[Trace] = []
    lines: list[Trace] = []
    if along is None:
        ends = np.array([line.predicted.min(), line.predicted.max()])
        lines = [stroke(across, ends, ends, "Perfect prediction", MODEL)]
    for course in scene.courses:
        colour = MODEL if course.group is None else colour_of(course.group)
        under, over = _course(scene, course, colour)
        bands, lines = bands + under, lines + over
    marks = [] if scene.marked is None else [_mark(line, along, across, scene.marked)]
    drawn = figure([*shading, *bands, *dots, *lines, *marks], across, up)
    if scene.lines:
        drawn["layout"]["legend"]["title"] = {"text": literal(f"{_lines_title(scene)}:")}
    return Chart(drawn, _caption(scene) + remark, fit_stem(line), line.scores.n > MOST_DOTS)


def _small_charts(scene: Scene, up: Axis) -> Chart:
    assert scene.colours is not None
    line, levels, marked = scene.line, scene.colours.levels, scene.marked
    dots, remark = rows_by_group(scene, up)
    panels = {}
    for group, level in enumerate(levels):
        course = scene.courses[0 if scene.lines == "one" else group]
        bands, (own, *others) = _course(scene, course, MODEL)
        own |= {"name": literal(_lines_title(scene)), "showlegend": True}
        panels[level] = [*bands, *dots[group], own, *others]
        if marked is not None and marked.case.get(scene.colours.column, level) == level:
            panels[level].append(_mark(line, scene.along, scene.across, marked))
    drawn, caption = panel_figure(panels, scene.across, up), _caption(scene) + remark
    return Chart(drawn, caption, fit_stem(line), least_height=panels_height(len(levels)))


def _lines_title(scene: Scene) -> str:
    return scene.lines_text[:1].upper() + scene.lines_text[1:]


def _caption(scene: Scene) -> str:
    y, kind = scene.line.choices.y, scene.lines_text
    if scene.along is None:
        model = f" The model has {kind}." if kind else ""
        return f"Each row's actual {y} against its predicted {y}. On the line, they agree.{model}"
    drawn = f"{kind}, and 95% ranges" if kind else "the best fit and its 95% ranges"
    return f"{y} against {scene.along.column}, with {drawn}."


def _course(scene: Scene, course: Course, colour: str) -> tuple[list[Trace], list[Trace]]:
    """One line's bands, and the line with the one it had before rows were left out."""
    line, along, before = scene.line, scene.along, scene.before
    assert along is not None
    inputs, x = course.inputs, course.inputs[along.column]
    if course.group is None:
        bands, lines = _model(line, along, inputs, case_range=True)
    else:
        ranges = prediction.ranges(line, inputs)
        bands = band(
            scene.across, x, ranges["mean_low"], ranges["mean_high"], "", faded(colour, 0.2)
        )
        lines = [stroke(scene.across, x, ranges["estimate"], "", colour)]
    if before is not None and not along.is_category:
        # With every row there may be more groups, and so other codes for them.
        inputs = inputs | {
            name: np.full(len(x), before.sample.levels[name].index(levels[course.group or 0]))
            for name, levels in line.sample.levels.items()
        }
        old, name = prediction.estimates(before, inputs), "" if course.group else "With every row"
        lines.append(stroke(scene.across, x, old, name, MUTED, dash="dash", width=2))
    return bands, lines


def residual_chart(scene: Scene, window: Window = WHOLE) -> Chart:
    line, up = scene.line, Axis("Miss (residual)")
    shading, dots, remark = rows_drawn(scene, up, window, misses=True)
    drawn = figure([*shading, *dots], scene.across, up, showlegend=False)
    drawn["layout"]["yaxis"] |= {"zeroline": True, "zerolinecolor": MODEL, "zerolinewidth": 2}
    drawn["layout"]["margin"]["t"] = 22
    caption = "Each row's miss: actual minus predicted. An even band around zero is a good sign."
    caption += " Shading shows density." if remark else ""
    return Chart(
        drawn, caption, file_stem(f"{line.choices.y} residuals"), line.scores.n > MOST_DOTS
    )


def effect_chart(line: Fit, factor: Factor) -> Chart:
    """One predictor's effect, with the others at typical values."""
    inputs = vary(encode_case(line, typical_case(line)), factor.column, grid_along(line, factor))
    bands, lines = _model(line, factor, inputs, case_range=False)
    if line.choices.has_separate_lines and not factor.is_category:
        by, x = str(line.choices.by), inputs[factor.column]
        bands, lines = [], []
        for group, level in enumerate(line.sample.levels[by]):
            y = prediction.estimates(line, inputs | {by: np.full(len(x), float(group))})
            lines.append(stroke(axis_of(line, factor), x, y, level, colour_of(group)))
    drawn = figure(
        [*bands, *lines],
        axis_of(line, factor),
        Axis(titled(line, line.choices.y)),
        showlegend=not bands and 1 < len(lines) <= len(GROUPS),
    )
    drawn["layout"]["yaxis"]["range"] = around(line.extent[line.choices.y])
    return Chart(
        drawn, effect(line, factor), file_stem(f"effect of {factor.column} on {line.choices.y}")
    )


def what_if_chart(line: Fit, factor: Factor, marked: Answer) -> Chart:
    """The prediction along one input, with the others as the case has them."""
    y, across = line.choices.y, axis_of(line, factor)
    inputs = vary(encode_case(line, marked.case), factor.column, grid_along(line, factor, marked))
    bands, lines = _model(line, factor, inputs, case_range=True)
    drawn = figure(
        [*bands, *lines, _mark(line, factor, across, marked)], across, Axis(titled(line, y))
    )
    others = ", with the other inputs as you set them" if len(line.design.factors) > 1 else ""
    caption = f"Expected {y} for each {factor.column}{others}. The star is your case."
    return Chart(drawn, caption, file_stem(f"what if {y} by {factor.column}"))


def qq_chart(line: Fit, label: str | None = None) -> Chart:
    """Standardised residuals against normal scores, as R's `plot(lm)` draws them."""
    sigma, rows = line.solution.sigma, line.scores.n
    room = np.sqrt(np.maximum(1 - line.leverage, 1e-12))
    standard = line.weighted_residuals / (sigma * room) if 0 < sigma < np.inf else np.zeros(rows)
    order, ranks = np.argsort(standard), np.arange(rows)
    if rows > MOST_DOTS:  # both tails whole, and even steps between them
        ranks = np.unique(np.r_[ranks[:200], ranks[:: rows // 500], ranks[-200:]])
    shown, expected = order[ranks], normal_scores(ranks + 1.0, rows)
    plot = Plot(line.table, Axis("Expected if bell-shaped"), Axis("Standardised miss"), label)
    cloud = Cloud(line.sample.positions[shown], expected, standard[shown], standard[shown])
    ends = expected[[0, -1]]
    traces = [stroke(plot.across, ends, ends, "", MODEL), *plot.dots(cloud, "", color=DATA)]
    caption = "Normal Q-Q plot. Dots near the line mean bell-shaped misses, as the ranges assume."
    return Chart(
        figure(traces, plot.across, plot.up), caption, file_stem(f"{line.choices.y} Q-Q plot")
    )


def _model(
    line: Fit, factor: Factor, inputs: dict[str, Floats], *, case_range: bool
) -> tuple[list[Trace], list[Trace]]:
    """The bands, which go under the rows, and the line, which goes over them."""
    across, x = axis_of(line, factor), inputs[factor.column]
    ranges = prediction.ranges(line, inputs)
    estimate = ranges["estimate"]
    if factor.is_category:
        means = stroke(across, x, estimate, "Best fit", MODEL)
        means["mode"], means["marker"] = "markers", {"color": MODEL, "size": 11, "symbol": "square"}
        return [], [means | _whiskers(estimate, ranges["mean_low"], ranges["mean_high"], MODEL)]
    bands = band(
        across, x, ranges["mean_low"], ranges["mean_high"], "Range for the line", faded(MODEL, 0.22)
    )
    if case_range and not line.y_has_two_values:
        bands = (
            band(
                across, x, ranges["low"], ranges["high"], "Range for a new case", faded(MODEL, 0.09)
            )
            + bands
        )
    return bands, [stroke(across, x, estimate, "Best fit", MODEL) | {"showlegend": False}]


def _whiskers(estimate: Floats, low: Floats, high: Floats, colour: str) -> Trace:
    if not np.isfinite(high - low).all():
        return {}
    bars = {"array": packed(high - estimate), "arrayminus": packed(estimate - low)}
    return {"error_y": bars | {"color": colour, "thickness": 2, "width": 6}}


def _mark(line: Fit, along: Factor | None, across: Axis, marked: Answer) -> Trace:
    estimate = np.array([marked.estimate])
    x = estimate if along is None else encode_case(line, marked.case)[along.column]
    star = {
        "type": "scatter",
        "mode": "markers",
        "x": across.values(x),
        "y": packed(estimate),
        "name": "Your prediction",
        "showlegend": True,
        "marker": {"color": ANSWER, "size": 16, "symbol": "star"},
        "hovertemplate": f"Expected {literal(line.choices.y)}: %{{y:.6~r}}<extra></extra>",
    }
    if line.y_has_two_values:
        return star
    return star | _whiskers(estimate, np.array([marked.low]), np.array([marked.high]), ANSWER)
