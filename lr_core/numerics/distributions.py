"""The few distributions that ranges and tests need. `scipy.stats` is too slow to import."""

import numpy as np
from scipy import special

from lr_core.errors import DataError
from lr_core.numerics.arrays import Floats


def t_multiplier(level: float, degrees_of_freedom: float) -> float:
    """How many standard errors a two-sided range at `level` reaches."""
    if not (isinstance(level, float | np.floating) and 0 < level < 1):
        raise DataError(f"A range's level must lie between 0 and 1, such as 0.95. It is {level}.")
    if degrees_of_freedom <= 0:
        return np.inf
    return float(special.stdtrit(degrees_of_freedom, (1 + level) / 2))


def t_p_value(t: Floats, degrees_of_freedom: float) -> Floats:
    if degrees_of_freedom <= 0:
        return np.ones_like(t)
    return 2 * special.stdtr(degrees_of_freedom, -np.abs(t))


def f_p_value(f: float, explained: float, residual: float) -> float:
    return float(special.fdtrc(explained, residual, f)) if residual > 0 else 1.0


def normal_scores(ranks: Floats, count: int) -> Floats:
    """Where ranks 1…count fall in a normal sample, by the rule of R's `ppoints`."""
    offset = 3 / 8 if count <= 10 else 1 / 2
    return special.ndtri((ranks - offset) / (count + 1 - 2 * offset))
