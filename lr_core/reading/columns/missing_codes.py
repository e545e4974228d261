"""Figures that are not quantities: codes for "missing", and identifiers."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core import wording
from lr_core.reading.columns.cell_words import CURRENCY
from lr_core.reading.columns.column import Column, unread_cells
from lr_core.table.phrases.numbers import NumberAnswer, NumberNote, NumberQuestion, NumberReason
from lr_core.table.table import Question, Reply
from lr_core.table.vocabulary import MONEY, name_words

_CODE = re.compile(r"-9+(\.9+)?|99+(\.9+)?|-32768|-?32767")
_EXACT_UP_TO = 2.0**53


def bounds(values: np.ndarray) -> tuple[float, float]:
    return float(np.fmin.reduce(values)), float(np.fmax.reduce(values))


def identifier_remark(
    cells: pa.ChunkedArray, column: Column, low: float, high: float, name: str
) -> dict[str, str]:
    """The remark that explains why a column of digits must stay text. Empty if it need not."""
    if column.decimal or not low >= 0:
        return {}
    if high >= _EXACT_UP_TO and (long := _first_match(cells, r"^\s*[1-9]\d{14,}[1-9]0*\s*$")):
        return {NumberNote.LONG_DIGITS: long}
    is_padded = pc.starts_with(cells, "0")
    if not pc.any(is_padded).as_py() or re.search(r"(?i)day|doy", name):
        return {}
    # Two digits, such as 07, are months and hours more often than codes.
    code = _first_match(pc.unique(cells.filter(is_padded)), r"^0\d{2,}\s*$")
    return {NumberNote.LEADING_ZEROS: code} if code else {}


def _first_match(cells: pa.ChunkedArray, pattern: str) -> str | None:
    matches = pc.filter(cells, pc.match_substring_regex(cells, pattern))
    return matches[0].as_py().strip() if len(matches) else None


def without_guessed_codes(
    cells: pa.ChunkedArray, column: Column, ends: tuple[float, float], name: str, chosen: str | None
) -> Column:
    """Blanks outlying codes such as -999 if they are proven or `chosen`; else adds a doubt."""
    codes = [end for end in ends if _CODE.fullmatch(f"{end:.12g}")]
    if not codes or chosen == "values":
        return column
    values = column.values[~column.gaps()]
    # Exclude both candidates, or one would make the other look less extreme.
    rest = values[~np.isin(values, [end for end in codes if abs(end) >= 99])]
    is_money = bool(MONEY.intersection(name_words(name)) or re.search(CURRENCY, column.unit))
    for code in codes:
        others, is_code = rest[rest != code], column.values == code
        is_repeated = int(np.count_nonzero(is_code)) > 1
        if not _is_far(code, others, is_repeated) or (code > 0 and is_money and not chosen):
            continue
        written = wording.cell(code)
        if chosen or (not is_money and _is_proven(code, others, is_repeated)):
            remarks = {NumberNote.CODE: written, **column.remarks}
            column = replace(_blanked(cells, column, is_code), remarks=remarks)
            return without_guessed_codes(cells, column, bounds(column.values), name, chosen)
        answers = (
            Reply("missing", NumberAnswer.MISSING.format(code=written)),
            Reply("values", NumberAnswer.VALUE.format(code=written)),
        )
        text = NumberQuestion.CODE.format(column=name, code=written)
        column = replace(column, doubt=Question(name, "codes", text, answers))
    return column


def _is_far(code: float, rest: np.ndarray, is_repeated: bool) -> bool:
    if len(rest) < 2:
        return False
    low, high = bounds(rest)
    if code > 0:
        return code > 5 * max(high, -low) and (is_repeated or code > 100)
    if code > -99:
        return low >= 0 and is_repeated
    return low >= 0 or code < min(low - 2 * (high - low), 3 * low)


def _is_proven(code: float, rest: np.ndarray, is_repeated: bool) -> bool:
    """Whether a code surely means missing. Prices, counts and losses can be 99.99, 999 or -99."""
    digits = f"{code:.12g}"
    if not is_repeated or (rest == -code).any():
        return False
    if code > 0:
        return code > 999 and digits.endswith(".9") and len(rest) >= 10
    return code < -99 or (code == -99 and len(rest) >= 10)


def without_given_codes(cells: pa.ChunkedArray, column: Column, codes: Sequence[str]) -> Column:
    """Blanks the values that equal one of the user's codes as numbers: "-999" matches -999.0."""
    figures = [code.strip().replace("−", "-").replace(",", ".") for code in codes]
    values = [float(figure) for figure in figures if re.fullmatch(r"[-+]?\d*\.?\d+", figure)]
    return _blanked(cells, column, np.isin(column.values, values))


def _blanked(cells: pa.ChunkedArray, column: Column, is_code: np.ndarray) -> Column:
    unread = unread_cells(cells, np.flatnonzero(is_code), NumberReason.MARKED_MISSING)
    values = np.where(is_code, np.nan, column.values)
    return replace(column, values=values, unread=column.unread + unread)
