"""Years, quarters, months and counts used as column headers."""

import re
from itertools import pairwise

from lr_core.reading.cells import COLUMNS_LOOKED_AT, Row, filled
from lr_core.reading.columns.cell_kinds import cell_kind
from lr_core.reading.columns.cell_patterns import LONGEST, shape_of
from lr_core.reading.columns.date_formats import date_shape
from lr_core.reading.columns.month_names import month_numbers
from lr_core.table.vocabulary import names_labels, names_time

# 2017, 2017年, X2017, FY 2017, 2017*, 2017p, "2017 [YR2017]" and "2017 (e)".
_YEAR = re.compile(
    r"(?:[XYF]|[FC]Y|YR|Year)?[ _]?((?:1[789]|2[01])\d\d)(?:\.0)?"
    r" ?(?:[年년*¹²³]+|г\.?|[eprfEPFA]|\[\w+\]|\(\w{1,4}\)|\d\))?"
)


def year_in(cell: str) -> str | None:
    found = _YEAR.fullmatch(cell)
    return found[1] if found else None


def _is_period(cell: str) -> bool:
    return bool(year_in(cell)) or cell_kind(cell) == "date"


def _named_months(row: Row) -> list[int]:
    """The positions of headers such as Oktober 2023, if one language explains four or more."""
    shapes = (date_shape(shape_of(cell[:LONGEST]), any_word=True) for cell in row)
    words = {at: shape.word for at, shape in enumerate(shapes) if shape and shape.word}
    is_run = len({row[at] for at in words}) == len(words) and len(set(words.values())) > 3
    months = month_numbers(set(words.values())) if is_run else {}
    return [at for at, word in words.items() if word in months]


def period_columns(row: Row) -> list[int]:
    """The positions of a run of years in order, or of different dates."""
    if months := _named_months(row):
        return months
    if not any(map(_is_period, row[:COLUMNS_LOOKED_AT])):
        return []
    periods = [at for at, cell in enumerate(row) if _is_period(cell)]
    years = [int(year) for at in periods if (year := year_in(row[at]))]
    if len(years) * 2 < len(periods):
        return periods if len({row[at] for at in periods}) == len(periods) else []
    is_ordered = years in (sorted(set(years)), sorted(set(years), reverse=True))
    # Other numbers in the row mean that these are measurements, such as wavelengths, not years.
    has_other_figures = any(cell_kind(cell) == "number" and not year_in(cell) for cell in row)
    return periods if is_ordered and not has_other_figures else []


def heads_with_figures(rows: list[Row], at: int) -> bool:
    """Whether a row is a header although it holds counts, years or dates."""
    return _heads_with_count(rows, at) or _heads_with_periods(rows, at)


def _is_under_names(rows: list[Row], at: int) -> bool:
    """Whether the nearest row above has a name of its own for each cell after the first."""
    above = next(filter(any, reversed(rows[:at])), [])
    pairs = zip(above[1:], rows[at][1:], strict=False)
    names = {name for name, cell in pairs if cell and cell_kind(name) == "text"}
    return len(names) == filled(rows[at][1:])


def _count_in(row: Row) -> int:
    """The length of the run 1, 2, 3 … in the row."""
    run = row[row.index("1") :] if "1" in row else []
    return next((at for at, cell in enumerate(run) if cell != str(at + 1)), len(run))


def _heads_with_count(rows: list[Row], at: int) -> bool:
    """Whether a row that is mostly 1, 2, 3 … opens a block that has no other header."""
    row, count = rows[at], _count_in(rows[at])
    if count < (5 if row and row[0] else 3) or count * 2 <= filled(row) or at + 1 == len(rows):
        return False
    opens_block = not at or filled(rows[at - 1]) < count
    has_no_figure = row[0] == "1" or cell_kind(row[0]) not in ("number", "date")
    is_alone = _count_in(rows[at + 1]) < count
    return opens_block and has_no_figure and is_alone and not _is_under_names(rows, at)


def _heads_with_periods(rows: list[Row], at: int) -> bool:
    """Whether a row is a header of years or dates, over columns that hold other values."""
    row = rows[at][:COLUMNS_LOOKED_AT]
    columns = period_columns(row) if sum(map(_is_period, row)) > 1 else []
    if len(columns) < 2:
        return False
    years = [int(year) for column in columns if (year := year_in(row[column]))]
    steps = {abs(later - earlier) for earlier, later in pairwise(years)}
    is_run = steps == {1} or (len(columns) > 2 and max(steps, default=0) <= 10)
    # Years that are not a run need a first cell that is blank or names labels, such as Country.
    # Otherwise they may be amounts.
    has_corner = not row[0] or names_labels(row[0])
    is_named_already = _is_under_names(rows, at) and (not has_corner or names_time(row[0]))
    if is_named_already or not (is_run or has_corner):
        return False
    below = rows[at + 1 : at + 12]
    under = [cells[column] for cells in below for column in columns[-20:] if column < len(cells)]
    under = [cell for cell in under if cell]
    alike = sum(map(_is_period, under))
    is_long_run = steps == {1} and len(years) > 3
    return alike * 2 < len(under) or (is_long_run and (alike < len(under) or not under))
