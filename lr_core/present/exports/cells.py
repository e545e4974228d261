"""A DataFrame as Arrow columns of three kinds: numbers, dates and text."""

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.types import infer_dtype

from lr_core.numerics.arrays import glimpse
from lr_core.table.table import kind_of

NUMBERS = ("floating", "integer", "mixed-integer-float", "empty")


def arrow_table(frame: pd.DataFrame) -> pa.Table:
    """The index comes first. A number that is not finite becomes a blank."""
    levels = [frame.index.get_level_values(place) for place in range(frame.index.nlevels)]
    names = ["Row" if level.name is None else level.name for level in levels] + list(frame.columns)
    columns = [*map(pd.Series, levels), *(column for _, column in frame.items())]
    return pa.table([_arrow(column) for column in columns], names=[str(name) for name in names])


def _arrow(column: pd.Series) -> pa.Array:
    if isinstance(column.dtype, pd.CategoricalDtype):
        levels = _arrow(pd.Series(column.cat.categories))
        codes = column.cat.codes.to_numpy()
        return levels.take(pa.array(codes, mask=codes < 0))
    if column.dtype == object:
        holds = infer_dtype(column, skipna=True)
        if holds in NUMBERS:
            column = pd.to_numeric(column).astype(float)
        elif holds in ("date", "datetime"):
            column = pd.to_datetime(column)
    kind = kind_of(column)
    if kind == "date":
        return _dates(column.dt.tz_localize(None).to_numpy())
    if kind == "text":
        return pa.array(column.astype("str"), pa.large_string())
    if column.dtype.kind in "iu":
        return pa.array(column)
    numbers = column.to_numpy(dtype=float, na_value=np.nan)
    blank = ~np.isfinite(numbers)
    # As integers, so that a long code is not written as 1.2345678901e+10.
    if _are_whole(glimpse(numbers)) and _are_whole(numbers):
        numbers = np.where(blank, 0, numbers).astype(np.int64)
    return pa.array(numbers, mask=blank)


def _are_whole(numbers: np.ndarray) -> bool:
    known = numbers[np.isfinite(numbers)]
    return bool(((known == np.round(known)) & (np.abs(known) <= 2**53)).all())


def _dates(moments: np.ndarray) -> pa.Array:
    """In the coarsest unit that loses nothing, so that a plain date shows no time of day."""
    blank = np.isnat(moments)
    for unit in ("D", "s", "ms"):
        coarse = moments.astype(f"datetime64[{unit}]")
        if ((coarse == moments) | blank).all():
            return pa.array(coarse, mask=blank)
    return pa.array(moments.astype("datetime64[us]"), mask=blank)
