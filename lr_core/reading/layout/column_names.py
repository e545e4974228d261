"""The names and units of the columns."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from lr_core import wording
from lr_core.errors import DataError
from lr_core.reading import limits
from lr_core.reading.cells import Row, filled, reach
from lr_core.reading.columns.cell_kinds import cell_kind, is_comment
from lr_core.reading.columns.cell_words import DETAIL_KEY, NO_UNIT
from lr_core.reading.columns.column import brief
from lr_core.reading.layout.find_header import is_units
from lr_core.reading.layout.find_table import Place
from lr_core.reading.layout.period_headers import year_in
from lr_core.table.notes import Note
from lr_core.table.phrases.layout import LayoutNote
from lr_core.table.vocabulary import names_labels, names_time

_LONGEST_NAME = 200
_SPLIT_FIGURE = re.compile(r"(?<![^,])[^\w,.]{0,2}\d{1,3}(?=,\d{3}(?:\.\d+)?\)?(?:,|$))")


@dataclass(frozen=True)
class Header:
    """A name and a unit for each column. Both are "" where the file gives none."""

    names: list[str]
    units: list[str]
    notes: list[Note]


def read_header(place: Place, separator: str | None) -> Header:
    names = [] if place.header is None else _cleaned(place.rows[place.header])
    width = max(_width(place), len(names), 1)
    limits.check_columns(width)
    if place.header is None:
        notes = [Note(LayoutNote.NO_HEADER), *_skipped(place, place.start)]
        return Header(_with_time_name([""] * width, place), [""] * width, notes)

    names, shortness = _aligned(names, width, place, len(place.rows[place.header]), separator)
    notes = _skipped(place, place.header) + shortness
    between = place.rows[place.header + 1 : place.start]
    under = [_padded(_cleaned(row), width) for row in between if any(row)]
    units = next((row for row in under if is_units(row)), [""] * width)
    if any(units):
        notes.append(Note(LayoutNote.UNITS))
    if details := [row for row in under if row is not units]:
        notes.append(Note(LayoutNote.DETAILS, facts={"count": wording.count(len(details), "row")}))
    above = place.rows[place.header - 1] if place.header else []
    groups = _padded([] if is_comment(above) or not any(above[1:]) else _cleaned(above), width)
    parts = [row for row in details if not DETAIL_KEY.search(place.profile.label(row))]
    names = _completed(names, groups, parts, place.profile.first)
    return Header(_with_time_name(names, place), [_unit(cell) for cell in units], notes)


def unique_names(names: list[str], positions: list[int]) -> list[str]:
    """A column with no name is called by its position; a repeated name gets a number."""
    names = [name or f"Column {at + 1}" for name, at in zip(names, positions, strict=True)]
    taken = set(names)
    seen: Counter[str] = Counter()
    unique = []
    for name in names:
        seen[name] += 1
        if seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            taken.add(f"{name} ({seen[name]})")
        unique.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return unique


def tidy_name(cell: str) -> str:
    printable = cell[: 2 * _LONGEST_NAME].replace("\0", "").replace("\ufeff", "")
    return unicodedata.normalize("NFC", " ".join(printable.split()))[:_LONGEST_NAME]


def _cleaned(row: Row) -> Row:
    names = [tidy_name(cell) for cell in row[: reach(row)]]
    # "# x" opens a comment; "#" and "# of rooms" are names.
    if (
        is_comment(names)
        and not names[0].startswith("# of")
        and (names[0] != "#" or not all(names))
    ):
        names[0] = names[0].lstrip("#/ ")
    return names


def _padded(row: Row, width: int) -> Row:
    return row[:width] + [""] * (width - len(row))


def _width(place: Place) -> int:
    """The usual length of a row, with room for any remarks after the last column."""
    profile = place.profile
    rows = [row for row in place.rows[place.start :] if any(row) and not is_comment(row)]
    header_cells = 0 if place.header is None else len(place.rows[place.header])
    lengths = Counter(map(len, place.data if profile.kinds else rows))
    commonest = max(lengths, key=lengths.__getitem__, default=0)
    usual = header_cells if header_cells in lengths else commonest
    longer = [row[: reach(row)] for row in rows if profile.kinds and any(row[usual:])]
    remarks = [row for row in longer if cell_kind(row[-1]) == "text" and not profile.has_words(row)]
    return max([usual, *map(len, remarks)])


def _aligned(
    names: Row, width: int, place: Place, header_cells: int, separator: str | None
) -> tuple[Row, list[Note]]:
    """Pads the names to `width`, with notes. A short header may lack a name for the row labels."""
    body = [row for row in place.rows[place.start :] if any(row)]
    if len(names) == width or header_cells >= min(map(len, body), default=0):
        return _padded(names, width), []
    labels = [row[0] for row in body]
    is_count = labels == [str(number + 1) for number in range(len(labels))]
    are_names = len(set(labels)) == len(labels) and set(map(cell_kind, labels)) == {"text"}
    has_row_names = (
        len(names) == width - 1 > 0 and (is_count or are_names) and not names_labels(names[0])
    )
    if separator == "," and not (has_row_names and (is_count or len(names) > 2)):
        _refuse_split_figures(place.data, header_cells)
    if has_row_names:
        return ["", *names], [Note(LayoutNote.ROW_NAMES)]
    note = Note(LayoutNote.SHORT_HEADER)
    return _padded(names, width), [note] if any(reach(row) > len(names) for row in body) else []


def _refuse_split_figures(rows: list[Row], header_cells: int) -> None:
    """Refuses rows whose extra cells all come from thousands commas, as in 2020,1,200."""
    lines = [(",".join(row), reach(row) - header_cells) for row in rows]
    if lines and all(0 < extra <= len(_SPLIT_FIGURE.findall(line)) for line, extra in lines):
        raise DataError(
            f"The rows have more cells than the header has names, as in “{brief(lines[0][0])}”. "
            "The comma seems to mark thousands as well as columns. Save the file again without "
            "thousands marks, or with quotes around the numbers; or else name every column."
        )


def _skipped(place: Place, stop: int) -> list[Note]:
    titles = sum(map(any, place.rows[:stop]))
    note = Note(LayoutNote.TITLES, facts={"count": wording.count(titles, "title row")})
    return [note] if titles else []


def _completed(names: Row, groups: Row, parts: list[Row], first: int) -> Row:
    """Completes blank and repeated names from the group row above and the header rows below."""
    # Under a header of several levels, pandas names the first column in a row of its own.
    if parts and filled(parts[-1]) == 1 and any(map(names_time, parts[-1][first : first + 1])):
        names = [*names[:first], parts[-1][first], *names[first + 1 :]]
        parts = parts[:-1]
    below = [" ".join(filter(None, cells)) for cells in zip(*parts[:2], strict=True)]
    below = below or [""] * len(names)
    # A merged cell spans the blanks to its right.
    spanned = _filled_rightwards(names)
    names = [
        name or (span if low else "") for name, span, low in zip(names, spanned, below, strict=True)
    ]
    counts = Counter(names)
    # Ignore a single group over all the columns, since it cannot distinguish them.
    if len(set(groups) - {""}) < 2 and all(names[first + 1 :]):
        groups = [""] * len(names)
    completed = []
    for name, own, group, low in zip(names, groups, _filled_rightwards(groups), below, strict=True):
        if not name:
            completed.append(f"{own} {low}".strip())
        elif counts[name] > 1:
            completed.append(" ".join(dict.fromkeys(filter(None, (group, name, low)))))
        else:
            completed.append(name)
    return completed


def _with_time_name(names: Row, place: Place) -> Row:
    """Names an unnamed first column Date or Year if it holds dates or years."""
    profile = place.profile
    if profile.first >= len(names) or names[profile.first] or len(profile.used) < 2:
        return names
    labels = [profile.label(row) for row in place.data[:20]]
    years = [int(year) for label in labels if (year := year_in(label))]
    are_years = len(years) == len(labels) > 2 and all(abs(b - a) <= 1 for a, b in pairwise(years))
    name = "Year" if are_years else "Date" if profile.kinds.get(profile.first) == "date" else ""
    return names if name in names else [*names[: profile.first], name, *names[profile.first + 1 :]]


def _filled_rightwards(row: Row) -> Row:
    spread = [""]
    for cell in row:
        spread.append(cell or spread[-1])
    return spread[1:]


def _unit(cell: str) -> str:
    unit = cell.removeprefix("in ")
    if unit[:1] in "([" and unit[-1:] in ")]":
        unit = unit[1:-1].strip()
    return "" if unit in NO_UNIT or DETAIL_KEY.fullmatch(unit) else unit
