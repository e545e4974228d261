"""Typed columns as the parts of a Table."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.columns.column import Column
from lr_core.table.notes import ColumnNote
from lr_core.table.table import no_reasons

_TEXT = pd.StringDtype("pyarrow", na_value=np.nan)
_MOST_PLAIN_REASONS = 1000
# A wide table is copied into one block, which pandas handles much faster than thousands.
_WIDE = 100


def frame_of(columns: Mapping[str, Column], rows: np.ndarray) -> pd.DataFrame:
    is_unbroken = rows[-1] - rows[0] + 1 == len(rows)
    first, last = int(rows[0]), int(rows[-1])
    index = pd.RangeIndex(first, last + 1) if is_unbroken else pd.Index(rows, dtype="int64")
    if len(columns) > _WIDE and all(column.kind == "number" for column in columns.values()):
        block = np.stack([column.values for column in columns.values()])
        return pd.DataFrame(block.T, index=index, columns=list(columns), copy=False)
    values = {
        name: pd.arrays.ArrowStringArray(pc.cast(column.values, pa.large_string()), dtype=_TEXT)
        if column.kind == "text"
        else column.values
        for name, column in columns.items()
    }
    return pd.DataFrame(values, index=index, copy=len(columns) > _WIDE)


def unread_of(column: Column, rows: np.ndarray) -> pd.Series:
    reasons = list(dict.fromkeys(reason for unread in column.unread for reason in unread.reasons))
    places = {reason: at for at, reason in enumerate(reasons)}
    codes = np.concatenate(
        [
            np.array([places[why] for why in unread.reasons])[unread.codes]
            for unread in column.unread
        ]
    )
    positions = np.concatenate([unread.positions for unread in column.unread])
    order = np.argsort(positions, kind="stable")
    if len(codes) <= _MOST_PLAIN_REASONS:
        values = pd.array([reasons[code] for code in codes[order]], dtype=_TEXT)
    else:
        values = pd.Categorical.from_codes(codes[order], reasons).remove_unused_categories()
    return pd.Series(values, index=rows[positions[order]].astype(np.int64))


def left_out_of(reasons: Mapping[int, str]) -> pd.Series:
    return pd.Series(reasons, dtype=_TEXT).sort_index() if reasons else no_reasons()


def column_notes(columns: Mapping[str, Column]) -> list[str]:
    """One sentence for each assumption, however many columns it touches."""
    examples: dict[str, dict[str, str]] = defaultdict(dict)
    for name, column in columns.items():
        for sentence, example in column.remarks.items():
            examples[sentence][name] = example
    return [ColumnNote(sentence, by_column) for sentence, by_column in examples.items()]


def left_out_notes(reasons: Mapping[int, str]) -> list[str]:
    first_rows = {reason: row for row, reason in sorted(reasons.items(), reverse=True)}
    return [
        f"Left out row {first_rows[reason]:,}: it {reason}."
        if count == 1
        else f"Left out {count:,} rows, starting with row {first_rows[reason]:,}: each {reason}."
        for reason, count in Counter(reasons.values()).most_common(6)
    ]
