"""read_table for an ordinary CSV."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from lr_core.errors import DataError
from lr_core.table.table import Kind, Layout, Table

MAX_BYTES = 500 * 2**20
ENCODINGS = ("utf-8", "utf-16", "cp1252")


def read_table(
    source: str | os.PathLike | bytes,
    *,
    name: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    decimal: str | Mapping[str, str] | None = None,
    date_order: str | Mapping[str, str] | None = None,
    types: Mapping[str, Kind] | None = None,
    missing: Sequence[str] | None = None,
    turn: bool | None = None,
    keep_totals: bool = False,
    progress: Callable[[float, str], None] | None = None,
) -> Table:
    try:
        data = source if isinstance(source, bytes) else Path(source).read_bytes()
        options = pyarrow.csv.ParseOptions(delimiter=separator or ",")
        parsed = pyarrow.csv.read_csv(pa.BufferReader(data), parse_options=options)
    except (OSError, pa.ArrowInvalid) as error:
        raise DataError(f"This file could not be read as a table: {error}") from error
    columns = {}
    for title, column in zip(parsed.column_names, parsed.columns, strict=True):
        if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
            columns[title] = column.cast(pa.float64()).to_pandas()
        elif pa.types.is_date(column.type) or pa.types.is_timestamp(column.type):
            columns[title] = column.cast(pa.timestamp("us")).to_pandas()
        else:
            columns[title] = column.cast(pa.string()).to_pandas()
    frame = pd.DataFrame(columns).set_axis(pd.RangeIndex(2, parsed.num_rows + 2))
    name = name or ("table" if isinstance(source, bytes) else Path(source).name)
    return Table(frame, name, layout=Layout(header_row=1, separator=",", encoding="utf-8"))
