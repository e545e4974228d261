"""What a fit says, in plain sentences with the user's column names."""

import math
from dataclasses import dataclass

import numpy as np

from lr_core.analysis.cases import encode_case, typical_case, vary
from lr_core.analysis.holdout import Split
from lr_core.model import prediction
from lr_core.model.fit import Fit
from lr_core.model.terms import Curve, Levels, Term
from lr_core.table.roles import holds_years
from lr_core.wording import cell, count, listing, number, percent, period_for

DIGITS = 4
NOTHING_WRONG = "Nothing wrong found in the checks of this fit."


@dataclass(frozen=True)
class Score:
    name: str
    value: str
    meaning: str


def headline(line: Fit) -> str:
    y, terms = line.choices.y, line.design.terms
    low, high = line.extent[y]
    if low == high:
        return f"{y} is {cell(low)} in every row, whatever {listing(line.choices.x)}."
    if len(terms) == 1:
        return effect(line, terms[0])
    if len(terms) == 2 and len(line.curves) == 1:
        (group,) = line.sample.levels
        return f"{effect(line, line.curves[0]).removesuffix('.')}, for the same {group}."
    if not line.choices.intercept:  # R² is then no share of the variation
        miss = amount(line.scores.rmse, line.table.units.get(y), 3, change=True)
        return f"Together, {listing(line.choices.x)} predict {y} with a typical miss of {miss}."
    share = percent(max(line.scores.r_squared, 0))
    return f"Together, {listing(line.choices.x)} explain {share} of the variation in {y}."


def effect(line: Fit, term: Term) -> str:
    """What goes with one predictor, the others being held fixed."""
    if isinstance(term, Levels):
        return _effect_of_levels(line, term)
    if term.degree > 1:
        return _effect_of_a_bend(line, term)
    y, slope = line.choices.y, line.solution.coefficients[line.design.places[term.column]][0]
    if term.log:
        return f"When {term.column} is 10% higher, {_goes(line, slope * math.log(1.1))}."
    if period := _period(line, term):
        name, length = period
        verb = "rises" if slope >= 0 else "falls"
        return f"{y} {verb} by about {_change(line, slope * length)} per {name}."
    step = _step(line, term, slope)
    more = amount(step, line.table.units.get(term.column), change=True)
    return f"When {term.column} is {more} higher, {_goes(line, slope * step)}."


def scores(line: Fit) -> list[Score]:
    y, own = line.choices.y, line.scores
    low, high = line.extent[y]
    if low == high:
        explained = Score("Variation explained (R²)", "none", f"{y} has no variation to explain.")
    elif not line.choices.intercept:
        explained = Score(
            "R² about zero (uncentred)",
            r_squared_text(own.r_squared),
            "Measured from zero, as R does. Tools that measure from the mean give less.",
        )
    else:
        name = (
            "Variation explained (weighted R²)"
            if line.choices.weights
            else "Variation explained (R²)"
        )
        subject = "line" if line.is_straight else "model"
        meaning = f"The {subject} explains {percent(own.r_squared)} of the variation in {y}."
        if own.r_squared < 0:
            meaning = f"This shape misses {y} by more than its plain mean does."
        explained = Score(name, r_squared_text(own.r_squared), meaning)
    miss = amount(own.rmse, line.table.units.get(y), 3, change=True)
    shown = [
        explained,
        Score(
            "Typical miss (RMSE)",
            number(own.rmse),
            f"Predictions typically miss by about {miss}.",
        ),
    ]
    if line.correlation is not None and low < high:
        meaning = "From −1 to 1; 0 is no straight-line link."
        shown.append(Score("Correlation (r)", r_squared_text(line.correlation), meaning))
    return shown


def r_squared_text(value: float) -> str:
    """Three decimals, or as many as it takes not to round up to a perfect 1."""
    gap = 1 - abs(value)
    decimals = min(1 - math.floor(math.log10(gap)), 8) if 1e-9 < gap < 1e-3 else 3
    return f"{value:z.{decimals}f}".replace("-", "−")


def remarks(line: Fit) -> list[str]:
    """What a reader must know to take the scores rightly."""
    y, said = line.choices.y, []
    if line.solution.degrees_of_freedom == 0:
        said.append(
            f"This model passes through any {count(line.scores.n, 'row')} exactly, so there are "
            "not enough rows to tell how good it is, or to give a range."
        )
    if line.choices.form.log_y:
        said.append(
            f"R² and RMSE are in {y}'s own unit. A spreadsheet measures this shape on ln {y}, so "
            f"its R² is {r_squared_text(line.scores.fitted_r_squared)}."
        )
    if line.y_has_two_values:
        low, high = (cell(end) for end in line.extent[y])
        said.append(
            f"{y} is only ever {low} or {high}, so the line gives a rough share: the nearer to "
            f"{high}, the more such cases have {high}."
        )
    return said


def held_out(split: Split) -> str:
    rows, which = split.train.scores.n, "latest" if split.by_time else "randomly chosen"
    return (
        f"The equation and predictions come from the {count(rows, 'training row')}. "
        f"The {which} {split.test_scores.n:,} are held out for testing."
    )


def rows_used(line: Fit) -> str:
    used, total = line.scores.n, line.table.row_count
    kind = "summary row" if line.table.summarised_from else "row"
    return f"{used:,} of {count(total, kind)} used"


def model_text(line: Fit) -> str:
    """The model in one line: "Sales on TV and Radio: straight line, weights 1/x"."""
    choices = line.choices
    parts = [choices.title]
    if not choices.intercept:
        parts.append("through the origin")
    if choices.weights:
        parts.append(f"weighted by {choices.weights}")
    return f"{choices.y} on {listing(choices.x, most=1000)}: {', '.join(parts)}"


def amount(value: float, unit: str | None, digits: int = DIGITS, *, change: bool = False) -> str:
    return with_unit(number(value, digits), unit, change=change)


def with_unit(figure: str, unit: str | None, *, change: bool = False) -> str:
    if not unit or "=" in unit:  # an index's base, such as 2015=100, is no unit
        return figure
    if unit == "%":
        return f"{figure} percentage point{'s' * (figure != '1')}" if change else f"{figure}%"
    if unit in tuple("$£€¥₹₦"):
        return f"−{unit}{figure[1:]}" if figure.startswith("−") else unit + figure
    return f"{figure} {unit}"


def value_text(term: Term, encoded: float) -> str:
    """An encoded input as the user knows it."""
    return cell(term.decode(np.array([encoded])).tolist()[0])


def _change(line: Fit, on_fitted_scale: float) -> str:
    if line.choices.form.log_y:
        return f"{number(abs(100 * math.expm1(min(on_fitted_scale, 700))), DIGITS)}%"
    return amount(abs(on_fitted_scale), line.table.units.get(line.choices.y), change=True)


def _goes(line: Fit, on_fitted_scale: float) -> str:
    direction = "higher" if on_fitted_scale >= 0 else "lower"
    return f"{line.choices.y} is about {_change(line, on_fitted_scale)} {direction}"


def _period(line: Fit, term: Curve) -> tuple[str, float] | None:
    """The period that a change over time is told in, and its length in x's units."""
    if not term.calendar:
        return ("year", 1.0) if holds_years(line.table, term.column) else None
    low, high = line.extent[term.column]
    return period_for(high - low)


def _step(line: Fit, term: Curve, slope: float) -> float:
    """One unit of x, unless that is wider than the data or too small a step to see."""
    low, high = line.extent[term.column]
    if high - low >= 1 and (abs(slope) >= 1e-3 or high - low < 1000):
        return 1.0
    return 10.0 ** math.floor(math.log10((high - low) / 2))


def _along(line: Fit, term: Term, values: np.ndarray) -> np.ndarray:
    typical = encode_case(line, typical_case(line))
    return prediction.estimates(line, vary(typical, term.column, values))


def _effect_of_levels(line: Fit, term: Levels) -> str:
    means = _along(line, term, np.arange(len(term.levels), dtype=float))
    top, bottom = term.levels[means.argmax()], term.levels[means.argmin()]
    gap = amount(float(np.ptp(means)), line.table.units.get(line.choices.y), change=True)
    return f"{line.choices.y} is highest where {term.column} is {top}: about {gap} above {bottom}."


def _effect_of_a_bend(line: Fit, term: Curve) -> str:
    y, (low, high) = line.choices.y, line.extent[term.column]
    grid = np.linspace(low, high, 401)
    curve = _along(line, term, grid)
    rising = np.diff(curve) > 0
    turns = np.flatnonzero(rising[1:] != rising[:-1]) + 1
    verbs = ["rises", "falls"] if rising[0] else ["falls", "rises"]
    if len(turns) == 1:
        step = (high - low) / 50
        turn = round(float(grid[turns[0]]), -math.floor(math.log10(step)))
        where = f"{term.column} is about {value_text(term, turn)}"
        return f"{y} {verbs[0]} until {where}, then {verbs[1]}."
    if len(turns) > 1:
        return f"{y} follows {term.column} along a curve that turns {len(turns)} times."
    start, end = (amount(curve[at], line.table.units.get(y)) for at in (0, -1))
    return (
        f"{y} {verbs[0]} along a curve, from about {start} to {end}, as {term.column} goes from "
        f"{value_text(term, low)} to {value_text(term, high)}."
    )
