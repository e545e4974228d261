"""What a fit says, in plain sentences with the user's column names."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from lr_core.analysis.holdout import Split
from lr_core.model.factors import Factor
from lr_core.model.fit import Fit
from lr_core.model.sample import BY_HAND, HELD_OUT
from lr_core.wording import cell, count, listing, spoken

DIGITS = 4
MOST_REASONS = 3
NOTHING_WRONG = "Nothing wrong found in the checks of this fit."


@dataclass(frozen=True)
class Score:
    name: str
    value: str
    # A short explanation, if the name and the value need one.
    meaning: str = ""


def scores(line: Fit, say: Callable[[float], str] = spoken) -> list[Score]:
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
        meaning = ""
        if own.r_squared < 0:
            meaning = f"This shape misses {y} by more than its plain mean does."
        explained = Score(name, r_squared_text(own.r_squared), meaning)
    unit = with_unit("", line.table.units.get(y), change=True).strip()
    shown = [explained, Score("Typical miss (RMSE)", say(own.rmse), unit and f"In {unit}.")]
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
    """Caveats that are needed to read the scores correctly."""
    y, said = line.choices.y, []
    if line.solution.degrees_of_freedom == 0:
        said.append(
            f"This model passes through any {count(line.scores.n, 'row')} exactly, so there are "
            "not enough rows to tell how good it is, or to give a range."
        )
    if line.choices.form.log_y:
        said.append(
            f"R² and RMSE are in {y}'s own unit. Measured on ln {y}, where this shape is fitted, "
            f"R² is {r_squared_text(line.scores.fitted_r_squared)}."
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


def rows_lost(line: Fit) -> str:
    """How many rows the model could not use, and why. Empty if it could use all."""
    lost, reasons = np.zeros(len(line.table.frame), dtype=bool), []
    for exclusion in line.sample.exclusions:
        rows = np.count_nonzero(exclusion.rows & ~lost)
        if rows and exclusion.reason not in (BY_HAND, HELD_OUT):
            lost |= exclusion.rows
            reasons.append((int(rows), exclusion.reason))
    reasons.sort(key=lambda pair: -pair[0])
    said = [f"{count(rows, 'row')} not used: {why}." for rows, why in reasons[:MOST_REASONS]]
    if others := sum(rows for rows, _ in reasons[MOST_REASONS:]):
        said.append(f"{others:,} more for other reasons.")
    return " ".join(said)


def unfinished_period(unfinished: tuple[Sequence[int], str] | None, left_out: Sequence[int]) -> str:
    """A warning on the rows that `unfinished_rows` found. Empty if none of them is fitted."""
    if not unfinished or set(unfinished[0]) <= set(left_out):
        return ""
    rows, period = unfinished
    which = f"row{'s' * (len(rows) > 1)} {listing(rows, most=6)}"
    return f"The last {period} ({which}) is incomplete, so its sum is too low."


def model_text(line: Fit) -> str:
    """The model in one line: "Sales on TV and Radio: straight line, weights 1/x"."""
    choices = line.choices
    parts = [choices.title]
    if not choices.intercept:
        parts.append("through the origin")
    if choices.by is not None:
        parts.append(lines_text(line))
    if choices.weights:
        parts.append(weights_text(line))
    return f"{choices.y} on {listing(choices.x, most=1000)}: {', '.join(parts)}"


def lines_text(line: Fit) -> str:
    return f"{'parallel' if line.choices.parallel else 'separate'} lines for each {line.choices.by}"


def weights_text(line: Fit) -> str:
    if line.scatter is not None:
        return "with weights estimated from the misses"
    return f"weighted by {line.choices.weights}"


def amount(value: float, unit: str | None, digits: int = DIGITS, *, change: bool = False) -> str:
    return with_unit(spoken(value, digits), unit, change=change)


def with_unit(figure: str, unit: str | None, *, change: bool = False) -> str:
    if not unit or "=" in unit:  # an index's base, such as 2015=100, is not a unit
        return figure
    if unit == "%":
        return f"{figure} percentage point{'s' * (figure != '1')}" if change else f"{figure}%"
    if unit in tuple("$£€¥₹₦"):
        return f"−{unit}{figure[1:]}" if figure.startswith("−") else unit + figure
    return f"{figure} {unit}"


def value_text(factor: Factor, encoded: float) -> str:
    """An encoded input as the user knows it."""
    return cell(factor.decode(np.array([encoded])).tolist()[0])
