"""What goes with y in a fit: the headline, and a sentence for each predictor."""

import math

import numpy as np

from lr_core.analysis.cases import encode_case, typical_case, vary
from lr_core.model import prediction
from lr_core.model.factors import Factor
from lr_core.model.fit import Fit
from lr_core.model.shares import effect_p_value
from lr_core.numerics.arrays import Floats
from lr_core.present.sentences import amount, value_text, with_unit
from lr_core.table.roles import holds_years
from lr_core.wording import about, cell, count, listing, percent, period_for

MOST_LEADERS = 3
# A predictor with less than this part of the leader's share stays out of the headline.
MINOR = 0.1


def is_clear(line: Fit, factor: Factor) -> bool:
    """Whether its effect is significant at 5%, corrected if x was picked from many columns."""
    chance = effect_p_value(line.design, line.solution, factor)
    return line.choices.allowing_for_the_pick(chance) < 0.05


def ranked_factors(line: Fit) -> list[Factor]:
    """The largest share of R² first."""
    return [line.design.factors[at] for at in np.argsort(-line.shares.to_numpy(), kind="stable")]


def headline(line: Fit) -> str:
    y, factors = line.choices.y, line.design.factors
    low, high = line.extent[y]
    if low == high:
        return f"{y} is {cell(low)} in every row, whatever {listing(line.choices.inputs)}."
    if len(factors) == 1:
        return effect(line, factors[0])
    if line.solution.degrees_of_freedom == 0:
        return f"There are not enough rows to tell what goes with {y}."
    if len(factors) == 2 and len(line.curves) == 1:
        (group,) = line.sample.levels
        if line.choices.has_separate_lines:
            return effect(line, line.curves[0])
        if is_clear(line, line.curves[0]):
            return f"{effect(line, line.curves[0]).removesuffix('.')}, for the same {group}."
    return _headline_for_several(line)


def effect(line: Fit, factor: Factor) -> str:
    """What goes with one predictor, the others being held fixed."""
    y = line.choices.y
    if line.solution.degrees_of_freedom == 0:
        return f"There are not enough rows to tell whether {y} goes with {factor.column}."
    by = line.choices.by if line.choices.has_separate_lines else None
    if not is_clear(line, factor):
        given = ", once the others are allowed for" * (len(line.design.factors) > 1)
        given = f", within each {by}" if by and not factor.is_category else given
        return f"There is no clear link between {factor.column} and {y}{given}."
    if factor.is_category:
        return _effect_of_levels(line, factor)
    if by is not None and len(line.sample.levels[by]) > 1:
        return _effect_in_groups(line, factor, by)
    if factor.degree > 1:
        return _effect_of_a_bend(line, factor)
    contrast = _slope_contrast(line, factor, 0)
    slope = float(line.solution.coefficients @ contrast)
    if period := _period(line, factor):
        name, length = period
        verb = "rises" if slope >= 0 else "falls"
        return f"{y} {verb} by about {_change(line, contrast * length)} per {name}."
    when, step = _when(line, factor, slope)
    return f"{when}, {y} is about {_moved(line, contrast * step)}."


def _effect_in_groups(line: Fit, factor: Factor, by: str) -> str:
    """A sentence that gives both groups' slopes or, with more groups, the lowest and highest."""
    y, levels = line.choices.y, line.sample.levels[by]
    if factor.degree > 1:
        return f"{y} follows {factor.column} along a separate curve for each {by}."
    contrasts = np.array([_slope_contrast(line, factor, group) for group in range(len(levels))])
    slopes = contrasts @ line.solution.coefficients
    when, step = _when(line, factor, float(np.abs(slopes).max()))
    if period := _period(line, factor):
        when, step = f"Each {period[0]}", period[1]
    ends = (0, 1) if len(levels) == 2 else (slopes.argmin(), slopes.argmax())
    one, other = (_moved(line, contrasts[group] * step) for group in ends)
    if one == other:
        return f"{when}, {y} is about {one}, for each {by}."
    if len(levels) == 2:
        return f"{when}, {y} is about {one} where {by} is {levels[0]}, and {other} for {levels[1]}."
    if slopes.max() < 0:
        one, other = other, one
    one = one.removesuffix(" " + other.split()[-1])
    return f"{when}, {y} is about {one} to {other}, across the {len(levels)} {by} groups."


def _slope_contrast(line: Fit, factor: Factor, group: int) -> Floats:
    """Weights on the coefficients that sum to the factor's slope, in `group` if slopes differ."""
    case = {line.choices.by: np.array([float(group)])} if line.choices.by else {}
    return line.design.along(factor.column, case)[:, 0]


def _when(line: Fit, factor: Factor, slope: float) -> tuple[str, float]:
    """A rise in x: as the opening of a sentence, and as a change in its design column."""
    if factor.log:
        return f"When {factor.column} is 10% higher", math.log(1.1)
    step = _step(line, factor, slope)
    more = with_unit(about(step), line.table.units.get(factor.column), change=True)
    return f"When {factor.column} is {more} higher", step


def _moved(line: Fit, contrast: Floats) -> str:
    way = "higher" if contrast @ line.solution.coefficients >= 0 else "lower"
    return f"{_change(line, contrast)} {way}"


def _headline_for_several(line: Fit) -> str:
    y, factors = line.choices.y, ranked_factors(line)
    clear = [factor.column for factor in factors if is_clear(line, factor)]
    everyone = (
        "the two predictors" if len(factors) == 2 else f"all {count(len(factors), 'predictor')}"
    )
    if not clear and line.scores.f_p_value >= 0.05:
        return (
            f"There is no clear link between {y} and {listing(line.choices.inputs, 'or', most=4)}."
        )
    if line.choices.intercept:
        result = f"explain {percent(max(line.scores.r_squared, 0))} of its variation"
    else:  # R² is then no share of the variation
        miss = amount(line.scores.rmse, line.table.units.get(y), 3, change=True)
        result = f"predict it with a typical miss of {miss}"
    if not clear:
        return f"No one predictor has a clear link with {y}, but together {everyone} {result}."
    leading = [name for name in clear if line.shares[name] >= MINOR * line.shares[clear[0]]]
    leading = leading[:MOST_LEADERS]
    if len(leading) == len(factors):
        return f"{y} goes with {listing(leading)}. Together they {result}."
    return f"{y} goes most with {listing(leading)}. Together, {everyone} {result}."


def _margin(line: Fit, contrast: Floats) -> float:
    """Half the 95% interval of a combination of the coefficients."""
    leverage = line.solution.leverage(contrast[:, None])
    return float(prediction.margin(line.solution, leverage, 0.95)[0])


def _change(line: Fit, contrast: Floats) -> str:
    """How far y moves for a combination of the coefficients."""
    change, margin = float(contrast @ line.solution.coefficients), _margin(line, contrast)
    if line.choices.form.log_y:
        ratio = math.exp(min(change, 700))
        return f"{about(100 * abs(ratio - 1), 100 * ratio * margin)}%"
    return with_unit(about(abs(change), margin), line.table.units.get(line.choices.y), change=True)


def _period(line: Fit, factor: Factor) -> tuple[str, float] | None:
    """The period that a change over time is told in, and its length in x's units."""
    if factor.log:
        return None
    if not factor.calendar:
        return ("year", 1.0) if holds_years(line.table, factor.column) else None
    low, high = line.extent[factor.column]
    return period_for(high - low)


def _step(line: Fit, factor: Factor, slope: float) -> float:
    """One unit of x, unless that is wider than the data or too small a step to see."""
    low, high = line.extent[factor.column]
    if high - low >= 1 and (abs(slope) >= 1e-3 or high - low < 1000):
        return 1.0
    return 10.0 ** math.floor(math.log10((high - low) / 2))


def _along(line: Fit, factor: Factor, values: Floats) -> tuple[Floats, Floats]:
    """The line and half its 95% range at `values`, with the other inputs typical."""
    inputs = vary(encode_case(line, typical_case(line)), factor.column, values)
    ranges = prediction.ranges(line, inputs)
    return ranges["estimate"], (ranges["mean_high"] - ranges["mean_low"]) / 2


def _effect_of_levels(line: Fit, factor: Factor) -> str:
    y = line.choices.y
    means, margins = _along(line, factor, np.arange(len(factor.levels), dtype=float))
    top, bottom = means.argmax(), means.argmin()
    figure = about(means[top] - means[bottom], math.hypot(margins[top], margins[bottom]))
    gap = with_unit(figure, line.table.units.get(y), change=True)
    # Between lines that are not parallel, the gap depends on where it is measured.
    varies = line.choices.has_separate_lines and factor.column == line.choices.by
    where = f", at a typical {listing(curve.column for curve in line.curves)}" * varies
    return (
        f"{y} is highest where {factor.column} is {factor.levels[top]}: "
        f"about {gap} above {factor.levels[bottom]}{where}."
    )


def _effect_of_a_bend(line: Fit, factor: Factor) -> str:
    y, (low, high) = line.choices.y, line.extent[factor.column]
    grid = np.linspace(low, high, 401)
    curve, margins = _along(line, factor, grid)
    rising = np.diff(curve) > 0
    turns = np.flatnonzero(rising[1:] != rising[:-1]) + 1
    verbs = ["rises", "falls"] if rising[0] else ["falls", "rises"]
    if len(turns) == 1:
        step = (high - low) / 50
        turn = round(float(grid[turns[0]]), -math.floor(math.log10(step)))
        where = f"{factor.column} is about {value_text(factor, turn)}"
        return f"{y} {verbs[0]} until {where}, then {verbs[1]}."
    if len(turns) > 1:
        return f"{y} follows {factor.column} along a curve that turns {len(turns)} times."
    start, end = (
        with_unit(about(curve[at], margins[at]), line.table.units.get(y)) for at in (0, -1)
    )
    return (
        f"{y} {verbs[0]} along a curve, from about {start} to {end}, as {factor.column} goes from "
        f"{value_text(factor, low)} to {value_text(factor, high)}."
    )
