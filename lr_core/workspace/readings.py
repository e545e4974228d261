"""Pasted readings of an instrument: one to a line with an optional name, or several on one line."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.reading.columns.column import brief
from lr_core.table.notes import Reason, reasons_by_row
from lr_core.table.phrases.numbers import NumberReason
from lr_core.table.table import Table
from lr_core.workspace.typed import Spelling

MOST_READINGS = 20_000
NAME = "Sample"


def could_be_a_list(text: str, spelling: Spelling, span: tuple[float, float]) -> bool:
    """Whether one line such as 2500,4800 is as likely to be two readings as one.

    `span` is the range of the standards' readings, far outside which no reading is expected.
    """
    text, (low, high) = text.strip(), span
    if spelling.decimal == "," or not re.fullmatch(r"\d+,[1-9]\d*", text):
        return False
    return all(2 * low - high <= float(part) <= 2 * high - low for part in text.split(","))


def readings_table(text: str, y: str, spelling: Spelling, is_list: bool = False) -> Table:
    """A table with a row for each reading. One that is no number, such as <LOD, gets a reason."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_READINGS:
        raise DataError(f"Paste at most {MOST_READINGS:,} readings, or upload them as a file.")
    rows = [_cells(line, spelling, is_list) for line in lines]
    if len(rows) == 1 and _number(rows[0][0], spelling) is not None:
        rows = [[cell] for cell in rows[0]]
    place = -1
    if rows and y.casefold() in (header := [cell.casefold() for cell in rows[0]]):
        place, rows = header.index(y.casefold()), rows[1:]
    elif any(len(row) > 1 and _number(row[-2], spelling) is not None for row in rows if row[2:]):
        raise DataError(f"The lines hold several figures. Put “{y}” over the readings.")
    cells = [row[place] if place < len(row) else "" for row in rows]
    index = pd.RangeIndex(1, len(rows) + 1)
    frame = pd.DataFrame({y: [_number(cell, spelling) for cell in cells]}, index, dtype=float)
    names = [row[0] if len(row) > 1 and place else "" for row in rows]
    if any(names):
        frame.insert(0, f"{NAME} name" if y == NAME else NAME, names)
    unread = np.flatnonzero(frame[y].isna() & (np.array(cells, dtype=object) != ""))
    reasons = (Reason(NumberReason.UNREADABLE, brief(cells[at])) for at in unread)
    return Table(frame, unread={y: reasons_by_row(index[unread], np.arange(len(unread)), reasons)})


def _cells(line: str, spelling: Spelling, is_list: bool) -> list[str]:
    """Splits a line into cells. Spaces and commas split it only if it is not one number."""
    if re.search("[\t;]", line):
        return [cell.strip() for cell in re.split("[\t;]", line)]
    line = line.strip()
    if _number(line, spelling) is not None and not is_list:
        return [line]
    for between in (r",\s+", r"\s+", ","):
        parts = re.split(between, line)
        if len(parts) > 1 and _number(parts[0], spelling) is not None:
            return parts
    return [cell.strip() for cell in line.split(",", 1)]


def _number(text: str, spelling: Spelling) -> float | None:
    with suppress(DataError):
        value = spelling.read(text)
        return value if isinstance(value, float) else None
    return None
