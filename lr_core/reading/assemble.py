"""Converts typed columns into the parts of a Table: its frame, reasons and notes."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.internals import create_dataframe_from_blocks

from lr_core.reading.columns.column import Column
from lr_core.table.notes import THE_ROW, Note, Reason, no_reasons, reasons_by_row
from lr_core.table.phrases.layout import LayoutNote

_TEXT = pd.StringDtype("pyarrow", na_value=np.nan)
# Number columns share one pandas block in wide or small tables, where the overhead of a block for
# each costs more than copying them.
_WIDE = 100
_FEW_CELLS = 50_000


def frame_of(columns: Mapping[str, Column], rows: np.ndarray) -> pd.DataFrame:
    is_unbroken = rows[-1] - rows[0] + 1 == len(rows)
    first, last = int(rows[0]), int(rows[-1])
    index = pd.RangeIndex(first, last + 1) if is_unbroken else pd.Index(rows, dtype="int64")
    numbers = [column.values for column in columns.values() if column.kind == "number"]
    is_number = np.array([column.kind == "number" for column in columns.values()])
    are_joined = len(numbers) > _WIDE or 0 < len(numbers) * len(rows) < _FEW_CELLS
    blocks = [(np.array(numbers), np.flatnonzero(is_number))] if are_joined else []
    blocks += [
        (_block(column), np.array([at]))
        for at, column in enumerate(columns.values())
        if not (are_joined and is_number[at])
    ]
    return create_dataframe_from_blocks(blocks, index, pd.Index(list(columns), dtype=_TEXT))


def _block(column: Column) -> Any:
    if column.kind == "text":
        return pd.arrays.ArrowStringArray(pc.cast(column.values, pa.large_string()), dtype=_TEXT)
    return column.values[None]


def unread_of(column: Column, rows: np.ndarray) -> pd.Series:
    starts = np.cumsum([0, *(len(unread.reasons) for unread in column.unread)])
    codes = np.concatenate(
        [unread.codes + start for unread, start in zip(column.unread, starts, strict=False)]
    )
    positions = np.concatenate([unread.positions for unread in column.unread])
    order = np.argsort(positions, kind="stable")
    reasons = (reason for unread in column.unread for reason in unread.reasons)
    by_row = reasons_by_row(rows[positions[order]].astype(np.int64), codes[order], reasons)
    return by_row.cat.remove_unused_categories()


def clock_shifts(columns: Mapping[str, Column], rows: np.ndarray) -> dict[str, pd.Series]:
    return {
        name: pd.Series(column.local - column.values, index=rows).fillna(pd.Timedelta(0))
        for name, column in columns.items()
        if column.local is not None
    }


def left_out_of(reasons: Mapping[int, Reason]) -> pd.Series:
    if not reasons:
        return no_reasons()
    places = {reason: at for at, reason in enumerate(dict.fromkeys(reasons.values()))}
    codes = np.array([places[reason] for reason in reasons.values()])
    sentences = (reason.of(THE_ROW) for reason in places)
    return reasons_by_row(list(reasons), codes, sentences).sort_index()


def column_notes(columns: Mapping[str, Column]) -> list[Note]:
    """One note for each assumption, however many columns it touches."""
    examples: dict[str, dict[str, str]] = defaultdict(dict)
    for name, column in columns.items():
        for kind, example in column.remarks.items():
            examples[kind][name] = example
    return [Note(kind, tuple(its), examples=tuple(its.values())) for kind, its in examples.items()]


def left_out_notes(reasons: Mapping[int, Reason]) -> list[Note]:
    rows: dict[Reason, list[int]] = defaultdict(list)
    for row, reason in sorted(reasons.items()):
        rows[reason].append(row)
    return [
        Note(
            LayoutNote.LEFT_OUT if len(its) == 1 else LayoutNote.LEFT_OUT_SEVERAL,
            rows=tuple(its),
            reason=reason,
        )
        for reason, its in sorted(rows.items(), key=lambda pair: -len(pair[1]))[:6]
    ]
