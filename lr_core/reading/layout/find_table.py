"""Finds the table among the first rows of a file: its header, and its first row of data."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from lr_core.errors import DataError
from lr_core.reading.cells import Grid, Row, filled, reach
from lr_core.reading.columns.cell_kinds import is_comment, is_rule, row_kinds
from lr_core.reading.columns.cell_words import NO_UNIT
from lr_core.reading.layout import find_header
from lr_core.reading.layout.period_headers import heads_with_figures
from lr_core.reading.layout.row_profile import Kinds, Profile, count_values, kinds_of, profile_of
from lr_core.table.vocabulary import names_labels

# The search looks at more rows only while it has not found a long run of data.
_LOOKS = (25, 150, 1000)
_LONG_RUN = 20


@dataclass(frozen=True)
class Place:
    """Positions in `rows`, the first rows of the file."""

    rows: list[Row]
    header: int | None
    start: int
    profile: Profile

    @cached_property
    def data(self) -> list[Row]:
        """The rows under the header that are like rows of data."""
        return list(filter(self.profile.fits, self.rows[self.start :]))


def locate(grid: Grid, header_row: int | None) -> Place:
    for look in _LOOKS:
        count = look + (header_row or 0)
        rows = [[] if is_rule(row) else row for row in grid.top(count)]
        place = _under(rows, header_row - 1) if header_row else _search(rows)
        if len(rows) < count or _has_long_run(place):
            break
    if not any(map(any, rows)):
        raise DataError("This file is empty: none of its cells holds anything.")
    if header_row == 0 and place.header is not None:
        return replace(place, header=None, start=place.header)
    return place


def _has_long_run(place: Place) -> bool:
    profile, run = place.profile, place.rows[place.start :][-_LONG_RUN:]
    could_be_settings = len(profile.used) == 2 and not profile.starts_with_values
    if not profile.kinds or (could_be_settings and len(place.rows) < _LOOKS[1]):
        return False
    return sum(map(profile.fits, run)) >= 0.9 * _LONG_RUN


def _search(rows: list[Row]) -> Place:
    profile, start = _main_block(rows)
    if start is None:
        return _words_only(rows)
    start = _first_data_row(rows, start, profile)
    top = _with_valueless_rows(rows, start, profile, has_header=True)
    header = find_header.choose_header(rows, top, profile)
    if header is not None:
        return Place(rows, header, top, profile)
    # A header with a blank first cell, over row numbers and text columns: ",Name,City".
    above = rows[start - 1] if start else []
    if not profile.label(above) and row_kinds(above).count("text") == len(profile.used) - 1 > 0:
        return Place(rows, start - 1, start, profile)
    if find_header.opens_with_names(rows, start, profile):
        return Place(rows, start, start + 1, profile)
    return Place(rows, None, _with_valueless_rows(rows, start, profile, has_header=False), profile)


def _under(rows: list[Row], header: int) -> Place:
    """The table under a header that the user has chosen. Only units and details are skipped."""
    if header >= len(rows) or not any(rows[header]):
        raise DataError(f"Row {header + 1} is empty or out of reach. Choose another header row.")
    below = rows[header + 1 :]
    profile = _main_block(below)[0]
    start = header + 1 + next((at for at, row in enumerate(below) if profile.fits(row)), 0)
    while (start := max(_with_valueless_rows(rows, start, profile, True), header + 1)) > header + 1:
        if not find_header.is_data_with_words(rows, start - 1, profile):
            break
        start -= 1
    return Place(rows, header, start, profile)


def _main_block(rows: list[Row]) -> tuple[Profile, int | None]:
    """The profile and the first row of the main run of rows with values."""
    kinds = [*map(kinds_of, rows)]
    alike: dict[Kinds, list[Row]] = defaultdict(list)
    values = {row: count_values(row) for row in set(kinds)}
    blocks: list[list[int]] = [[]]
    for at, row in enumerate(kinds):
        alike[row].append(rows[at])
        could_be_periods = values[row] > 1 and (not blocks[-1] or row != kinds[at - 1])
        is_periods = could_be_periods and heads_with_figures(rows, at)
        if values[row] and not is_periods:
            blocks[-1].append(at)
        elif is_periods or row.count("text") >= 2:
            blocks.append([])
    counts = [[values[kinds[at]] for at in block] or [0] for block in blocks]
    weights = [sum(count**2 for count in block) for block in counts]
    # A first block with one value a row, followed by other blocks, is probably a list of settings.
    if len(blocks) > 1 and max(counts[0]) == 1:
        weights[0] //= 10
    largest = weights.index(max(weights))
    # The first block that is as wide as the largest, and at least half its size, is taken.
    chosen = next(
        block
        for block, weight, its in zip(blocks, weights, counts, strict=True)
        if weight * 2 >= weights[largest] and max(its) >= max(counts[largest])
    )
    profile = profile_of(Counter(kinds[at] for at in chosen), Counter(kinds))
    for row, its_rows in alike.items():
        profile.count_in(its_rows, row)
    return profile, next((at for at in chosen if profile.fits(rows[at])), None)


def _words_only(rows: list[Row]) -> Place:
    """Locates a table that is all text. Its header is the first row that is as full as most."""
    fills = sorted(filled(row) for row in rows if any(row) and not is_comment(row)) or [1]
    full = [at for at, row in enumerate(rows) if filled(row) >= fills[len(fills) // 2]]
    if not full:
        return Place(rows, None, 0, Profile({}, frozenset()))
    header = next((at for at in full if not is_comment(rows[at])), full[0])
    return Place(rows, header, header + 1, Profile({}, frozenset(range(reach(rows[header])))))


def _first_data_row(rows: list[Row], start: int, profile: Profile) -> int:
    """Moves `start` up to the first data row, past repeated headers and data rows with words."""
    for at in reversed(range(start)):
        row = rows[at]
        if not find_header.is_heading(rows, at, profile):
            start = at if profile.fits(row) else start
        elif find_header.is_data_with_words(rows, at, profile):
            start = at
        elif not (row in rows[:at] or _lies_among_data(rows, at, profile)):
            break
    return start


def _lies_among_data(rows: list[Row], at: int, profile: Profile) -> bool:
    """Whether a row of words stands directly under data that have a header of their own."""
    row, above = rows[at], rows[at - 1] if at else []
    if not profile.fits(above) or names_labels(profile.label(row)) or heads_with_figures(rows, at):
        return False
    is_as_full = profile.covered_by(above) >= profile.covered_by(row)
    return len(profile.used) == 1 or (
        is_as_full and find_header.has_heading_above(rows, at, profile)
    )


def _with_valueless_rows(rows: list[Row], start: int, profile: Profile, has_header: bool) -> int:
    """Moves `start` up over the rows whose values are all blank or marked missing."""
    for at in reversed(range(start)):
        row = rows[at]
        if not any(row):
            continue
        if profile.has_words(row) or is_comment(row) or set(row) <= {"", *NO_UNIT}:
            break
        if heads_with_figures(rows, at) or not (has_header or "missing" in row_kinds(row)):
            break
        start = at
    return start
