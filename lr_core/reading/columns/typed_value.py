"""A number typed into a box, read as a cell of a file would be."""

import math
import unicodedata

from lr_core import wording
from lr_core.errors import DataError
from lr_core.reading.columns import units
from lr_core.reading.columns.cell_patterns import LONGEST, shape_of
from lr_core.reading.columns.cell_words import POWERS
from lr_core.reading.columns.column import brief
from lr_core.reading.columns.number_formats import number_shape


def read_number(text: str, decimal: str | None, unit: str = "") -> float:
    """Parses a typed number. `decimal`, the column's mark, only settles a text such as 1,234."""
    text = "".join(str(unicodedata.decimal(letter, letter)) for letter in text.strip())
    shape = number_shape(shape_of(text)) if len(text) <= LONGEST else None
    if not shape or shape.is_limit or shape.is_dash or shape.is_flagged:
        raise DataError(f"“{brief(text)}” is not a number. Type one such as 12 or 0.5.")
    suffix = shape.suffix.replace("9", text[-1])  # the shape of m2 and m3
    known = [*unit.replace("/", " /", 1).split(), unit] if unit else ["%", shape.currency]
    is_own = not shape.suffix or any(units.ratio(suffix, its) == 1 for its in known)
    # Beside a unit, a letter such as the m in 5 m is more likely another unit than a multiple.
    is_multiple = shape.suffix in POWERS and (shape.currency or shape.suffix != "m")
    if shape.currency not in ("", *known) or not (is_own or is_multiple):
        wanted = f"in {unit}" if unit else "with no unit"
        raise DataError(f"“{text}” is in another unit. Type a number {wanted}.")
    digits = [letter for letter in text if letter.isdecimal()]
    readings = {
        mark: float(template.replace("9", "{}").format(*digits))
        for mark, template in shape.templates.items()
    }
    if shape.is_doubtful and digits[0] == "0":  # no group of thousands starts with 0
        decimal = shape.symbol
    elif shape.is_doubtful and not decimal and shape.symbol == ",":
        either = " or ".join(map(wording.cell, readings.values()))
        raise DataError(f"“{text}” could be {either}. Type the one that you mean.")
    value = readings.get(decimal or ".", next(iter(readings.values())))
    value = value if is_own else float(f"{value * 10 ** POWERS[shape.suffix]:.15g}")
    if not math.isfinite(value):
        raise DataError(f"“{text}” is too large.")
    return value
