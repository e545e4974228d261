"""Array types, and the cheap ways to look at a long array."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Positions = NDArray[np.intp]
Rows = TypeVar("Rows", bound=np.ndarray)


def glimpse(values: Rows, most: int = 1000) -> Rows:
    """An evenly strided sample of about `most` values, for a decision that needs no more."""
    # An odd stride samples both kinds of row where they alternate.
    return values if len(values) <= most else values[:: (len(values) // most) | 1]  # type: ignore[return-value]


def all_finite(values: Floats) -> bool:
    """Whether no value is NaN or infinite. A dot product tells several times faster than a mask."""
    with np.errstate(all="ignore"):
        return bool(np.isfinite(values @ values) or np.isfinite(values).all())
