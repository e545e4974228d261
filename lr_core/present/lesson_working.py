"""The working as a table and as formulas. The HTML holds numbers only, never a column's name."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction

from lr_core.analysis.lessons import Points
from lr_core.analysis.working import Column, Working, total
from lr_core.model.scores import share_explained
from lr_core.present.sentences import r_squared_text
from lr_core.wording import MINUS, moment, number

Formula = tuple[str, str, str, str]
FEWEST_DIGITS, MOST_DIGITS = 4, 15


def table_html(work: Working) -> str:
    x_digits, y_digits = (_digits_for(column) for column in (work.x, work.y))
    # Each column with the digits of its cells.
    columns: dict[str, tuple[Column, int]] = {
        "x": (work.x, x_digits),
        "y": (work.y, y_digits),
        "x − x̄": (work.x_offsets, FEWEST_DIGITS),
        "y − ȳ": (work.y_offsets, FEWEST_DIGITS),
        "product": (work.products, FEWEST_DIGITS),
        "(x − x̄)²": (work.x_squares, FEWEST_DIGITS),
        "ŷ": (work.predictions, y_digits),
        "miss²": (work.squared_misses, FEWEST_DIGITS),
    }
    cells = (_aligned(values, digits) for values, digits in columns.values())
    body = "".join(_row("td", ["", *row]) for row in zip(*cells, strict=True))
    sums = (_figure(total(values), digits + 1) for values, digits in columns.values())
    head = "".join(f"<th>{name}</th>" for name in columns)
    return (
        '<div class="lesson-table" tabindex="0" role="region" aria-label="The working, row by row">'
        f"<table><thead><tr><td></td>{head}</tr></thead>"
        f"<tbody>{body}</tbody><tfoot>{_row('td', ['Σ', *sums])}</tfoot></table></div>"
    )


def steps(work: Working, x: float | None = None) -> list[Formula]:
    """With an `x`, the prediction shows it put into the line."""
    slope, intercept = _line_figures(work)
    digits, less_one = _digits_for(work.x, work.y), work.n - 1

    products, squares = _operands(_over(digits), work.sum_of_products, work.sum_of_x_squares)
    mean_y, times, mean_x = _operands(
        lambda y, m, x: _figure(y - m * x, digits),
        work.mean_y,
        work.slope,
        work.mean_x,
        fewest=digits,
    )

    def typical(missed: Fraction) -> str:
        return _figure(math.sqrt(missed / work.n), 3)

    def share(missed: Fraction, spread: Fraction) -> str:
        return r_squared_text(share_explained(float(missed), float(spread)))

    (missed,) = _operands(typical, work.around_line)
    explained = ("0 ÷ 0", "none: y never varies")
    if work.around_mean:
        totals = (work.around_line, work.around_mean)
        explained = (f"1 − {' ÷ '.join(_operands(share, *totals))}", share(*totals))
    prediction = (_added(intercept, f"{slope}x"), "") if x is None else _substituted(work, x)
    return [
        (
            "Slope",
            "covariance ÷ variance",
            f"({products} ÷ {less_one}) ÷ ({squares} ÷ {less_one})",
            slope,
        ),
        (
            "Intercept",
            "ȳ − slope · x̄",
            f"{mean_y} − {_bracketed(times)} × {_bracketed(mean_x)}",
            intercept,
        ),
        ("Prediction ŷ", "intercept + slope · x", *prediction),
        (
            "Typical miss (RMSE)",
            "√(Σ miss² ÷ n)",
            f"√({missed} ÷ {work.n})",
            typical(work.around_line),
        ),
        ("R²", "1 − Σ miss² ÷ Σ(y − ȳ)²", *explained),
    ]


def three_ways(work: Working) -> list[Formula]:
    digits = _digits_for(work.x, work.y)
    slope = _figure(work.slope, digits)

    def ratio(top: Fraction, bottom: Fraction) -> str:
        return " ÷ ".join(_operands(_over(digits), top, bottom))

    def from_means(x: Fraction, y: Fraction, xy: Fraction, xx: Fraction) -> str:
        return _over(digits)(x * y - xy, x * x - xx)

    means = (work.mean_x, work.mean_y, work.mean_of_xy, work.mean_of_x_squared)
    mean_x, mean_y, mean_xy, mean_xx = map(_bracketed, _operands(from_means, *means))
    return [
        (
            "From the sums",
            "Σ(x − x̄)(y − ȳ) ÷ Σ(x − x̄)²",
            ratio(work.sum_of_products, work.sum_of_x_squares),
            slope,
        ),
        ("In a spreadsheet", "COVARIANCE.S ÷ VAR.S", ratio(work.covariance, work.variance), slope),
        (
            "From the means",
            "(x̄·ȳ − mean of xy) ÷ (x̄² − mean of x²)",
            f"({mean_x} × {mean_y} − {mean_xy}) ÷ ({mean_x}² − {mean_xx})",
            _figure(work.slope_from_means, digits),
        ),
    ]


def notations_html(work: Working) -> str:
    slope, intercept = _line_figures(work)
    slope_first, intercept_first = _added(f"{slope}x", intercept), _added(intercept, f"{slope}x")
    rows = [
        ["y = mx + c", f"m = {slope}", f"c = {intercept}", f"y = {slope_first}"],
        ["y = ax + b", f"a = {slope}", f"b = {intercept}", f"y = {slope_first}"],
        ["y = b₀ + b₁x", f"b₁ = {slope}", f"b₀ = {intercept}", f"y = {intercept_first}"],
    ]
    head = _row("th", ["Notation", "Slope", "Intercept", "This line"])
    body = "".join(_row("td", row) for row in rows)
    return f'<table class="lesson-notations">{head}{body}</table>'


def formulas_html(formulas: Iterable[Formula]) -> str:
    lines = (
        f"<dt>{name}</dt><dd><span>{symbols}</span> <span>= {numbers}"
        + (f" = <b>{result}</b>" if result else "")
        + "</span></dd>"
        for name, symbols, numbers, result in formulas
    )
    return f'<dl class="lesson-formulas">{"".join(lines)}</dl>'


def symbols(points: Points, work: Working) -> str:
    """What the letters stand for, and the day that a date x is counted from."""
    counted = f"x counts days since {moment(points.calendar.origin)}. " if points.calendar else ""
    mean_x, mean_y = _means(work)
    return f"{counted}The means are x̄ = {mean_x} and ȳ = {mean_y}. Σ is a total; a miss is y − ŷ."


def _substituted(work: Working, x: float) -> tuple[str, str]:
    def height(intercept: Fraction, slope: Fraction) -> str:
        return _figure(intercept + slope * Fraction(repr(x)), _digits_for(work.y))

    line = (work.intercept, work.slope)
    intercept, slope = _operands(height, *line, fewest=_digits_for(work.x, work.y))
    return _added(intercept, f"{slope} × {_bracketed(_figure(x, MOST_DIGITS))}"), height(*line)


def _operands(
    result_of: Callable[..., str], *exact: Fraction, fewest: int = FEWEST_DIGITS + 1
) -> list[str]:
    """`exact`, printed with enough digits for a calculator to give the printed result."""
    result = result_of(*exact)
    for digits in range(min(fewest, MOST_DIGITS), MOST_DIGITS + 1):
        printed = [_figure(value, digits) for value in exact]
        if result_of(*(Fraction(text.replace(MINUS, "-")) for text in printed)) == result:
            break
    return printed


def _over(digits: int) -> Callable[[Fraction, Fraction], str]:
    """A function that prints a quotient, or nothing if the divisor was rounded to zero."""
    return lambda top, bottom: _figure(top / bottom, digits) if bottom else ""


def _means(work: Working) -> tuple[str, str]:
    digits = _digits_for(work.x, work.y) + 1
    return _figure(work.mean_x, digits), _figure(work.mean_y, digits)


def _line_figures(work: Working) -> tuple[str, str]:
    digits = _digits_for(work.x, work.y)
    return _figure(work.slope, digits), _figure(work.intercept, digits)


def _digits_for(*columns: Column) -> int:
    """How many digits to print. Values far larger than their spread, like years, need more."""
    sizes = (
        max(map(abs, column)) / (max(column) - min(column))
        for column in columns
        if min(column) < max(column)
    )
    extra = max(0, math.floor(math.log10(max(sizes, default=1))))
    return min(FEWEST_DIGITS + extra, MOST_DIGITS)


def _figure(value: Fraction | float, digits: int = FEWEST_DIGITS + 1) -> str:
    return number(float(value), digits).replace(",", "")


def _aligned(column: Column, digits: int) -> list[str]:
    """With the same decimals all the way down: as few as are exact, or else `digits` digits."""
    size = max(map(abs, column))
    if not 1e-4 <= size < 1e15:
        return [_figure(value, digits) for value in column]
    most = max(0, digits - 1 - math.floor(math.log10(size)))
    exact = (each for each in range(most) if all(round(value, each) == value for value in column))
    decimals = next(exact, most)
    return [f"{float(value):z.{decimals}f}".replace("-", MINUS) for value in column]


def _bracketed(figure: str) -> str:
    return f"({figure})" if figure.startswith(MINUS) else figure


def _added(first: str, second: str) -> str:
    return f"{first} − {second[1:]}" if second.startswith(MINUS) else f"{first} + {second}"


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>"
