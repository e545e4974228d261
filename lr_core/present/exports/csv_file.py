"""CSV files that Excel opens correctly: UTF-8 with a byte-order mark, and no live formulas."""

import codecs

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from lr_core.analysis.forecasting import Forecast
from lr_core.model.fit import Fit
from lr_core.present.exports.cells import arrow_table
from lr_core.present.exports.progress import Progress, Stage, in_parts
from lr_core.present.exports.read_off import sample_names
from lr_core.present.exports.tables import future_table, row_table

STARTS_A_FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
NEGATIVE_NUMBER = r"^-(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"


def results_csv(
    result: Fit | Forecast,
    *,
    label: str | None = None,
    baseline: Forecast | None = None,
    progress: Progress | None = None,
) -> bytes:
    """Every row of a fit's file with its prediction, or a forecast's periods ahead."""
    stage = Stage(progress)
    if isinstance(result, Forecast):
        return _written(future_table(result, baseline), stage)
    label = sample_names(result, label)
    return _written(row_table(result, label, stage.within(0, 0.2)), stage.within(0.2, 1))


def table_csv(frame: pd.DataFrame) -> bytes:
    """Any table, led by its index."""
    return _written(frame, Stage())


def _written(frame: pd.DataFrame, stage: Stage) -> bytes:
    table = arrow_table(frame)

    def rows(part: slice) -> pa.Buffer:
        return _lines(table[part].columns)

    headings = _lines([pa.array([name], pa.large_string()) for name in table.column_names])
    parts = in_parts(rows, len(table), table.num_columns, stage, "Writing the CSV")
    written = b"".join([codecs.BOM_UTF8, headings, *parts])
    stage.say(1, "The CSV is ready")
    return written


def _lines(columns: list[pa.Array]) -> pa.Buffer:
    safe = [
        _without_formulas(each) if pa.types.is_large_string(each.type) else each for each in columns
    ]
    out = pa.BufferOutputStream()
    options = pyarrow.csv.WriteOptions(include_header=False, batch_size=8192)
    pyarrow.csv.write_csv(pa.table(safe, names=[""] * len(safe)), out, options)
    return out.getvalue()


def _without_formulas(texts: pa.Array) -> pa.Array:
    """An apostrophe before any text that a spreadsheet would run."""
    risky = pc.match_substring_regex(texts, STARTS_A_FORMULA)
    if not pc.any(risky).as_py():
        return texts
    risky = pc.and_not(risky, pc.match_substring_regex(texts, NEGATIVE_NUMBER))
    return pc.if_else(risky, pc.utf8_replace_slice(texts, 0, 0, "'"), texts)
