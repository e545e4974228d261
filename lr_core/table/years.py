"""Which figures can be calendar years."""

import numpy as np

YEARS = (1500, 2200)


def are_years(values: np.ndarray | float) -> bool:
    """Whether there are non-blank values and all lie in `YEARS`. Fractions are allowed."""
    figures = np.atleast_1d(values).astype(float, copy=False)
    if not len(figures):
        return False
    return bool(YEARS[0] <= np.fmin.reduce(figures) and np.fmax.reduce(figures) <= YEARS[1])
