"""The points that a lesson works on, and what the lessons measure on them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from lr_core.analysis.holdout import Split, hold_out
from lr_core.errors import DataError
from lr_core.model import prediction
from lr_core.model.choices import MOST_DEGREE
from lr_core.model.factors import centre_of
from lr_core.model.fit import Fit, fit
from lr_core.numerics.arrays import Floats
from lr_core.table.roles import holds_years
from lr_core.table.table import Table
from lr_core.table.values import Calendar, calendar_of, numbers_of

Place = tuple[float, float]

# More points than this cannot be told apart, or dragged, on a projector.
MOST_POINTS = 50
TEST_SHARE = 0.2
FEWEST_TO_SPLIT = 5


@dataclass(frozen=True)
class Points:
    """A few rows of x and y. A date counts in the days of `calendar`."""

    places: tuple[Place, ...]
    x_name: str = "x"
    y_name: str = "y"
    calendar: Calendar | None = None
    years: bool = False
    # The table's rows that could be drawn, and those that are blank or left out. 0 if made up.
    usable_rows: int = 0
    other_rows: int = 0
    of_example: bool = False

    @cached_property
    def x(self) -> Floats:
        return np.array([x for x, _ in self.places], dtype=float)

    @cached_property
    def y(self) -> Floats:
        return np.array([y for _, y in self.places], dtype=float)

    @cached_property
    def line(self) -> Fit:
        # Under the name "x" no column is time, so a hold-out is drawn at random.
        return fit(pd.DataFrame({"x": self.x, "y": self.y}), y="y", x="x")

    @property
    def y_varies(self) -> bool:
        return bool(self.y.min() < self.y.max())

    def counted_from_one(self) -> "Points":
        shift = float(self.x.min()) - 1
        places = tuple((round(x - shift, 9), y) for x, y in self.places)
        return replace(self, places=places, x_name=f"{self.x_name}, counted from 1")


def _made_up(x: Sequence[float], y: Sequence[float], x_name: str, y_name: str) -> Points:
    return Points(tuple(zip(map(float, x), map(float, y), strict=True)), x_name, y_name)


SIX_POINTS = _made_up([1, 2, 3, 4, 3, 5], [1, 3, 4, 3, 2, 5], "x", "y")
STUDY = _made_up(
    [1, 2, 3, 4, 5, 6, 7, 8, 9], [32, 24, 49, 41, 64, 52, 62, 85, 74], "Hours of study", "Marks"
)
SEEDLINGS = _made_up(
    range(1, 16),
    [6, 8, 5, 11, 11, 11, 13, 13, 12, 16, 19, 18, 17, 19, 21],
    "Days of growth",
    "Height (cm)",
)


def points_of(
    table: Table, x: str, y: str, leave_out: Sequence[int] = (), most: int = MOST_POINTS
) -> Points:
    """The rows that have both values, as Points. Over `most`, a sample with a fixed seed."""
    if table.kind(x) == "text":
        raise DataError(
            f"A lesson needs numbers or dates as x, and “{x}” holds text. Choose another x."
        )
    across, up = numbers_of(table, x), numbers_of(table, y)
    usable = np.isfinite(across) & np.isfinite(up)
    if leave_out:
        usable &= ~table.frame.index.isin(leave_out)
    rows = chosen = np.flatnonzero(usable)
    if len(rows) < 2:
        raise DataError(
            f"A line needs two rows with both “{x}” and “{y}”, and this table has {len(rows)}. "
            "Add rows, or choose other columns."
        )
    if len(rows) > most:
        chosen = np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
        if np.ptp(across[chosen]) == 0:  # nearly every row has one x, and a line needs two
            chosen[-1] = rows[np.argmax(across[rows] != across[chosen[0]])]
    centre_of(x, across[chosen], log=False)  # refuses an x that cannot be fitted, by its own name
    places = tuple(zip(across[chosen].tolist(), up[chosen].tolist(), strict=True))
    kind = (calendar_of(table, x), holds_years(table, x))
    return Points(places, x, y, *kind, len(rows), table.row_count - len(rows))


def heights(line: Fit, x: Sequence[float] | Floats) -> Floats:
    """A lesson's line or curve at each x."""
    return prediction.estimates(line, {"x": np.asarray(x, dtype=float)})


def total_of_squares(points: Points, through: Sequence[Place]) -> float:
    """The squared misses of the line through two places, added up."""
    (left, start), (right, end) = through
    misses = points.y - start - (end - start) * ((points.x - left) / (right - left))
    return float(misses @ misses)


def by_degree(points: Points, seed: int) -> list[Split]:
    """One split of the rows, fitted with degree 1, 2, … for as long as the rows allow."""
    if len(points.places) < FEWEST_TO_SPLIT:
        raise DataError(
            f"This lesson holds a fifth of the rows back, so it needs at least {FEWEST_TO_SPLIT}. "
            f"There are {len(points.places)}."
        )
    if len(np.unique(points.x)) < 3:
        raise DataError(
            f"“{points.x_name}” has only two different values, and a curve needs three. "
            "Choose another x."
        )
    if not points.y_varies:
        raise DataError(
            f"“{points.y_name}” is the same in every row, so every curve is the same flat line. "
            "Choose another y."
        )
    splits: list[Split] = []
    for degree in range(1, MOST_DEGREE + 1):
        try:
            curve = points.line.refit(shape="polynomial", degree=degree)
            splits.append(hold_out(curve, TEST_SHARE, seed))
        except DataError:
            if not splits:
                raise
            break
    return splits
