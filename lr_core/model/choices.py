"""What the user asks for: columns, a shape, weights."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from numbers import Integral

from lr_core.errors import DataError
from lr_core.wording import listing

MOST_DEGREE = 10
ESTIMATED = "estimated"
# The power of x by which each named weighting divides.
WEIGHTINGS = {"1/x": 1, "1/x^2": 2}
NAMED_WEIGHTS = (*WEIGHTINGS, ESTIMATED)


@dataclass(frozen=True)
class Shape:
    title: str
    log_x: bool = False
    log_y: bool = False
    has_degree: bool = False

    @property
    def can_pass_through_origin(self) -> bool:
        """False for an exponential, which never reaches zero."""
        return self.log_x or not self.log_y


SHAPES = {
    "line": Shape("straight line"),
    "polynomial": Shape("polynomial", has_degree=True),
    "logarithmic": Shape("logarithmic curve", log_x=True),
    "exponential": Shape("exponential curve", log_y=True),
    "power": Shape("power curve", log_x=True, log_y=True),
}


@dataclass(frozen=True)
class Choices:
    y: str
    x: tuple[str, ...]
    shape: str = "line"
    degree: int = 2
    intercept: bool = True
    weights: str | None = None
    leave_out: tuple[int, ...] = ()
    # How many columns were tried, if a lone x was picked as the best of them.
    picked_from: int = 1
    # The column whose groups each get a line, and whether those lines share their slopes.
    by: str | None = None
    parallel: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.by, Hashable):
            raise DataError("by is the name of one column.")
        others = tuple(name for name in _as_tuple(self.x) if self.by is None or name != self.by)
        object.__setattr__(self, "x", others)
        object.__setattr__(self, "leave_out", _as_tuple(self.leave_out))
        if self.shape not in SHAPES:
            raise DataError(f"There is no shape “{self.shape}”. Use {listing(SHAPES, 'or')}.")
        whole = isinstance(self.degree, Integral)
        if self.form.has_degree and not (whole and 1 <= self.degree <= MOST_DEGREE):
            raise DataError(f"The degree must be a whole number from 1 to {MOST_DEGREE}.")
        if not isinstance(self.y, Hashable):
            raise DataError("y is the name of one column.")
        if not (isinstance(self.picked_from, Integral) and self.picked_from >= 1):
            raise DataError("picked_from is a number of columns, from 1.")
        if not self.x:
            raise DataError("Choose at least one x column.")
        if self.y in self.x:
            raise DataError(f"“{self.y}” is both x and y. Choose two different columns.")
        if self.y == self.by:
            raise DataError(f"“{self.y}” cannot be both y and the groups. Choose another column.")
        if len(set(self.x)) < len(self.x):
            twice = next(name for name in self.x if self.x.count(name) > 1)
            raise DataError(f"“{twice}” is chosen twice as x. Choose it once.")
        if not isinstance(self.weights, str | None):
            raise DataError("Weights are a column's name, “1/x”, “1/x^2” or “estimated”.")

    def allowing_for_the_pick(self, chance: float) -> float:
        """A p-value with Bonferroni's correction for a lone x picked as the best of several."""
        return min(chance * self.picked_from, 1.0) if len(self.inputs) == 1 else chance

    @property
    def inputs(self) -> tuple[str, ...]:
        """Every column that a prediction needs a value for."""
        return self.x if self.by is None else (*self.x, self.by)

    @property
    def has_separate_lines(self) -> bool:
        return self.by is not None and not self.parallel

    @property
    def form(self) -> Shape:
        return SHAPES[self.shape]

    @property
    def powers(self) -> int:
        return self.degree if self.form.has_degree else 1

    @property
    def weights_column(self) -> str | None:
        return None if self.weights in NAMED_WEIGHTS else self.weights

    @property
    def title(self) -> str:
        """The shape in words: "straight line", "polynomial of degree 3"."""
        return self.form.title + (f" of degree {self.degree}" if self.form.has_degree else "")


def _as_tuple(given: object) -> tuple:
    return tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
