"""Reading x from y: for a file's unknowns, pasted readings, and the standards themselves."""

import numpy as np
import pandas as pd

from lr_core.analysis.bulk import beside, match_columns
from lr_core.errors import DataError
from lr_core.model import inverse
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Positions
from lr_core.table.table import Table
from lr_core.table.values import numbers_of

OUTSIDE_STANDARDS = "Outside the standards"
NO_LIMIT = "The slope could be zero, so this reading sets no limit"
RECOVERY = "Recovery (%)"


def can_read_x(line: Fit) -> bool:
    return inverse.has_one_x(line)


def read_off(
    line: Fit,
    readings: pd.Series,
    weight: float | pd.Series | None = None,
    group: object = None,
) -> pd.DataFrame:
    """The readings with the x behind each, its range and a note."""
    found = line.solve_for_x(readings, weight=weight, group=group)
    notes = np.where(found["outside_data"], OUTSIDE_STANDARDS, "").astype(object)
    notes[np.full(len(found), inverse.could_be_flat(line, group))] = NO_LIMIT
    notes[found["estimate"].isna()] = "No x gives this reading"
    notes[readings.isna()] = "No reading"
    answers = {name: found[name].array for name in ("estimate", "low", "high")}
    return beside(readings.to_frame(line.choices.y), answers | {"note": notes})


def read_off_pasted(
    line: Fit, pasted: Table, weight: float | None = None, group: object = None
) -> pd.DataFrame:
    """`read_off` for a table with one column of numbers, or with one named like y."""
    numeric, y = pasted.columns_of("number"), line.choices.y
    is_named = y in pasted.frame.columns or len(numeric) != 1
    source = match_columns(pasted, (y,))[y] if is_named else numeric[0]
    names = [name for name in pasted.frame.columns if name != source and name not in numeric]
    found = read_off(line, pasted.column(source), weight, group)
    if (unread := pasted.unread.get(source)) is not None:
        found.loc[unread.index, found.columns[-1]] = [why.of("The reading") for why in unread]
    return beside(pasted.frame[names[:1]], dict(found))


def read_off_unknowns(line: Fit) -> pd.DataFrame:
    """`read_off` for the table's own rows that have y but no x, each on its group's line."""
    rows = line.table.frame.iloc[unknowns(line)]
    y, weight, by = line.choices.y, line.choices.weights_column, inverse.group_factor(line)
    groups = np.zeros(len(rows)) if by is None else by.encode(rows[by.column])
    found = [
        read_off(line, part[y], part[weight] if weight else None, by and by.levels[int(code)])
        for code in (np.unique(groups) if len(rows) else [0])
        for part in [rows[groups == code]]
    ]
    return pd.concat(found).iloc[np.argsort(np.argsort(groups, kind="stable"))]


def unknowns(line: Fit) -> Positions:
    if line.sample.kept is None:
        return np.arange(0)
    frame = line.table.frame
    wanted = frame[line.curves[0].column].isna().to_numpy()
    if (by := inverse.group_factor(line)) is not None:
        wanted = wanted & by.takes(by.encode(frame[by.column]))
    return np.flatnonzero(wanted & np.isfinite(numbers_of(line.table, line.choices.y)))


def read_back(line: Fit) -> pd.DataFrame:
    """Each standard's x estimated from its own reading, and as a percentage of its true x."""
    curve, sample = line.curves[0], line.sample
    if not can_read_x(line) or curve.calendar:
        raise DataError("Standards can be read back on a model with one x that is a number.")
    x, found = sample.inputs[curve.column], np.full(len(sample.y), np.nan)
    by = inverse.group_factor(line)
    for code in range(len(by.levels) if by else 1):
        rows = np.flatnonzero(sample.inputs[by.column] == code) if by else np.arange(len(x))
        others = {by.column: np.array([float(code)])} if by else {}
        roots = inverse.solutions(line, curve, others, sample.y[rows])
        nearest = np.nan_to_num(abs(roots - x[rows, None]), nan=np.inf).argmin(axis=1)
        found[rows] = roots[np.arange(len(rows)), nearest]
    recovery = 100 * found / np.where(x == 0, np.nan, x)
    given = line.table.frame.loc[sample.index, [*line.choices.inputs, line.choices.y]]
    return beside(given, {"Read back": found, RECOVERY: recovery.round(1)})
