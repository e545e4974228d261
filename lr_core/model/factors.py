"""A factor turns one column of the table into columns of the design matrix.

It learns its encoding from the fitted rows, and replays it on new ones. It works on encoded
values: a number as it is, a date in days, a category as its position among the levels.
`encode` gives NaN for a blank, and for a value of the wrong kind.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import ClassVar, Self

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.numerics.arrays import Floats, glimpse
from lr_core.table.table import kind_of
from lr_core.table.values import Calendar
from lr_core.wording import MINUS, cell, listing, moment


@dataclass(frozen=True)
class Notation:
    """How a formula spells an input, a level's 0 or 1, and its functions."""

    variable: Callable[["Curve"], str]
    indicator: Callable[["Factor", str], str]
    exp: str = "exp"
    ln: str = "ln"


@dataclass(frozen=True)
class Curve:
    """Powers 1…degree of (x − centre), or ln(x / centre). Centring preserves precision."""

    column: str
    degree: int = 1
    centre: float = 0.0
    log: bool = False
    calendar: Calendar | None = None
    is_category: ClassVar[bool] = False
    levels: ClassVar[tuple[str, ...]] = ()

    @property
    def width(self) -> int:
        return self.degree

    @property
    def names(self) -> list[str]:
        base = f"ln({self.column})" if self.log else str(self.column)
        return [base] + [f"{base}^{power}" for power in range(2, self.degree + 1)]

    @property
    def counted(self) -> str | None:
        """What the encoded values count, if x is a date."""
        return f"days since {moment(self.calendar.origin)}" if self.calendar else None

    @property
    def plain(self) -> Self:
        """The same factor uncentred, which is how the coefficients are reported."""
        return replace(self, centre=float(self.log))

    def base(self, notation: Notation) -> str:
        """The centred variable as text: x − centre, or x / centre under a logarithm."""
        variable = notation.variable(self)
        if self.centre == float(self.log):
            return variable
        sign = "/" if self.log else "+" if self.centre < 0 else "-"
        return f"({variable} {sign} {repr(abs(float(self.centre))).removesuffix('.0')})"

    def written(self, position: int, notation: Notation) -> str:
        base = self.base(notation)
        if self.log:
            base = notation.ln + (base if self.centre != 1 else f"({base})")
        return f"{base}^{position + 1}" if position else base

    def reach(self, position: int, extent: tuple[float, float]) -> float:
        """The largest that one of its columns gets, up to one span beyond each end of the data."""
        low, high = self.centred(np.array(extent))
        with np.errstate(over="ignore"):
            return float(max(abs(2 * low - high), abs(2 * high - low)) ** (position + 1))

    def encode(self, given: pd.Series) -> Floats:
        if self.calendar:
            return self.calendar.days(_dates(given))
        if kind_of(given) == "date":
            return np.full(len(given), np.nan)
        numbers = pd.to_numeric(given, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        return np.where(np.isfinite(numbers), numbers, np.nan)

    def refusal(self, value: str) -> DataError:
        need = "a number above zero, as this shape takes its logarithm" if self.log else "a number"
        if self.calendar:
            need = "a date, written like 2024-03-31"
        return DataError(f"“{self.column}” must be {need}. It is “{value}”.")

    def decode(self, values: Floats) -> np.ndarray:
        return self.calendar.dates(values) if self.calendar else values

    def takes(self, values: Floats) -> np.ndarray:
        return values > 0 if self.log else np.isfinite(values)

    def centred(self, values: Floats, out: Floats | None = None) -> Floats:
        if self.log:
            return np.log(values / self.centre, out=out)
        return np.subtract(values, self.centre, out=out)

    def uncentred(self, centred: Floats) -> Floats:
        return np.exp(centred) * self.centre if self.log else centred + self.centre

    def fill(self, values: Floats, out: Floats) -> None:
        self.centred(values, out[0])
        for power in range(1, self.degree):
            np.multiply(out[power - 1], out[0], out=out[power])

    def expansion(self) -> Floats:
        """Each column as a constant (first row) and multiples of the uncentred powers."""
        offset = np.float64(-math.log(self.centre) if self.log else -self.centre)
        matrix = np.zeros((self.degree + 1, self.degree))
        for power in range(1, self.degree + 1):
            for lower in range(power + 1):
                matrix[lower, power - 1] = math.comb(power, lower) * offset ** (power - lower)
        return matrix


@dataclass(frozen=True)
class Levels:
    """One column of 0 and 1 for each level. With `baseline`, the first level has none."""

    column: str
    levels: tuple[str, ...]
    baseline: bool = True
    is_category: ClassVar[bool] = True
    calendar: ClassVar[None] = None
    log: ClassVar[bool] = False
    degree: ClassVar[int] = 1

    @property
    def marked(self) -> tuple[str, ...]:
        return self.levels[int(self.baseline) :]

    @property
    def width(self) -> int:
        return len(self.marked)

    @property
    def names(self) -> list[str]:
        return [f"{self.column}: {level}" for level in self.marked]

    @property
    def plain(self) -> Self:
        return self

    def base(self, notation: Notation) -> str:
        return str(self.column)

    def written(self, position: int, notation: Notation) -> str:
        return notation.indicator(self, self.marked[position])

    def reach(self, position: int, extent: tuple[float, float]) -> float:
        return 1.0

    def encode(self, given: pd.Series) -> Floats:
        """Each value's level position, or NaN. Ignores case and padding where unambiguous."""
        loose = {_loosely(level): place for place, level in enumerate(self.levels)}
        if len(loose) < len(self.levels):
            loose = {}
        exact = {level: place for place, level in enumerate(self.levels)}
        codes, distinct = pd.factorize(given)
        places = [
            exact.get(str(value), loose.get(_loosely(cell(value)), np.nan)) for value in distinct
        ]
        return np.array([*places, np.nan])[codes]

    def refusal(self, value: str) -> DataError:
        return DataError(
            f"No fitted row has “{value}” as its “{self.column}”. Use {listing(self.levels, 'or')}."
        )

    def decode(self, values: Floats) -> np.ndarray:
        return np.array(self.levels, dtype=object)[values.astype(int)]

    def takes(self, values: Floats) -> np.ndarray:
        return np.isfinite(values)

    def fill(self, values: Floats, out: Floats) -> None:
        marked = np.arange(int(self.baseline), len(self.levels), dtype=values.dtype)
        np.equal(marked[:, None], values, out=out)

    def expansion(self) -> Floats:
        return np.eye(self.width + 1, self.width, -1)


Factor = Curve | Levels


def centre_of(column: str, values: Floats, *, log: bool) -> float:
    """A round number near the middle, so that an equation can show it."""
    some = glimpse(values)
    if _is_constant(some):
        some = values
    if _is_constant(some):
        raise constant_column(column)
    if not np.abs(some).max() < 1e150:
        raise DataError(f"“{column}” holds numbers too large to square. Give it in another unit.")
    middle, spread = float(np.median(some) if log else some.mean()), float(np.ptp(some))
    step = min(spread, middle) if log else spread
    return round(middle, -math.floor(math.log10(step / 4)))


def constant_column(column: str) -> DataError:
    return DataError(
        f"“{column}” is constant: it has the same value in every row used, so it cannot explain "
        "anything. Choose another x."
    )


def _is_constant(values: Floats) -> bool:
    low, high = values.min(), values.max()
    return bool(high - low <= 4e-16 * max(abs(low), abs(high)))


def _dates(given: pd.Series) -> pd.Series:
    """Parses date objects and ISO text. Other text is ambiguous, and becomes NaT."""
    if kind_of(given) == "date":
        return given
    cells = given.astype(object)
    plausible = [isinstance(value, str | date | np.datetime64) for value in cells]
    read = partial(pd.to_datetime, cells.where(plausible), format="ISO8601", errors="coerce")
    try:
        return read()
    except ValueError:  # they are in several time zones
        return read(utc=True)


def _loosely(level: str) -> str:
    return level.strip().casefold().replace(MINUS, "-")
