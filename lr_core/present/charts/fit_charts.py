"""The charts of a fit: rows with the line, the misses, each effect, and the normal Q-Q plot."""

import numpy as np

from lr_core.analysis.cases import Answer, encode_case, typical_case, vary
from lr_core.model import prediction
from lr_core.model.factors import Factor, Levels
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
from lr_core.present.charts.scene import Scene, axis_of, titled
from lr_core.present.effects import effect
from lr_core.table.values import numbers_of
from lr_core.wording import listing

WHOLE = Window()


def fit_stem(line: Fit) -> str:
    return file_stem(f"{line.choices.y} by {listing(line.choices.x)}")


def fit_chart(scene: Scene, window: Window = WHOLE) -> Chart:
    line, along, across = scene.line, scene.along, scene.across
    y, up = line.choices.y, Axis(titled(line, line.choices.y))
    shading, dots, remark = scene.rows(up, window, misses=False)
    bands: list[Trace] = []
    if along is None:
        ends = np.array([line.predicted.min(), line.predicted.max()])
        lines = [stroke(across, ends, ends, "Perfect prediction", MODEL)]
        caption = f"Each row's actual {y} against its predicted {y}. On the line, they agree."
    elif scene.colours is not None and not along.is_category:
        lines = _line_for_each_level(scene, along, scene.colours)
        caption = (
            f"{y} against {along.column}, with a colour and a line for each {scene.colours.column}."
        )
    else:
        grid = _grid(line, along, scene.marked)
        bands, lines = _model(line, along, {along.column: grid}, case_range=True)
        if scene.before is not None and not along.is_category:
            old = prediction.estimates(scene.before, {along.column: grid})
            lines.append(stroke(across, grid, old, "With every row", MUTED, dash="dash", width=2))
        caption = f"{y} against {along.column}, with the best fit and its 95% ranges."
    marks = [] if scene.marked is None else [_mark(line, along, across, scene.marked)]
    traces = [*shading, *bands, *dots, *lines, *marks]
    return Chart(
        figure(traces, across, up), caption + remark, fit_stem(line), line.scores.n > MOST_DOTS
    )


def residual_chart(scene: Scene, window: Window = WHOLE) -> Chart:
    line, up = scene.line, Axis("Miss (residual)")
    shading, dots, remark = scene.rows(up, window, misses=True)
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
    inputs = vary(encode_case(line, typical_case(line)), factor.column, _grid(line, factor, None))
    bands, lines = _model(line, factor, inputs, case_range=False)
    drawn = figure(
        [*bands, *lines],
        axis_of(line, factor),
        Axis(titled(line, line.choices.y)),
        showlegend=False,
    )
    drawn["layout"]["yaxis"]["range"] = around(line.extent[line.choices.y])
    return Chart(
        drawn, effect(line, factor), file_stem(f"effect of {factor.column} on {line.choices.y}")
    )


def what_if_chart(line: Fit, factor: Factor, marked: Answer) -> Chart:
    """The prediction along one input, with the others as the case has them."""
    y, across = line.choices.y, axis_of(line, factor)
    inputs = vary(encode_case(line, marked.case), factor.column, _grid(line, factor, marked))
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


def _grid(line: Fit, factor: Factor, marked: Answer | None) -> Floats:
    """Values across the data, stretched to reach the marked case and any rows not fitted."""
    if factor.is_category:
        return np.arange(len(factor.levels), dtype=float)
    ends = list(line.extent[factor.column])
    if marked is not None:
        ends.append(float(encode_case(line, marked.case)[factor.column][0]))
    if line.held_out is not None:
        tested = numbers_of(line.table, factor.column)[line.held_out]
        ends += [tested.min(initial=ends[0]), tested.max(initial=ends[0])]
    space = np.geomspace if factor.log else np.linspace
    return space(np.nanmin(ends), np.nanmax(ends), 40 if line.is_straight else 160)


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


def _line_for_each_level(scene: Scene, along: Factor, colours: Levels) -> list[Trace]:
    line, traces = scene.line, []
    x, codes = line.sample.inputs[along.column], line.sample.inputs[colours.column].astype(np.intp)
    lows, highs = np.full((2, len(colours.levels)), [[np.inf], [-np.inf]])
    np.minimum.at(lows, codes, x)
    np.maximum.at(highs, codes, x)
    for place, level in enumerate(colours.levels):
        grid = np.linspace(lows[place], highs[place], 60)
        inputs = {along.column: grid, colours.column: np.full(len(grid), float(place))}
        ranges, colour = prediction.ranges(line, inputs), GROUPS[place % len(GROUPS)]
        if len(colours.levels) <= len(GROUPS):
            traces += band(
                scene.across, grid, ranges["mean_low"], ranges["mean_high"], "", faded(colour, 0.2)
            )
        traces.append(stroke(scene.across, grid, ranges["estimate"], "", colour))
        if scene.before is not None:
            code = scene.before.sample.levels[colours.column].index(level)
            old = prediction.estimates(
                scene.before, inputs | {colours.column: np.full(len(grid), code)}
            )
            name = "" if place else "With every row"
            traces.append(stroke(scene.across, grid, old, name, MUTED, dash="dash", width=2))
    return traces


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
