"""The straight line as it is worked out by hand, with every figure on the way."""

import math
from dataclasses import dataclass
from fractions import Fraction

from lr_core.analysis.lessons import Points
from lr_core.model.scores import share_explained

Column = tuple[Fraction, ...]


@dataclass(frozen=True)
class Working:
    """Every intermediate figure, in exact fractions so that what cancels on paper is exactly 0."""

    x: Column
    y: Column
    mean_x: Fraction
    mean_y: Fraction
    x_offsets: Column
    y_offsets: Column
    products: Column
    x_squares: Column
    slope: Fraction
    intercept: Fraction
    predictions: Column
    misses: Column
    squared_misses: Column

    @property
    def n(self) -> int:
        return len(self.x)

    @property
    def sum_of_products(self) -> Fraction:
        return total(self.products)

    @property
    def sum_of_x_squares(self) -> Fraction:
        return total(self.x_squares)

    @property
    def covariance(self) -> Fraction:
        """Divided by n − 1, as a spreadsheet's COVARIANCE.S does."""
        return self.sum_of_products / (self.n - 1)

    @property
    def variance(self) -> Fraction:
        return self.sum_of_x_squares / (self.n - 1)

    @property
    def mean_of_xy(self) -> Fraction:
        return total(_times(self.x, self.y)) / self.n

    @property
    def mean_of_x_squared(self) -> Fraction:
        return total(_times(self.x, self.x)) / self.n

    @property
    def slope_from_means(self) -> Fraction:
        top = self.mean_x * self.mean_y - self.mean_of_xy
        return top / (self.mean_x**2 - self.mean_of_x_squared)

    @property
    def around_line(self) -> Fraction:
        return total(self.squared_misses)

    @property
    def around_mean(self) -> Fraction:
        return total(_times(self.y_offsets, self.y_offsets))

    @property
    def rmse(self) -> float:
        return math.sqrt(self.around_line / self.n)

    @property
    def r_squared(self) -> float:
        return share_explained(float(self.around_line), float(self.around_mean))


def work_out(points: Points) -> Working:
    # From the digits as they were typed: 43.1 is 431/10, not the nearest binary number.
    x, y = (
        tuple(Fraction(repr(value)) for value in each.tolist()) for each in (points.x, points.y)
    )
    mean_x, mean_y = total(x) / len(x), total(y) / len(y)
    x_offsets = tuple(value - mean_x for value in x)
    y_offsets = tuple(value - mean_y for value in y)
    products, x_squares = _times(x_offsets, y_offsets), _times(x_offsets, x_offsets)
    slope = total(products) / total(x_squares)
    intercept = mean_y - slope * mean_x
    predictions = tuple(intercept + slope * value for value in x)
    misses = tuple(actual - predicted for actual, predicted in zip(y, predictions, strict=True))
    return Working(
        x,
        y,
        mean_x,
        mean_y,
        x_offsets,
        y_offsets,
        products,
        x_squares,
        slope,
        intercept,
        predictions,
        misses,
        _times(misses, misses),
    )


def total(column: Column) -> Fraction:
    return sum(column, Fraction())


def _times(first: Column, second: Column) -> Column:
    return tuple(one * other for one, other in zip(first, second, strict=True))
