"""Tells the rows that name things (headers, units, details) from rows of data."""

import re

from lr_core.reading.cells import COLUMNS_LOOKED_AT, Row, filled
from lr_core.reading.columns.cell_kinds import VALUES, cell_kind, is_comment
from lr_core.reading.columns.cell_patterns import shape_of
from lr_core.reading.columns.cell_words import DETAIL_KEY, NO_UNIT, UNIT_CELL
from lr_core.reading.layout.period_headers import heads_with_figures, year_in
from lr_core.reading.layout.row_profile import Profile
from lr_core.table.vocabulary import names_labels

# How far above the data a header can be.
_REACH = 40
_FIGURES = ("number", "date", "clock")


def is_units(row: Row) -> bool:
    cells = [cell for cell in row[:COLUMNS_LOOKED_AT] if cell]
    words = [cell for cell in cells if cell not in NO_UNIT]
    others = [cell for cell in words if not UNIT_CELL.fullmatch(cell[:80])]
    if any(cell_kind(cell) in VALUES for cell in others):
        return False
    return len(others) * 2 < len(words) if words else bool(cells)


def is_detail(row: Row, profile: Profile) -> bool:
    """Whether a row holds metadata about the columns, as in "Release date, 16-02-2022"."""
    return profile.starts_with_values and bool(DETAIL_KEY.search(profile.label(row)[:80]))


def is_heading(rows: list[Row], at: int, profile: Profile) -> bool:
    row = rows[at]
    if is_comment(row) or filled(row) < min(2, len(profile.used)):
        return False
    return (profile.has_words(row) and not profile.fits(row)) or heads_with_figures(rows, at)


def has_heading_above(rows: list[Row], at: int, profile: Profile) -> bool:
    least = max(profile.covered_by(rows[at]), len(profile.used)) - 1
    return any(
        profile.covered_by(rows[above]) >= least and is_heading(rows, above, profile)
        for above in range(at)
    )


def is_data_with_words(rows: list[Row], at: int, profile: Profile) -> bool:
    """Whether a row is data although it has words, such as "absent", where values belong."""
    row, label = rows[at], profile.label(rows[at])
    if not any(row) or is_comment(row) or is_units(row) or is_detail(row, profile):
        return False
    if names_labels(label) or heads_with_figures(rows, at) or label.endswith(":"):
        return False
    above = next((other for other in reversed(rows[:at]) if any(other)), [])
    below = [other for other in rows[at + 1 : at + _REACH] if any(other)]
    labels = [] if profile.starts_with_values else [profile.label(other) for other in below]
    if shape_of(label) != label and shape_of(label) in map(shape_of, labels):
        return True  # it has the same pattern as the labels below, as P01 has with P02
    is_under_names = profile.covered_by(above) >= profile.covered_by(row) and not is_comment(above)
    if not (is_under_names and has_heading_above(rows, at, profile)):
        return False
    has_values = profile.tally(row).values > 0
    if profile.starts_with_values:  # unless it is one of a list of settings: "Gain,5"
        is_setting = profile.tally(above).values > 0 and not profile.fits(above)
        return has_values and not is_setting and any(map(profile.fits, below[:1]))
    if has_values or not label:
        return has_values
    words = [row[column] for column in profile.kinds if column < len(row) and row[column]]
    are_remarks = not label.islower() and all(re.match(r"[a-z]+$|.*\d", word) for word in words)
    is_under_header = any(rows[at - 1]) and (are_remarks or names_labels(profile.label(above)))
    return label in labels or is_under_header


def choose_header(rows: list[Row], start: int, profile: Profile) -> int | None:
    """The row above the data that names the most columns; of equals, the nearest."""
    near = range(max(start - _REACH, 0), start)
    merits = {at: merit for at in near if (merit := _merit(rows, at, start, profile))}
    if not merits:
        return None
    best = [at for at, merit in merits.items() if merit == max(merits.values())]
    header = best[-1]
    # Rows of details can look like names too. The header is the top one of such a stack.
    if sum(is_detail(row, profile) for row in rows[header + 1 : start]) >= 2:
        while header - 1 in best:
            header -= 1
    return header


def _merit(rows: list[Row], at: int, start: int, profile: Profile) -> tuple[float, ...] | None:
    """How well a row serves as the header, as a key to sort by. None if it cannot."""
    row, width = rows[at], len(profile.used)
    is_plain = not is_comment(row)
    if not is_plain:
        row = [row[0].lstrip("#/ "), *row[1:]]
    label = profile.label(row)
    names = [row[column] for column in profile.used if column < len(row) and row[column]]
    if not heads_with_figures(rows, at) and (
        _is_setting(label, names) or not profile.has_words(row)
    ):
        return None
    is_title = width > 1 and filled(row) == 1 and label
    is_remote_comment = not is_plain and (start - at > 3 or len(names) * 2 < width)
    if is_title or is_remote_comment or len(names) * 3 < width:
        return None
    # The first column often has no name, so a blank there counts as half a name.
    coverage = len(names) + (not label) / 2
    is_names = not (is_units(row) or is_detail(row, profile))
    return coverage * 2 > width, is_plain, is_names, coverage, len(set(names))


def _is_setting(label: str, cells: list[str]) -> bool:
    """Whether a row is a key and its value, as in "Gain,5" or "Operator:,Kim"."""
    if len(cells) < 2:
        return False
    is_pair = len(cells) == 2 and sum(cell_kind(cell) in _FIGURES for cell in cells) == 1
    has_one_colon = label.endswith(":") and not cells[-1].endswith(":")
    return has_one_colon or (is_pair and not names_labels(label))


def opens_with_names(rows: list[Row], start: int, profile: Profile) -> bool:
    """Whether the first row is a header although it holds numbers, as in "Dose,1,2,5"."""
    row, below = rows[start], rows[start + 1 :]
    label = profile.label(row)
    if not below:
        return False
    if names_labels(label):  # a header, unless labels below end in the same word
        return not any(profile.label(other).endswith(label.split()[-1]) for other in below)
    if profile.has_words(row) and not any(map(profile.has_words, below)):
        values, words = profile.tally(row)
        return cell_kind(label) == "text" or words >= max(values, 2)
    # Years beside a blank corner, or the names 0, 1, 2 … that pandas gives to columns.
    if not label and not profile.starts_with_values:
        are_years = all(map(year_in, filter(None, row)))
        return are_years and bool(profile.label(below[0]))
    counted = [str(number) for number in range(len(row))]
    is_counted = len(row) > 2 and row in (counted, ["", *counted[:-1]])
    return is_counted and (not row[0] or not all(cell.isdigit() for cell in below[0]))
