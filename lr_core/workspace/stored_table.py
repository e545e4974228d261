"""Stores a table as it was read, so that changes to the reader cannot alter saved work."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading import limits
from lr_core.table.notes import Note, Reason, no_reasons, reasons_by_row
from lr_core.table.roles import role_of
from lr_core.table.table import Kind, Layout, Question, Role, Table

_TYPES = {"number": pa.float64(), "date": pa.timestamp("us"), "text": pa.large_string()}
_GAPS = ("columns", "example", "rows", "reason")
# A note's wording goes through `str.format`, so only our own placeholders are allowed.
_WORDING = re.compile(rf"(?:[^{{}}]|\{{\{{|\}}\}}|\{{(?:{'|'.join(_GAPS)})\}})*+")
# In the table of reasons, the column number of a row that is left out whole.
_WHOLE_ROW = -1


@dataclass(frozen=True)
class StoredColumn:
    name: str
    kind: Kind
    role: Role
    unit: str | None
    spelling: str | None
    has_clock_shifts: bool


@dataclass(frozen=True)
class StoredReason:
    words: str
    cell: str
    subject: str


@dataclass(frozen=True)
class StoredNote:
    wording: str
    columns: tuple[str, ...]
    rows: tuple[int, ...]
    examples: tuple[str, ...]
    reason: StoredReason | None


@dataclass(frozen=True)
class StoredTable:
    columns: tuple[StoredColumn, ...]
    layout: Layout
    notes: tuple[StoredNote, ...]
    questions: tuple[Question, ...]
    doubts: tuple[Question, ...]
    reasons: tuple[StoredReason, ...]


def facts_of(table: Table) -> StoredTable:
    columns = (
        StoredColumn(
            name,
            table.kind(name),
            role_of(table, name),
            table.units.get(name),
            table.spellings.get(name),
            name in table.clock_shifts,
        )
        for name in table.frame.columns
    )
    reasons = (
        reason for part in _reasons_by_column(table).values() for reason in part.cat.categories
    )
    return StoredTable(
        tuple(columns),
        table.layout,
        tuple(map(_stored_note, table.assumed)),
        tuple(table.questions.values()),
        table.doubts,
        tuple(map(_stored_reason, reasons)),
    )


def as_parquet(table: Table) -> tuple[bytes, bytes]:
    """The cells, with columns named by position; and each row's and cell's place in `reasons`."""
    frame = table.frame
    cells = {"row": pa.array(frame.index.to_numpy(np.int64))}
    for at, (name, column) in enumerate(frame.items()):
        cells[str(at)] = pa.array(column, _TYPES[table.kind(name)])
        if name in table.clock_shifts:
            cells[f"{at} shift"] = pa.array(table.clock_shifts[name], pa.duration("us"))
    parts, start = [np.zeros((3, 0), np.int64)], 0
    for at, part in _reasons_by_column(table).items():
        codes = part.cat.codes.to_numpy(np.int64) + start
        parts.append(np.array([np.full(len(part), at), part.index, codes]))
        start += len(part.cat.categories)
    reasons = dict(zip(("column", "row", "reason"), np.hstack(parts), strict=True))
    return _written(cells), _written(reasons)


def table_of(name: str, facts: StoredTable, cell_file: bytes, reason_file: bytes) -> Table:
    """Raises some error, not always DataError, if the parts are damaged."""
    cells = _read(cell_file, partial(_check_cells, facts))
    index = pd.Index(cells["row"].to_numpy(), dtype="int64")
    names = [column.name for column in facts.columns]
    if not (len(index) and index.is_monotonic_increasing and index.is_unique):
        raise ValueError("the rows are not in order")
    if len(set(names)) < len(names):
        raise ValueError("two columns have one name")
    typed = [cells[str(at)].cast(_TYPES[each.kind]) for at, each in enumerate(facts.columns)]
    frame = pa.table(typed, names).to_pandas(split_blocks=len(names) < 100).set_axis(index)
    reasons = [_reason(each) for each in facts.reasons]
    by_column = {}
    for at, part in _read(reason_file, _check_reasons).to_pandas().groupby("column"):
        codes, used = pd.factorize(part["reason"])
        by_column[at] = reasons_by_row(part["row"].to_numpy(), codes, (reasons[i] for i in used))
    return Table(
        frame,
        name,
        assumed=tuple(map(_note, facts.notes)),
        questions={str(each.column): each for each in facts.questions},
        doubts=facts.doubts,
        left_out=by_column.pop(_WHOLE_ROW, no_reasons()),
        unread={names[at]: part for at, part in by_column.items()},
        units={each.name: each.unit for each in facts.columns if each.unit},
        clock_shifts={
            each.name: pd.Series(cells[f"{at} shift"].cast(pa.duration("us")).to_numpy(), index)
            for at, each in enumerate(facts.columns)
            if each.has_clock_shifts
        },
        spellings={each.name: each.spelling for each in facts.columns if each.spelling},
        layout=facts.layout,
        roles={each.name: each.role for each in facts.columns},
    )


def _reasons_by_column(table: Table) -> dict[int, pd.Series]:
    unread = {table.frame.columns.get_loc(name): part for name, part in table.unread.items()}
    return {_WHOLE_ROW: table.left_out, **unread}


def _written(columns: dict) -> bytes:
    from pyarrow import parquet  # slow to import, and seldom needed

    table, file = pa.table(columns), io.BytesIO()
    parquet.write_table(
        table,
        file,
        compression="zstd",
        use_dictionary=[name for name in columns if name != "row"],
        column_encoding={"row": "DELTA_BINARY_PACKED"},
        write_statistics=False,
    )
    return file.getvalue()


def _read(file: bytes, check: Callable[[int, int], None]) -> pa.Table:
    """Reads a Parquet part, checking the size limits before anything is expanded."""
    from pyarrow import parquet

    sizes = parquet.read_metadata(pa.BufferReader(file))
    check(sizes.num_rows, sizes.num_columns)
    unpacked = sum(sizes.row_group(at).total_byte_size for at in range(sizes.num_row_groups))
    _check_text(unpacked - 9 * sizes.num_rows * sizes.num_columns)
    texts = [each.name for each in sizes.schema if each.physical_type == "BYTE_ARRAY"]
    table = parquet.ParquetFile(pa.BufferReader(file), read_dictionary=texts).read()
    chunks = (chunk for name in texts for chunk in table[name].chunks)
    lengths = (pc.binary_length(chunk.dictionary).take(chunk.indices) for chunk in chunks)
    _check_text(sum(pc.sum(each).as_py() or 0 for each in lengths))
    return table


def _check_cells(facts: StoredTable, rows: int, columns: int) -> None:
    limits.check_rows(rows)
    limits.check_columns(len(facts.columns), rows)
    if columns != 1 + sum(1 + each.has_clock_shifts for each in facts.columns):
        raise ValueError("the columns are not those listed")


def _check_reasons(rows: int, columns: int) -> None:
    limits.check_columns(columns, rows)


def _check_text(size: int) -> None:
    """Checks UTF-8 text against the file limit, tripled since one byte can become three."""
    limits.check_bytes(size // 3)


def _stored_reason(reason: Reason) -> StoredReason:
    return StoredReason(str(Reason(reason.kind, **reason.facts)), reason.cell, reason.subject)


def _reason(stored: StoredReason) -> Reason:
    return Reason(stored.words, stored.cell, stored.subject)


def _stored_note(note: Note) -> StoredNote:
    facts = {
        name: re.sub("[{}]", r"\g<0>\g<0>", fact) if isinstance(fact, str) else fact
        for name, fact in note.facts.items()
    }
    wording = (
        note.kind.format(**{gap: f"{{{gap}}}" for gap in _GAPS}, **facts) if facts else note.kind
    )
    reason = None if note.reason is None else _stored_reason(note.reason)
    return StoredNote(str(wording), note.columns, note.rows, note.examples, reason)


def _note(stored: StoredNote) -> Note:
    if not _WORDING.fullmatch(stored.wording) or len(stored.examples) not in (
        0,
        len(stored.columns),
    ):
        raise ValueError("a note is malformed")
    reason = None if stored.reason is None else _reason(stored.reason)
    return Note(stored.wording, stored.columns, stored.rows, stored.examples, reason)
