"""Refuses text that splits into cells but is no table."""

import re
from collections import Counter
from itertools import islice
from statistics import median

from lr_core.errors import DataError
from lr_core.reading.cells import Row
from lr_core.reading.columns.cell_kinds import is_comment
from lr_core.reading.files.encoding import WAY_OUT
from lr_core.reading.files.separator import SPACES
from lr_core.reading.layout.find_table import Place

_ROWS_JUDGED = 20
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f\x7f-\x9f]")


def refuse_prose(place: Place, separator: str | None) -> None:
    text = "".join(cell[:200] for row in place.rows[:10] for cell in row[:20])
    if len(_CONTROL.findall(text)) * 25 > len(text):
        raise DataError(f"This file holds binary data, not a table. {WAY_OUT}")
    rows = (row for row in place.rows[place.start :] if any(row) and not is_comment(row))
    body = list(islice(rows, _ROWS_JUDGED))
    if not body or _has_values_in_columns(place, body, separator):
        return
    if separator == SPACES or not _is_table_of_text(place, body):
        raise DataError(f"This file holds running text, not a table of rows and columns. {WAY_OUT}")


def _has_values_in_columns(place: Place, body: list[Row], separator: str | None) -> bool:
    profile = place.profile
    # Splitting on spaces finds values in prose too, so where they are sparse, 90% of rows must fit.
    words_per_value = 2 if place.header is None else 3
    if separator == SPACES and len(profile.kinds) * words_per_value < len(profile.used):
        return len(body) > 1 and sum(map(profile.fits, body)) >= 0.9 * len(body)
    return all(map(profile.fits, body[:3])) or sum(map(profile.fits, body)) * 2 > len(body)


def _is_table_of_text(place: Place, body: list[Row]) -> bool:
    """Whether rows of text form a table: most have one length, with short cells or names."""
    lines = body if place.header is None else [place.rows[place.header], *body]
    width, count = Counter(map(len, lines)).most_common(1)[0]
    words = [len(" ".join(row).split()) / len(row) for row in lines]
    return count >= 0.8 * len(lines) and (median(words) <= 3 or (width > 1 and words[0] <= 3))
