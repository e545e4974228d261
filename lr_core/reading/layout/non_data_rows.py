"""Rows that lie in or under a table without being part of it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core import wording
from lr_core.reading.cells import COLUMNS_LOOKED_AT, Cells, Row, as_mask, filled
from lr_core.reading.columns.cell_kinds import cell_kind, is_comment, is_rule
from lr_core.reading.columns.column import Column
from lr_core.reading.layout.row_profile import Profile
from lr_core.table.notes import Note, Reason
from lr_core.table.phrases.layout import LayoutNote, LayoutReason

# Up to this many runs of rows are kept as slices, with no copy. More would slow every later step.
_FEW_RUNS = 20
_LONGEST_FOOTER = 2000
_CREDIT = re.compile(
    r"(?i)(sources?|notes?|quelle|fuente|fonte|bron|источник|\w{0,2}(来源|出典)|注)\s*[:：]"
    r"|(source|end of) \w+ \w|[*†©¹²³]"
)


def without_blank_rows(cells: Cells) -> Cells:
    if any(column.null_count == 0 for column in cells.table.itercolumns()):
        return cells
    is_filled = as_mask(reduce(pc.or_, map(pc.is_valid, cells.table.itercolumns())))
    runs = np.flatnonzero(np.diff(is_filled, prepend=False, append=False)).reshape(-1, 2)
    if not 0 < len(runs) <= _FEW_RUNS:
        return cells.only(is_filled)
    table = pa.concat_tables(cells.table[start:stop] for start, stop in runs.tolist())
    return replace(cells, table=table, rows=cells.rows[is_filled])


def without_footnotes(
    cells: Cells, profile: Profile, answers: Mapping[int, str]
) -> tuple[Cells, list[Note]]:
    """Cuts off the footer, from the first footnote below the last data row and any in `answers`."""
    reach = 1
    while True:
        start = max(len(cells) - reach, 0)
        tail = cells.look(start, len(cells))
        last_data = max((at for at, row in enumerate(tail) if _is_data(row, profile)), default=-1)
        if last_data >= 0 or start == 0 or reach > _LONGEST_FOOTER:
            break
        reach *= 16
    answered = [at for at, row in enumerate(cells.rows[start:].tolist()) if row in answers]
    for at in range(max([last_data, *answered, -1 if start else 0]) + 1, len(tail)):
        steps = np.diff(cells.rows[max(start + at - 2, 0) : start + at + 1])
        # In a double-spaced file, a single blank row is not a break.
        is_set_apart = steps[-1] > 1 and steps.tolist() != [2, 2]
        if _is_footnote(tail[at], profile, is_set_apart):
            count = wording.count(len(tail) - at, "row")
            return cells.before(start + at), [Note(LayoutNote.FOOTNOTES, facts={"count": count})]
    return cells, []


def _is_data(row: Row, profile: Profile) -> bool:
    if not profile.kinds:
        return filled(row) > 1 or len(profile.used) == 1
    values = profile.tally(row).values
    is_numbered_note = values <= 1 and filled(row) == 2 and _has_sentence(row, profile)
    return (values > 0 or profile.has_value_as_label(row)) and not is_numbered_note


def _has_sentence(row: Row, profile: Profile) -> bool:
    """Whether a sentence stands where a value belongs."""
    return any(row[at].count(" ") >= 5 for at in profile.kinds if at < len(row))


def _is_footnote(row: Row, profile: Profile, is_set_apart: bool) -> bool:
    """Whether a row below the data is a footnote, rather than a record with no values yet."""
    cells = [cell for cell in row if cell]
    if not cells or is_comment(row) or is_rule(cells[:1]) or _has_sentence(row, profile):
        return True
    if all(cell_kind(cell) == "missing" for cell in cells):
        return False
    is_alone, is_credit = len(cells) == 1, _CREDIT.match(cells[0]) is not None
    if profile.starts_with_values and len(profile.used) > 1 and profile.label(row):
        return is_alone or is_set_apart or is_credit or ":" in cells[0]
    # The first column holds free-text labels, so a colon or a long text is no evidence here.
    return (is_credit and (is_alone or ":" in cells[0])) or (is_set_apart and is_alone)


def find_strays(cells: Cells, columns: Mapping[str, Column], header: Row) -> dict[int, Reason]:
    """The rows that are not data, by position: repeated headers, comments and other periods."""
    valued = [column for column in columns.values() if column.kind != "text"]
    strays = dict(next((column.other_periods for column in valued if column.kind == "date"), {}))
    # A stray row leaves an unread cell or a label with no value. With neither, skip the search.
    has_labels = next(iter(columns.values())).kind == "text"
    if not any(its.unread for its in valued) and not (
        has_labels and valued and valued[-1].gaps().any()
    ):
        return strays
    has_no_value = np.logical_and.reduce([column.gaps() for column in valued])
    positions = np.flatnonzero(has_no_value)
    if not len(positions):
        return strays
    texts = [pc.utf8_trim_whitespace(column) for column in cells.table.filter(has_no_value).columns]
    fills = sum(as_mask(pc.not_equal(column, "")).astype(int) for column in texts)
    is_note = as_mask(pc.match_substring_regex(texts[0], r"^(#\s|#$|//|[-=_]{3,}$)"))
    if len(texts) > 1 and not has_labels:
        is_note |= (fills == 1) & as_mask(pc.match_substring_regex(texts[0], r"\pL{4}"))
    strays |= dict.fromkeys(positions[is_note].tolist(), Reason(LayoutReason.NOTE))
    if names := [cell for cell in header[:COLUMNS_LOOKED_AT] if cell]:
        matches = sum(as_mask(pc.is_in(column, pa.array(names))).astype(int) for column in texts)
        is_header = (matches >= len(names)) & (fills > 0)
        strays |= dict.fromkeys(positions[is_header].tolist(), Reason(LayoutReason.REPEATED_HEADER))
    return strays
