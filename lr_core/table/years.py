"""Which figures can be calendar years."""

import numpy as np

YEARS = (1500, 2200)


def are_years(values: np.ndarray | float) -> bool:
    """Whether there are figures, blanks aside, and all could be years. 2001.25 could."""
    figures = np.atleast_1d(values).astype(float, copy=False)
    if not len(figures):
        return False
    return bool(YEARS[0] <= np.fmin.reduce(figures) and np.fmax.reduce(figures) <= YEARS[1])
