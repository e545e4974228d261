"""Refuses text that splits into cells but is no table."""

import re
from collections import Counter
from statistics import mean, median

from lr_core.errors import DataError
from lr_core.reading.cells import Row
from lr_core.reading.columns.cell_kinds import is_comment
from lr_core.reading.files.encoding import WAY_OUT
from lr_core.reading.files.separator import SPACES
from lr_core.reading.layout.find_table import Place

_ROWS_JUDGED = 60
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f\x7f-\x9f]")
_CODE = re.compile(r"[{}:(]$|^(def|import|from|return|[#.]\w+) |\w\(.*\);?$| = |^\w+=|^<.*>$")


def refuse_prose(place: Place, separator: str | None) -> None:
    text = "".join(cell[:200] for row in place.rows[:25] for cell in row[:20])
    if len(_CONTROL.findall(text)) * 25 > len(text):
        raise DataError(f"This file holds binary data, not a table. {WAY_OUT}")
    body = [row for row in place.rows[place.start :] if any(row) and not is_comment(row)]
    if body and not _is_tabular(place, body[:_ROWS_JUDGED], separator):
        raise DataError(f"This file holds running text, not a table of rows and columns. {WAY_OUT}")


def _is_tabular(place: Place, body: list[Row], separator: str | None) -> bool:
    profile = place.profile
    titles = sum(any(row) and not is_comment(row) for row in place.rows[: place.start])
    # Rows with no values at all, such as "Europe,,,", say nothing either way.
    telling = [row for row in body if len(row) < len(profile.used) or any(profile.tally(row))]
    fits = [profile.fits(row) for row in telling] or [False]
    # A sentence with a figure in it is no row.
    most_words = 1 if place.header is None else 2
    has_many_words = len(profile.kinds) * (1 + most_words) < len(profile.used)
    is_steady = len(body) > 1 and sum(fits) >= 0.9 * len(fits) and titles <= 4
    if separator == SPACES and has_many_words and not is_steady:
        return False
    # A few rows of figures at the foot of pages of text are not what the file is about.
    opens_with_data = all(fits[: 3 if place.header is None else 2])
    is_the_subject = sum(fits) * 8 >= titles or (separator != SPACES and fits[:3] == [True] * 3)
    if (opens_with_data or sum(fits) * 2 > len(fits)) and is_the_subject:
        return True
    if titles > 6 or separator == SPACES:
        return False
    lines = body if place.header is None else [place.rows[place.header], *body]
    width, count = Counter(map(len, lines)).most_common(1)[0]
    is_code = sum(bool(_CODE.search(" ".join(row)[:200])) for row in lines) * 3 > len(lines)
    words = [len(" ".join(row).split()) / len(row) for row in lines]
    if width == 1:
        return count == len(lines) and mean(words) < 3.5 and not is_code
    return count >= 0.8 * len(lines) and min(median(words), words[0]) <= 2.5
