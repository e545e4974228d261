"""A workbook's values as text that reads back exactly, on one scale for each column."""

import re
from datetime import date, datetime, time, timedelta
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lr_core.table.phrases.files import FileNote

# The parts of a number format that are not format codes: quoted or escaped text, and colours.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]', re.IGNORECASE)
_BARE = (int, float)
# Before 1927, a date is more likely a number that was given a date's format by mistake.
_FIRST_DAY_NUMBER = 10_000
_TEN_YEARS = 3653


class Percentage(float):
    """A fraction that the workbook shows as a percentage."""


class _Uncalculated:
    """A formula that no spreadsheet program has worked out yet."""


UNCALCULATED = _Uncalculated()


def format_codes(number_format: str) -> str:
    return _LITERAL.sub("", number_format).lower()


def text_column(cells: list[Any], day_zero: datetime) -> tuple[pa.Array, bool, list[FileNote]]:
    """A column as text, whether it holds non-integer numbers, and the notes on its conversion."""
    types = set(map(type, cells)) - {type(None)}
    notes = [FileNote.UNCALCULATED] if _Uncalculated in types else []
    if types <= {float}:
        numbers = pa.array(cells, pa.float64())
        # Arrow writes long whole numbers, such as 202401051200, with an exponent.
        if (pc.max(pc.abs(numbers)).as_py() or 0) < 1e10:
            return numbers.cast(pa.string()), True, notes
    has_bare = not types.isdisjoint(_BARE)
    if has_bare and Percentage in types:
        scale = Percentage if _are_percentages(cells) else float
        cells = [scale(cell) if type(cell) in (*_BARE, Percentage) else cell for cell in cells]
        notes.append(FileNote.NO_PERCENTAGES if scale is float else FileNote.ALL_PERCENTAGES)
    elif has_bare and (timed := _with_day_numbers(cells, day_zero)) != cells:
        cells = timed
        notes.append(FileNote.DAY_NUMBERS)
    texts = pa.array(cells if types == {str} else list(map(as_text, cells)), pa.string())
    has_fractions = Percentage in types or any(type(cell) is float and cell % 1 for cell in cells)
    is_blank = pc.equal(pc.utf8_trim_whitespace(texts), "")
    return pc.if_else(is_blank, None, texts), has_fractions, notes


def _are_percentages(cells: list[Any]) -> bool:
    """Whether most of the numbers are formatted so, and the rest are of their size."""
    shown = [abs(cell) for cell in cells if type(cell) is Percentage]
    bare = [abs(cell) for cell in cells if type(cell) in _BARE]
    return len(shown) >= len(bare) and max(bare) <= 10 * max(1, *shown)


def _with_day_numbers(cells: list[Any], zero: datetime) -> list[Any]:
    """Converts bare numbers to dates if near the column's dates, or to times if most are times."""
    days = [cell.toordinal() - zero.toordinal() for cell in cells if isinstance(cell, date)]
    start: datetime | timedelta
    if (days and min(days) >= _FIRST_DAY_NUMBER) or len(days) * 2 > len(cells):
        reach = max(_TEN_YEARS, max(days) - min(days))
        start, low = zero, max(min(days) - reach, _FIRST_DAY_NUMBER)
        high = min(max(days) + reach, (datetime.max - zero).days)
    elif sum(isinstance(cell, time | timedelta) for cell in cells) * 2 >= len(cells):
        start, low, high = timedelta(), 0, 1
    else:
        return cells
    return [
        after(start, cell) if type(cell) in _BARE and low <= cell < high else cell for cell in cells
    ]


def after(start: datetime | timedelta, days: float) -> datetime | timedelta:
    """`start` plus `days`, rounded to the millisecond, which is about a day number's precision."""
    return start + timedelta(milliseconds=round(days * 86_400_000))


def as_text(cell: Any) -> str:
    if isinstance(cell, Percentage):
        return f"{cell * 100:.15g}%"
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0") if abs(cell) < 1e15 else f"{cell:.16e}"
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime):
        return str(cell).removesuffix(" 00:00:00")
    if isinstance(cell, time):
        cell = datetime.combine(date.min, cell) - datetime.min
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(abs(cell.total_seconds()), 3), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
        return f"-{clock}" if cell.days < 0 else clock
    # A spreadsheet error has its text in `value`.
    return "" if cell is None or cell is UNCALCULATED else str(getattr(cell, "value", cell))
