"""Several tables in one file or sheet, one under another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lr_core.reading import limits
from lr_core.reading.cells import Cells, Grid, Row, filled, reach
from lr_core.reading.columns.cell_kinds import VALUES, is_comment, is_rule, row_kinds
from lr_core.reading.columns.column import brief
from lr_core.reading.files.csv_rows import OVERLONG
from lr_core.reading.layout.find_table import Place, locate
from lr_core.reading.layout.non_data_rows import without_blank_rows
from lr_core.reading.layout.period_headers import heads_with_figures
from lr_core.reading.layout.row_profile import count_values, kinds_of
from lr_core.table.vocabulary import names_labels

_GAPS_EXAMINED = 500
_LONGEST_OPENING = 14
_PAGE = re.compile(r"(?i)\bpage \d|\bcontinued\b")


@dataclass(frozen=True)
class Opening:
    """Where a table starts, and its header, as row numbers."""

    start: int
    header_row: int
    title: str = ""
    names: tuple[str, ...] = ()
    is_list: bool = False  # whether it is a list of labels with one value each
    is_empty: bool = False


@dataclass(frozen=True)
class Section:
    """The Grid of one table. Its first row follows `skipped` rows of the file."""

    cells: Cells
    skipped: int

    def top(self, count: int) -> list[Row]:
        shown = _between(self.cells, 0, self.skipped + count)
        columns = (column.to_pylist() for column in shown.table.columns)
        rows: list[Row] = [[] for _ in range(min(count, self.cells.rows[-1] - self.skipped))]
        for number, *row in zip(shown.rows, *columns, strict=True):
            rows[number - self.skipped - 1] = [(cell or "").strip() for cell in row]
        usual = int(np.median([reach(row) for row in rows if filled(row) > 1] or [1]))
        return [row[: max(reach(row), usual)] for row in rows]

    def body(self, start: int, width: int) -> Cells:
        cells = _between(self.cells, self.skipped + start, self.cells.rows[-1])
        surplus = [its.is_valid().to_numpy() for its in cells.table.columns[width:]]
        overlong = np.flatnonzero(np.any(surplus, axis=0)).tolist()
        cells = replace(cells, table=cells.table.select(range(width)))
        return cells.leaving_out(dict.fromkeys(overlong, OVERLONG))


def _between(cells: Cells, after: int, last: int) -> Cells:
    start, stop = np.searchsorted(cells.rows, [after, last], side="right").tolist()
    return replace(cells, table=cells.table[start:stop], rows=cells.rows[start:stop])


def could_hold_more(place: Place, cells: Cells) -> bool:
    """A quick test of the rows above the table and of its gaps, before a second reading."""
    above = place.rows[: place.header or 0]
    starts = [at for at, row in enumerate(above) if any(row) and not (at and any(above[at - 1]))]
    if any(_header_in([row for row in above[at:] if any(row)]) is not None for at in starts):
        return True
    if _ends_of_runs(place):
        return True
    has_wider_rows = any(row + 1 in cells.left_out for row in cells.left_out)
    return has_wider_rows or any(_openings(cells, []))


def _ends_of_runs(place: Place) -> list[int]:
    """The number of each row, down to the header, that follows three rows of figures."""
    kinds = [kinds_of(row) for row in place.rows[: (place.header or 0) + 1]]
    is_data = [count_values(its) > 1 for its in kinds]
    return [at + 1 for at in range(3, len(kinds)) if all(is_data[at - 3 : at]) and not is_data[at]]


def split(grid: Grid, header_row: int | None, width: int) -> tuple[Section | None, list[Opening]]:
    """The table that holds `header_row`, or else the first, if there are several."""
    whole = grid.body(0, width)
    while whole.left_out and width < limits.MAX_COLUMNS:
        whole = grid.body(0, width := min(2 * width + 8, limits.MAX_COLUMNS))
    whole = without_blank_rows(whole)
    main = locate(grid, None)
    run_ends = _ends_of_runs(main)
    if not (tables := list(_openings(whole, [0, *np.searchsorted(whole.rows, run_ends)]))):
        return None, []
    # The first table may have no header, or one that only the full search finds.
    if min([main.start + 2, *run_ends]) <= tables[0].start:
        first = locate(Section(_between(whole, 0, tables[0].start - 1), 0), None)
        tables.insert(0, Opening(1, 0 if first.header is None else first.header + 1))
    ends = [*(table.start - 1 for table in tables[1:]), int(whole.rows[-1])]
    # Skip leading metadata: a header over one row, or a short list of settings.
    while len(tables) > 1:
        length, following = (ends[at] - tables[at].header_row - 1 for at in (0, 1))
        is_settings = tables[0].is_list and (length < 3 or length * 5 < following)
        if length > 1 and not is_settings:
            break
        del tables[0], ends[0]
    listed = [(table, end) for table, end in zip(tables, ends, strict=True) if not table.is_empty]
    if len(listed) < 2:
        return None, []
    table, end = listed[max(sum(its.start <= (header_row or 0) for its, _ in listed) - 1, 0)]
    skipped = min(table.start, header_row or end) - 1
    return Section(_between(whole, skipped, end), skipped), [its for its, _ in listed]


def _openings(cells: Cells, starts: Sequence[int]) -> Iterator[Opening]:
    """The tables that begin after a blank row, or at one of the positions in `starts`."""
    has_gaps = len(cells) and cells.rows[-1] - cells.rows[0] >= len(cells)
    gaps = (np.flatnonzero(np.diff(cells.rows) > 1) + 1).tolist() if has_gaps else []
    is_double_spaced = len(gaps) * 2 > len(cells)
    last = Opening(0, 0)
    for gap in sorted({*starts, *gaps[: 0 if is_double_spaced else _GAPS_EXAMINED]}):
        rows = cells.look(gap, gap + _LONGEST_OPENING)
        before = cells.look(gap - 1, gap)[0] if gap else []
        at = _header_in(rows, len(last.names))
        if at is None and gap and _is_bare_header(cells, gap, rows):
            yield Opening(int(cells.rows[gap]), int(cells.rows[gap + 1]), is_empty=True)
        if at is None or (header_row := int(cells.rows[gap + at])) == last.header_row:
            continue
        names = tuple(filter(None, rows[at]))
        titles = (row[0].strip("#/-=_* ") for row in rows[:at])
        title = brief(next(filter(None, titles), ""))
        is_figures = heads_with_figures(rows, at)
        # A repeated header continues the same table, unless it has a title of its own.
        has_own_title = last.title and title not in ("", last.title) and not _PAGE.search(title)
        if names == last.names and not (has_own_title or is_figures):
            continue
        # A label and one word could be a data row, so that needs more evidence of a new table.
        has_no_labels = "text" not in row_kinds(rows[at + 1])
        is_clear = at or is_figures or has_no_labels or len(names) > 2 or names_labels(names[0])
        if is_clear or {*names} & {*last.names} or row_kinds(before) != row_kinds(rows[at + 1]):
            is_list = len(names) == 2 and row_kinds(rows[at + 1])[0] == "text"
            is_list = is_list and not names_labels(names[0])
            yield (last := Opening(int(cells.rows[gap]), header_row, title, names, is_list))


def _is_bare_header(cells: Cells, gap: int, rows: list[Row]) -> bool:
    """Whether `rows` start with an empty table: a title and a header with no rows under them."""
    is_alone = len(rows) == 2 or (len(rows) > 2 and cells.rows[gap + 2] > cells.rows[gap] + 2)
    return (
        is_alone
        and filled(rows[0]) == 1
        and row_kinds(rows[1]).count("text") == filled(rows[1]) > 2
    )


def _header_in(rows: list[Row], width: int = 0) -> int | None:
    """The position of the first row after any titles, if it looks like a header. Else None.

    It must have names over values, or stand over a row that is wider than `width`.
    """
    is_title = [filled(row) < 2 or is_comment(row) or is_rule(row) for row in rows[:-1]]
    if all(is_title):
        return None
    at = is_title.index(False)
    if heads_with_figures(rows, at):
        return at
    kinds = row_kinds(rows[at])
    if len({*rows[at]} - {""}) < filled(rows[at]) or {*kinds} - {"text", "blank", "measure"}:
        return None
    pairs = (zip(kinds, row_kinds(row), strict=False) for row in rows[at + 1 : at + 3])
    named = [sum(top == "text" and low in VALUES for top, low in its) for its in pairs]
    return at if any(named) or filled(rows[at + 1]) > width > 0 else None
