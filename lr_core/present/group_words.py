"""A line for each group, in words: the table of slopes, and whether they differ."""

import math

import pandas as pd

from lr_core.errors import DataError
from lr_core.model.fit import Fit
from lr_core.model.groups import differing_pairs, group_column
from lr_core.wording import count, listing, number, with_range

MOST_PAIRS = 3


def level_value(line: Fit, column: str, level: str) -> str | float:
    """A level as its column holds it: a numbered group's is a number."""
    return float(level.replace("−", "-")) if line.table.kind(column) == "number" else level


def p_clause(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"


def slope_table(line: Fit) -> pd.DataFrame:
    """`Fit.groups` for reading."""
    name, rows = str(group_column(line)), []
    for group in line.groups.itertuples():
        if math.isfinite(group.high - group.low):
            slope, low, high = with_range(group.slope, group.low, group.high)
            rows.append([f"{group.n:,}", slope, f"{low} to {high}"])
        else:
            rows.append([f"{group.n:,}", number(group.slope, 4), "too few rows"])
    index = pd.Index(line.design.factor(name).levels, name=name)
    return pd.DataFrame(rows, index, ["Rows (n)", "Slope", "95% range"])


def slope_key(line: Fit) -> str:
    """What the table's slopes measure."""
    curve, y = line.curves[0], line.choices.y
    up = f"ln {y}" if line.choices.form.log_y else y
    step = "day" if curve.calendar else f"unit of {'ln ' * curve.log}{curve.column}"
    average = f", on average over the group's own stretch of {curve.column}" * (curve.degree > 1)
    fixed = ", with the other predictors held fixed" * (len(line.design.factors) > 2)
    return f"A slope is the change in {up} per {step}{average}{fixed}."


def slopes_sentence(line: Fit) -> str:
    """Whether the slopes differ, and which."""
    name = str(group_column(line))
    if len(line.design.factor(name).levels) == 1:
        return f"Only one {name} has a line, so there are no slopes to compare."
    if not line.choices.has_separate_lines:
        return f"These lines are made to share one slope. {_if_separate(line, name)}".strip()
    if line.solution.degrees_of_freedom == 0:
        return "There are not enough rows to tell whether the slopes differ."
    p = p_clause(line.slopes_differ)
    if line.slopes_differ >= 0.05:
        return f"The slopes do not clearly differ ({p}), so parallel lines may do."
    pairs = differing_pairs(line)
    which = f" on {line.curves[0].column}" * (len(line.curves) > 1)
    if not pairs:
        return f"The slopes differ ({p}), though no one pair stands out in its slope{which}."
    said = [_compared(line, name, *pair) for pair in pairs[:MOST_PAIRS]]
    if rest := len(pairs) - len(said):
        said.append(f"{count(rest, 'more pair')} differ{'s' * (rest == 1)}")
    return f"The slopes{which} differ ({p}): {'; '.join(said)}."


def small_groups(line: Fit) -> str:
    """Names the groups that have no line. Empty if all have one."""
    small = line.sample.small_groups
    if not small:
        return ""
    named = listing(f"{level} ({count(rows, 'row')})" for level, rows in small.items())
    return (
        f"No line where {line.choices.by} is {named}: too few rows, or too few different values "
        f"of {listing((curve.column for curve in line.curves), 'or')}."
    )


def _if_separate(line: Fit, name: str) -> str:
    try:
        separate = line.refit(by=name, parallel=False)
    except DataError:  # the rows allow no separate lines
        return ""
    if separate.solution.degrees_of_freedom == 0 or len(separate.groups) == 1:
        return "There are not enough rows to tell whether they should."
    p_value = separate.slopes_differ
    found = "differ" if p_value < 0.05 else "do not clearly differ"
    return f"With separate lines, the slopes {found} ({p_clause(p_value)})."


def _compared(line: Fit, name: str, higher: str, lower: str) -> str:
    slopes = dict(zip(line.design.factor(name).levels, line.groups["slope"], strict=True))
    lead = f"{name} " * (line.table.kind(name) != "text")
    if slopes[higher] <= 0:
        return f"{lead}{lower} falls faster than {higher}"
    if slopes[lower] >= 0:
        return f"{lead}{higher} rises faster than {lower}"
    return f"{lead}{higher} rises while {lower} does not"
