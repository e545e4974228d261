"""A date made from a column of years and a column of month names beside it."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.column import Column
from lr_core.reading.words import month_number

_NAME = "Date"


def with_joined_date(columns: Mapping[str, Column]) -> dict[str, Column]:
    if _NAME in columns or any(column.kind == "date" for column in columns.values()):
        return dict(columns)
    for pair in pairwise(list(columns)[:6]):
        for year, month in (pair, pair[::-1]):
            if (dates := _joined(columns[year], columns[month])) is not None:
                names = f"“{year}” and “{month}”"
                remarks = {"Made {columns} from the year and the month in {example}.": names}
                return {_NAME: Column("date", dates, remarks=remarks), **columns}
    return dict(columns)


def _joined(years: Column, months: Column) -> np.ndarray | None:
    if years.kind != "number" or not months.levels or len(months.levels) > 36:
        return None
    numbers = [month_number(level) for level in months.levels]
    if len(set(numbers) - {None}) < 2 or numbers.count(None) * 4 > len(numbers):
        return None
    # The year is often written only beside its first month.
    year = pd.Series(years.values).ffill().to_numpy()
    if not ((year >= 1600) & (year <= 2200) & (year % 1 == 0)).all():
        return None
    places = pc.index_in(months.values, pa.array(months.levels))
    month = pc.take(pa.array(numbers, pa.float64()), places).to_numpy()
    since_1970 = np.nan_to_num((year - 1970) * 12 + month - 1).astype(np.int64).astype("M8[M]")
    return np.where(np.isnan(month), np.datetime64("NaT"), since_1970).astype("M8[us]")
