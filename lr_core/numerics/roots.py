"""Roots of many equations at once."""

from collections.abc import Callable

import numpy as np
from numpy.polynomial import polynomial

from lr_core.numerics.arrays import Floats

DOUBLINGS = 50


def real_roots(coefficients: Floats, targets: Floats) -> Floats:
    """Where a polynomial (powers ascending) meets each target: a row each, padded with NaN."""
    degree = len(coefficients) - 1
    roots = np.full((len(targets), max(degree, 1)), np.nan)
    if degree < 2:
        return (targets[:, None] - coefficients[0]) / coefficients[1] if degree else roots
    known = np.isfinite(targets)
    companions = np.tile(polynomial.polycompanion(coefficients), (known.sum(), 1, 1))
    companions[:, 0, -1] += targets[known] / coefficients[-1]
    found = np.linalg.eigvals(companions)
    roots[known] = np.where(found.imag == 0, found.real, np.nan)
    # A tiny leading coefficient makes the eigenvalues imprecise. A Newton step corrects that.
    miss = polynomial.polyval(roots, coefficients) - targets[:, None]
    step = miss / polynomial.polyval(roots, polynomial.polyder(coefficients))
    return roots - np.where(np.isfinite(step), step, 0)


def first_crossing(
    rises: Callable[..., Floats], start: Floats, step: float, *extras: Floats
) -> Floats:
    """Where `rises(x, *extras)` first passes zero, going from each start the way of `step`.

    Infinite where it never does.
    """
    # Imported on use: scipy.optimize would add a quarter of a second to every start-up.
    from scipy.optimize.elementwise import find_root

    near, far = start.copy(), start.copy()
    searching = np.flatnonzero(rises(start, *extras) < 0)
    for doubling in range(DOUBLINGS):
        if len(searching) == 0:
            break
        near[searching] = far[searching]
        far[searching] = start[searching] + step * 2.0**doubling
        risen = rises(far[searching], *(extra[searching] for extra in extras)) >= 0
        searching = searching[~risen]
    far[searching] = np.copysign(np.inf, step)
    between = np.isfinite(far) & (near != far)
    if between.any():
        bracket = np.sort([near[between], far[between]], axis=0)
        arguments = tuple(extra[between] for extra in extras)
        far[between] = find_root(rises, tuple(bracket), args=arguments).x
    return far
