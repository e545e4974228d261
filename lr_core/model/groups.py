"""A line for each group: each one's slope, and whether the slopes differ."""

from itertools import combinations

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.model import prediction
from lr_core.model.fitted import FittedModel
from lr_core.model.shares import contrast_p_value
from lr_core.numerics.arrays import Floats
from lr_core.numerics.distributions import t_p_value


def group_column(line: FittedModel) -> str | None:
    """`by`, or else the one category beside the curves, whose lines are parallel."""
    categories = line.design.categories
    is_alone = len(categories) == 1 and line.curves
    return line.choices.by or (categories[0].column if is_alone else None)


def group_table(line: FittedModel) -> pd.DataFrame:
    name = _required(line)
    levels, slopes = line.design.factor(name).levels, slope_mixes(line)
    estimates = line.solution.coefficients @ slopes
    margin = prediction.margin(line.solution, line.solution.leverage(slopes), 0.95)
    # Where every plain column is zero: x = 0, or x = 1 if its logarithm is taken.
    origin = {each.column: np.full(len(levels), float(each.log)) for each in line.design.factors}
    at_origin = line.design.matrix(origin | {name: np.arange(len(levels), dtype=float)})
    figures = {
        "n": np.bincount(line.sample.inputs[name], minlength=len(levels)),
        "intercept": line.solution.coefficients @ at_origin,
        "slope": estimates,
        "low": estimates - margin,
        "high": estimates + margin,
    }
    index = pd.Index(levels, name=name)
    is_numbered = line.table.kind(name) == "number"
    return pd.DataFrame(
        figures, pd.to_numeric(index.str.replace("−", "-")) if is_numbered else index
    )


def slope_mixes(line: FittedModel) -> Floats:
    """For each group, the coefficient weights that give the first curve's slope (fitted scale).

    For a polynomial, that is the average slope over the group's own range of x.
    """
    name, curve = _required(line), line.curves[0]
    low, high = group_extents(line, name, curve.column)
    ends = np.empty((2, curve.width, len(low)))
    for out, values in zip(ends, (low, high), strict=True):
        curve.fill(values, out)
    rise = ends[1] - ends[0]
    # A group with a single x, which only parallel lines allow, takes the slope at the centre.
    per_step = np.divide(rise, rise[0], out=np.eye(curve.width, 1) + 0 * rise, where=rise[0] != 0)
    mixes = (
        line.design.along(curve.column, {name: np.array([float(code)])}) @ per_step[:, code]
        for code in range(len(low))
    )
    return np.column_stack(list(mixes))


def group_extents(line: FittedModel, name: str, column: str) -> tuple[Floats, Floats]:
    """Each group's lowest and highest encoded value of one input."""
    codes, values = line.sample.inputs[name].astype(np.intp), line.sample.inputs[column]
    low, high = np.full((2, len(line.sample.levels[name])), [[np.inf], [-np.inf]])
    np.minimum.at(low, codes, values)
    np.maximum.at(high, codes, values)
    return low, high


def slopes_p_value(line: FittedModel) -> float:
    """The F test of separate against parallel lines, for a fit with separate ones."""
    products = [at for names, at in line.design.term_places.items() if len(names) > 1]
    if not products or (width := products[-1].stop - products[0].start) == 0:
        return 1.0
    return contrast_p_value(
        line.solution, slice(products[0].start, products[-1].stop), np.eye(width)
    )


def differing_pairs(line: FittedModel, chance: float = 0.05) -> list[tuple[str, str]]:
    """The pairs of groups whose slopes differ, with Bonferroni's correction.

    The larger slope is first in each pair, and the surest pair comes first.
    """
    levels, mixes = line.design.factor(_required(line)).levels, slope_mixes(line)
    pairs = np.array(list(combinations(range(len(levels)), 2)), dtype=int).reshape(-1, 2)
    contrasts = mixes[:, pairs[:, 0]] - mixes[:, pairs[:, 1]]
    gaps = line.solution.coefficients @ contrasts
    with np.errstate(divide="ignore", invalid="ignore"):
        t = gaps / (line.solution.sigma * np.sqrt(line.solution.leverage(contrasts)))
    p_values = t_p_value(np.nan_to_num(t), line.solution.degrees_of_freedom)
    found = [at for at in np.argsort(p_values) if p_values[at] * len(pairs) < chance]
    ordered = (pairs[at] if gaps[at] > 0 else pairs[at][::-1] for at in found)
    return [(levels[first], levels[second]) for first, second in ordered]


def _required(line: FittedModel) -> str:
    if (name := group_column(line)) is None:
        raise DataError("This fit has no groups. Name their column with by=.")
    return name
