"""Array types, and the cheap ways to look at a long array."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Positions = NDArray[np.intp]
Rows = TypeVar("Rows", bound=np.ndarray)


def glimpse(values: Rows, most: int = 1000) -> Rows:
    """Values from all along the array, for a decision that does not need every row."""
    # An odd stride does not fall in step with rows that alternate.
    return values if len(values) <= most else values[:: (len(values) // most) | 1]  # type: ignore[return-value]


def all_finite(values: Floats) -> bool:
    """One dot product finds a blank several times faster than a mask does."""
    with np.errstate(all="ignore"):
        return bool(np.isfinite(values @ values) or np.isfinite(values).all())
