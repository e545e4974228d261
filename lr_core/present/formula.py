"""A fit as a formula, with as many digits as its predictions need."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from lr_core.analysis.cases import Answer, encode_case
from lr_core.model.factors import Curve, Notation
from lr_core.model.fit import Fit
from lr_core.model.terms import Part
from lr_core.numerics.arrays import glimpse
from lr_core.present.case_words import figures

FEWEST_DIGITS = 4
# With more digits than this, the equation reads better around a centre.
MOST_PLAIN_DIGITS = 9
ALL_DIGITS = 17
# ln(1e30). A constant multiplier beyond 1e±30 is no use on a calculator.
LARGEST_LN_FACTOR = 69
# How many times larger than y a formula's terms may be. A spreadsheet keeps only 15 digits.
MOST_CANCELLING = 1e3


@dataclass(frozen=True)
class Piece:
    """A coefficient times one design column, which is a product of parts."""

    coefficient: float
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Expression:
    """constant + pieces, which gives ln y if `log_y`."""

    constant: float | None
    pieces: tuple[Piece, ...]
    log_y: bool


def _variable(factor: Curve) -> str:
    """A name such as "Cost − Tax" needs brackets, or it would read as part of the sum."""
    name = factor.counted or str(factor.column)
    outside_brackets = re.sub(r"\(.*?\)", "", name)
    return f"({name})" if factor.calendar or re.search(r"[-+*/^−×÷]", outside_brackets) else name


CALCULATOR = Notation(
    variable=_variable,
    indicator=lambda factor, level: f"({factor.column} is {level})",
)


def equation(line: Fit, shown: Answer | None = None) -> str:
    """Plain text for a calculator, with a line for each group of `by`.

    It has the digits to give the prediction `shown` beside it.
    """
    chosen, centred = (_by_group(line, expression(line, centred=so)) for so in (False, True))

    def digits_for(formulas: dict[str | None, Expression]) -> int:
        return max(_digits_needed(line, each) for each in formulas.values())

    digits = digits_for(chosen) if all(map(_has_a_usable_factor, chosen.values())) else ALL_DIGITS
    if digits > MOST_PLAIN_DIGITS and (
        (fewer := digits_for(centred)) < digits or digits == ALL_DIGITS
    ):
        chosen, digits = centred, fewer
    by = line.choices.by
    if shown is not None:
        group = int(encode_case(line, shown.case)[by][0]) if by else 0
        own = list(chosen.values())[group]
        more = range(digits, ALL_DIGITS)
        digits = next(
            (each for each in more if _matches_prediction(line, own, each, shown)), digits
        )
    lead = f"{by} " if by and line.table.kind(by) != "text" else ""
    return "\n".join(
        f"{lead}{level}: " * (level is not None)
        + f"{line.choices.y} = {write(each, CALCULATOR, digits)}"
        for level, each in chosen.items()
    )


def _by_group(line: Fit, whole: Expression) -> dict[str | None, Expression]:
    """Each group's formula, with its own pieces added to the shared ones. Without groups, one."""
    if (by := line.choices.by) is None:
        return {None: whole}
    levels = line.design.factor(by).levels
    start: dict[tuple[Part, ...], float] = {} if whole.constant is None else {(): whole.constant}
    sums = {level: dict(start) for level in levels}
    for piece in whole.pieces:
        first, *rest = piece.parts
        is_own = first.factor.column == by
        parts = tuple(rest) if is_own else piece.parts
        for level in [levels[first.position - first.factor.width]] if is_own else levels:
            sums[level][parts] = sums[level].get(parts, 0.0) + piece.coefficient
    formulas: dict[str | None, Expression] = {}
    for level, own in sums.items():
        pieces = tuple(Piece(value, parts) for parts, value in own.items() if parts)
        formulas[level] = _without_rounding_noise(
            line, Expression(own.get(()), pieces, whole.log_y)
        )
    return formulas


def precise_expression(line: Fit) -> Expression:
    """In plain powers of x, or centred if large terms would cancel and lose precision."""
    plain = expression(line, centred=False)
    sizes = (abs(piece.coefficient) * _largest_value(line, piece) for piece in plain.pieces)
    sound = sum(sizes) <= MOST_CANCELLING * _fitted_size(line) and _has_a_usable_factor(plain)
    return plain if sound else expression(line, centred=True)


def date_keys(line: Fit) -> list[str]:
    return [
        f"{factor.column} is counted in {factor.counted}."
        for factor in line.curves
        if factor.calendar
    ]


def equation_key(line: Fit) -> str:
    """Explains the equation's dates and categories. Empty if it has neither."""
    keys = date_keys(line)
    if line.sample.levels.keys() - {line.choices.by}:
        keys.append("A bracket with “is” counts 1 if true and 0 if not.")
    return " ".join(keys)


def expression(line: Fit, *, centred: bool) -> Expression:
    """In powers of x, or of (x − centre) as the solver had it."""
    coefficients = line.solution.coefficients if centred else line.estimates
    columns = [parts for term in line.design.terms for parts in term.expressions]
    if not centred:
        columns = [tuple(Part(factor.plain, at) for factor, at in parts) for parts in columns]
    values = coefficients[int(line.choices.intercept) :].tolist()
    pieces = [Piece(value, parts) for value, parts in zip(values, columns, strict=True)]
    constant = float(coefficients[0]) if line.choices.intercept else None
    exact = Expression(constant, tuple(pieces), line.choices.form.log_y)
    return _without_rounding_noise(line, exact)


def write(formula: Expression, notation: Notation, digits: int = ALL_DIGITS) -> str:
    """The right-hand side. On ln y it is a product: a * x^b * exp(…)."""
    if not formula.log_y:
        return _sum(formula.constant, formula.pieces, notation, digits)
    factors = [] if formula.constant is None else [_figure(math.exp(formula.constant), digits)]
    others = []
    for piece in formula.pieces:
        *groups, (last, _) = piece.parts
        if last.log:
            power = " * ".join([_figure(piece.coefficient, digits), *_written(groups, notation)])
            power = f"({power})" if piece.coefficient < 0 or groups else power
            factors.append(f"{last.base(notation)}^{power}")
        else:
            others.append(piece)
    if others:
        factors.append(f"{notation.exp}({_sum(None, tuple(others), notation, digits)})")
    return " * ".join(factors)


def column_text(parts: Iterable[Part], notation: Notation) -> str:
    """One column of the design matrix, as a formula."""
    return " * ".join(_written(parts, notation))


def _written(parts: Iterable[Part], notation: Notation) -> list[str]:
    return [factor.written(position, notation) for factor, position in parts]


def _sum(constant: float | None, pieces: tuple[Piece, ...], notation: Notation, digits: int) -> str:
    parts = [_figure(constant, digits)] if constant else []
    for piece in pieces:
        column = column_text(piece.parts, notation)
        if parts:
            sign = "-" if piece.coefficient < 0 else "+"
            parts.append(f"{sign} {_figure(abs(piece.coefficient), digits)} * {column}")
        else:
            parts.append(f"{_figure(piece.coefficient, digits)} * {column}")
    return " ".join(parts)


def _figure(value: float, digits: int) -> str:
    return repr(_rounded(value, digits) + 0.0).removesuffix(".0")


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def _largest_value(line: Fit, piece: Piece) -> float:
    return math.prod(factor.reach(at, line.extent[factor.column]) for factor, at in piece.parts)


def _fitted_size(line: Fit) -> float:
    """The size of y, to compare errors with. It is 1 for ln y, where errors are relative."""
    return 1.0 if line.choices.form.log_y else max(np.abs(line.extent[line.choices.y]))


def _has_a_usable_factor(formula: Expression) -> bool:
    return not formula.log_y or abs(formula.constant or 0) <= LARGEST_LN_FACTOR


def _without_rounding_noise(line: Fit, formula: Expression) -> Expression:
    """A perfect fit of y = 2x should not show an intercept of 4e-16."""
    noise = 1e-14 * _fitted_size(line)
    pieces = tuple(
        replace(piece, coefficient=0.0)
        if abs(piece.coefficient) * _largest_value(line, piece) < noise
        else piece
        for piece in formula.pieces
    )
    faint = formula.constant is not None and abs(formula.constant) < noise
    return replace(formula, constant=0.0 if faint else formula.constant, pieces=pieces)


def _matches_prediction(line: Fit, formula: Expression, digits: int, shown: Answer) -> bool:
    """Whether the formula, as written with `digits`, rounds to the prediction as it is shown."""
    inputs, total = encode_case(line, shown.case), 0.0
    for piece in formula.pieces:
        column = math.prod(part.value(inputs) for part in piece.parts)
        total += _rounded(piece.coefficient, digits) * column
    constant = formula.constant or 0.0
    if formula.log_y:
        total = _rounded(math.exp(constant), digits) * math.exp(min(total, 700))
    else:
        total += _rounded(constant, digits)
    return figures(replace(shown, estimate=total))[0] == figures(shown)[0]


def _digits_needed(line: Fit, formula: Expression) -> int:
    """Rounding must stay far below both y's spread and the typical miss."""
    constant = formula.constant or 0.0
    size = max(np.abs(line.extent[line.choices.y]))
    spread = float(glimpse(line.sample.y).std()) or size * 1e-4
    allowed = max(min(spread / 4000, line.scores.rmse / 1000), spread * 1e-8)
    reaches = [_largest_value(line, piece) for piece in formula.pieces]
    if formula.log_y:
        allowed /= max(size, float(line.predicted.max()))
        constant = math.exp(constant)
        reaches.append(1 / constant)
    else:
        reaches.append(1.0)
    values = [*(piece.coefficient for piece in formula.pieces), constant]
    for digits in range(FEWEST_DIGITS, ALL_DIGITS):
        # Even a figure that is shown in full is rounded once more by the calculator.
        errors = [abs(_rounded(value, digits) - value) + math.ulp(value) for value in values]
        if sum(error * reach for error, reach in zip(errors, reaches, strict=True)) <= allowed:
            return digits
    return ALL_DIGITS
