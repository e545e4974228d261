import numpy as np
from pytest import approx

from lr_core.numerics.solver import solve_columns


def test_many_rows_of_nearly_alike_columns_keep_their_digits():
    """Cross-products alone would get about three digits of these."""
    a, b = np.random.default_rng(0).integers(-(2**20), 2**20, (2, 50_000)).astype(float)
    columns = np.array([np.ones_like(a), a, a + np.sign(b)])
    solution = solve_columns(columns, np.array([5, 2, 3]) @ columns)
    assert list(solution.coefficients) == approx([5, 2, 3], rel=1e-8)


def test_a_tiny_scatter_around_a_steep_line_is_measured():
    x = np.arange(-20_000.0, 20_000)
    scatter = np.tile([1, -1, -1, 1], 10_000) * 2.0**-12
    solution = solve_columns(np.array([np.ones_like(x), x]), 8 * x + scatter)
    assert solution.residual_squares == approx(scatter @ scatter, rel=1e-6)
