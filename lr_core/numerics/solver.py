"""The one weighted least-squares solver.

It reduces [design | y] to a small triangle, block by block, so the design matrix is never held
whole and each block stays in the processor's cache.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lr_core.numerics.arrays import Floats, glimpse

# Writes the design's columns for some rows into `out`, one column to each row of `out`.
Fill = Callable[[slice, Floats], None]

# Past 10,000 values OpenBLAS wakes threads for a dot product, which costs more than it saves.
BLOCK_ROWS = 9_984
BLOCK_CELLS = 131_072
# Cross-products lose 2 log10(condition number) digits: six of sixteen at this bound.
WELL_CONDITIONED = 1e3
# A column is collinear with earlier ones if less than this share of its length is independent.
REPEATS = 1e-9
ROUNDING = 4 * np.finfo(float).eps


class RepeatedColumnError(ArithmeticError):
    """Design column `column` is a combination of the earlier columns `sources`."""

    def __init__(self, column: int, sources: list[int]) -> None:
        super().__init__(column, sources)
        self.column, self.sources = column, sources


@dataclass(frozen=True, eq=False)
class Solution:
    coefficients: Floats
    # R of the weighted design's QR factorisation.
    triangle: Floats
    # Weighted sums of squares: around the fit, and around the mean (zero without an intercept).
    residual_squares: float
    total_squares: float
    degrees_of_freedom: int

    @property
    def sigma(self) -> float:
        """The residual standard error. Infinite with no degrees of freedom."""
        if self.degrees_of_freedom == 0:
            return np.inf
        return float(np.sqrt(self.residual_squares / self.degrees_of_freedom))

    @cached_property
    def inverse(self) -> Floats:
        """R⁻¹. The coefficients' covariance is sigma² R⁻¹ R⁻ᵀ."""
        return np.linalg.inv(self.triangle)

    def leverage(self, columns: Floats) -> Floats:
        """The variance, in units of sigma², of the combination of coefficients in each column."""
        whitened = self.inverse.T @ columns
        return np.einsum("ij,ij->j", whitened, whitened)


def blocks(fill: Fill, rows: int, width: int, spare: int = 0) -> Iterator[tuple[slice, Floats]]:
    """The design in blocks, each with `spare` unwritten columns. The buffer is reused."""
    height = max(1024, min(BLOCK_ROWS, BLOCK_CELLS // (width + spare)))
    buffer = np.empty((width + spare, min(height, rows)))
    for start in range(0, rows, height):
        part = slice(start, min(start + height, rows))
        block = buffer[:, : part.stop - start]
        fill(part, block[:width])
        yield part, block


def solve(
    fill: Fill, width: int, y: Floats, weights: Floats | None = None, *, intercept: bool = True
) -> Solution:
    """Least squares of y on `width` columns, of which the first is ones if there is an intercept.

    Needs at least `width` rows, and raises OverflowError for a value that is not finite.
    Centred columns keep the most digits.
    """
    seen = np.sort(glimpse(y))
    shift = seen[len(seen) // 2] if intercept else 0.0

    def weighted() -> Iterator[Floats]:
        for part, block in blocks(fill, len(y), width, spare=1):
            np.subtract(y[part], shift, out=block[width])
            if weights is not None:
                block *= np.sqrt(weights[part])
            yield block

    with np.errstate(all="ignore"):
        whole = _by_cross_products(weighted()) if len(y) > BLOCK_ROWS else None
        if whole is None:
            whole = _by_reflections(weighted(), width + 1)
        lengths = np.linalg.norm(whole, axis=0)
    vanished = (lengths < 1e-150) & whole.any(axis=0)
    if not np.isfinite(lengths).all() or vanished.any():
        raise OverflowError("the squares do not fit in a float")

    triangle, along_y = whole[:width, :width], whole[:, width]
    _refuse_repeats(triangle, lengths[:width])
    coefficients = np.linalg.solve(triangle, along_y[:width])
    coefficients[0] += shift
    noise = ROUNDING * (lengths[width] + abs(shift) * lengths[0] / 8)
    residual_squares = along_y[width] ** 2 if abs(along_y[width]) > noise else 0.0
    explained = along_y[int(intercept) : width]
    return Solution(
        coefficients,
        triangle,
        float(residual_squares),
        float(explained @ explained + residual_squares),
        len(y) - width,
    )


def solve_columns(
    columns: Floats, y: Floats, weights: Floats | None = None, *, intercept: bool = True
) -> Solution:
    """`solve` for a design that is already in memory, one column to each row of `columns`."""

    def fill(part: slice, out: Floats) -> None:
        out[:] = columns[:, part]

    return solve(fill, len(columns), y, weights, intercept=intercept)


def _by_cross_products(parts: Iterator[Floats]) -> Floats | None:
    """The triangle in one fast pass, or None where that would cost too many digits."""
    products = sum(_cross_products(block) for block in parts)
    lengths = np.sqrt(np.diagonal(products))
    if not np.isfinite(lengths).all():
        raise OverflowError("a value is not finite, or its square does not fit in a float")
    try:
        unit = np.linalg.cholesky(products / np.outer(lengths, lengths)).T
        sound = np.linalg.cond(unit) < WELL_CONDITIONED
    except np.linalg.LinAlgError:
        return None
    return unit * lengths if sound else None


def _cross_products(block: Floats) -> Floats:
    # BLAS's matrix product is slow to start on so few columns; its dot product is not.
    if len(block) <= 4:
        return np.vecdot(block[:, None], block[None])
    return block @ block.T


def _by_reflections(parts: Iterator[Floats], width: int) -> Floats:
    """The triangle by Householder QR, which is accurate whatever the columns."""
    triangle = np.zeros((width, width))
    for block in parts:
        own = np.asarray(np.linalg.qr(block.T, "r"))
        triangle = np.asarray(np.linalg.qr(np.vstack([own, triangle]), "r"))
    return triangle


def _refuse_repeats(triangle: Floats, lengths: Floats) -> None:
    repeated = np.flatnonzero(np.abs(triangle.diagonal()) <= REPEATS * lengths)
    if len(repeated):
        column = int(repeated[0])
        mix = np.linalg.solve(triangle[:column, :column], triangle[:column, column])
        sources = np.flatnonzero(np.abs(mix) * lengths[:column] > 1e-6 * lengths[column])
        raise RepeatedColumnError(column, sources.tolist())
