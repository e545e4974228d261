"""`group_reversal`: the slope is very different within the groups of an unused category."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from lr_core.analysis.verdict.evidence import FEWEST_SPARE_ROWS, Suspect, fitted_scale_y, has_misses
from lr_core.analysis.verdict.finding import Finding, Offer, nothing_seen
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Flags, Floats, Positions
from lr_core.numerics.distributions import t_multiplier
from lr_core.numerics.solver import REPEATS, RepeatedColumnError, Solution, solve_columns
from lr_core.table.roles import role_of
from lr_core.table.values import categories_of
from lr_core.wording import about, listing

# The false-alarm rate, divided among the categories and predictors.
CHANCE = 0.002
# The slopes must differ by this share of the larger: a factor of two, or in sign.
SMALLEST_CHANGE = 0.5
MOST_TEXT_COLUMNS = 40
MOST_CATEGORIES = 12
# A category that is blank in more than this share of the fitted rows is not tested.
MOST_BLANK = 0.2
TELLING_SPARE_ROWS = 18


@dataclass(frozen=True)
class Reversal:
    category: str
    x: str
    overall: float
    within: float
    # The standard error of `within`.
    error: float
    sigma: float


@dataclass(frozen=True, eq=False)
class Grouping:
    """A category among the fit's rows. `codes` and `weights` are for the `known` rows."""

    name: str
    known: Flags
    codes: Positions
    levels: list[str]
    weights: Floats

    def sums(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self.codes, values), dtype=float)

    def centred(self, columns: Floats) -> Floats:
        """Each row's distance from its group's weighted means."""
        means = np.array([self.sums(self.weights * column) for column in columns])
        return columns - (means / self.sums(self.weights))[:, self.codes]


def grouping(line: Fit, name: str) -> Grouping | None:
    codes, levels = categories_of(line.table, name)
    codes = codes[line.sample.positions]
    known = codes >= 0
    if known.mean() < 1 - MOST_BLANK:
        return None
    present, codes = np.unique(codes[known], return_inverse=True)
    weights = np.ones(len(codes)) if line.sample.weights is None else line.sample.weights[known]
    return Grouping(name, known, codes, [levels[at] for at in present], weights)


def unused_categories(line: Fit) -> list[str]:
    """The text categories that the model does not use. Filters by type first, for speed."""
    table = line.table
    text = (
        name
        for name, dtype in zip(table.frame.columns.tolist(), table.frame.dtypes, strict=True)
        if dtype.kind in "Ob" and name not in line.choices.inputs and name not in table.questions
    )
    found = (name for name in islice(text, MOST_TEXT_COLUMNS) if role_of(table, name) == "category")
    return list(islice(found, MOST_CATEGORIES))


def find_reversal(line: Fit, drivers: list[Suspect], categories: list[str]) -> Reversal | None:
    """Of the categories that overturn a slope, the one that leaves the smallest misses."""
    columns = [driver.column for driver in drivers if driver.column is not None]
    if not (categories and columns and has_misses(line) and line.choices.intercept):
        return None
    design = line.design.matrix(line.sample.inputs)[1:]
    slopes = np.column_stack([_average_slope(line, design, name) for name in columns])
    overall = line.solution.coefficients[1:] @ slopes
    overall_error = line.solution.sigma * np.sqrt(
        line.solution.leverage(np.vstack([np.zeros(len(columns)), slopes]))
    )
    level = 1 - CHANCE / (len(categories) * len(columns))
    found = []
    for category in categories:
        if (inside := _within_groups(line, design, category)) is None:
            continue
        solution, spare_rows = inside
        sigma = np.sqrt(solution.residual_squares / spare_rows)
        within, error = solution.coefficients @ slopes, sigma * np.sqrt(solution.leverage(slopes))
        reach = t_multiplier(level, spare_rows)
        needed = np.maximum(
            reach * np.maximum(error, overall_error),
            SMALLEST_CHANGE * np.maximum(np.abs(within), np.abs(overall)),
        )
        found += [
            Reversal(category, columns[i], overall[i], within[i], error[i], sigma)
            for i in np.flatnonzero(np.abs(within - overall) > needed)
        ]
    return min(found, key=lambda reversal: reversal.sigma, default=None)


def _average_slope(line: Fit, design: Floats, name: str) -> Floats:
    """The coefficient weights that give an input's slope, averaged over any separate lines.

    For a polynomial, that is the slope of its linear trend.
    """
    place = line.design.places[name]
    own = design[place.start - 1 : place.stop - 1]
    centred = own[0] - own[0].mean()
    shares = np.ones(1)
    if (by := line.choices.by) is not None:
        shares = np.bincount(line.sample.inputs[by]) / line.scores.n
    along = np.zeros((line.design.width, len(own)))
    for code, share in enumerate(shares):
        case = {} if by is None else {by: np.array([float(code)])}
        along += share * line.design.along(name, case)
    return along[1:] @ (own @ centred / (centred @ centred))


def _within_groups(line: Fit, design: Floats, category: str) -> tuple[Solution, int] | None:
    """The fit to each row's distance from its group's means, and its spare rows.

    This gives the slopes of the model with the category added, without a column for each level.
    """
    if (groups := grouping(line, category)) is None:
        return None
    spare_rows = len(groups.codes) - len(design) - len(groups.levels)
    if spare_rows < FEWEST_SPARE_ROWS:
        return None
    columns = np.vstack([design, fitted_scale_y(line)])[:, groups.known]
    inside = groups.centred(columns)
    # A predictor that never varies within a group has no slope there.
    if (np.ptp(inside[:-1], axis=1) <= REPEATS * np.ptp(columns[:-1], axis=1)).any():
        return None
    try:
        return solve_columns(inside[:-1], inside[-1], groups.weights, intercept=False), spare_rows
    except (RepeatedColumnError, OverflowError):
        return None


def report(
    line: Fit, reversal: Reversal | None, categories: list[str], offer: Offer | None
) -> Finding:
    if reversal is None:
        groups = f"the groups of {listing(categories, most=4)}"
        fine = f"The slope is not overturned within {groups}."
        question = f"the slope holds within {groups}"
        return nothing_seen("group_reversal", line, TELLING_SPARE_ROWS, fine, question)
    if abs(reversal.within) <= 2 * reversal.error:
        change = "all but vanishes"
    elif reversal.within * reversal.overall < 0:
        change = "has the opposite sign"
    else:
        change = (
            f"is much {'steeper' if abs(reversal.within) > abs(reversal.overall) else 'flatter'}"
        )
    figures = ""
    if line.choices.shape == "line" and not line.design.factor(reversal.x).calendar:
        within, overall = (
            about(each, reversal.error) for each in (reversal.within, reversal.overall)
        )
        figures = f": {within}, against {overall} overall"
    message = (
        f"Within groups of the same {reversal.category}, the slope of {line.choices.y} on "
        f"{reversal.x} {change}{figures}. One line mixes that up with the gaps between the groups."
    )
    return Finding("group_reversal", "warning", message, offer=offer)
