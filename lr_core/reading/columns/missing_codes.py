"""Figures that are not quantities: codes for "missing", and identifiers."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core import wording
from lr_core.reading.columns.column import MARKED_MISSING, Column, unread_cells

_CODE = re.compile(r"-9+(\.9+)?|99+(\.9+)?|-32768|-?32767")
_EXACT_UP_TO = 2.0**53


def bounds(values: np.ndarray) -> tuple[float, float]:
    return float(np.fmin.reduce(values)), float(np.fmax.reduce(values))


def identifier_remark(
    cells: pa.ChunkedArray, column: Column, low: float, high: float, name: str
) -> dict[str, str]:
    """Why a column of digits must stay text, if it must."""
    if column.proves or column.question or column.is_likely or not low >= 0:
        return {}
    if high >= _EXACT_UP_TO and (long := _first_match(cells, r"^\s*[1-9]\d{14,}[1-9]0*\s*$")):
        return {"Kept {columns} as text: {example} has too many digits for a number.": long}
    is_padded = pc.starts_with(cells, "0")
    if not pc.any(is_padded).as_py() or re.search(r"(?i)day|doy", name):
        return {}
    padded = pc.filter(cells, is_padded)
    # Two digits, such as 07, are months and hours more often than codes.
    is_long = pc.max(pc.binary_length(padded)).as_py() > 2
    if is_long and (code := _first_match(padded, r"^0\d{2,}\s*$")):
        return {"Kept {columns} as text, because of leading zeros as in {example}.": code}
    return {}


def _first_match(cells: pa.ChunkedArray, pattern: str) -> str | None:
    matches = pc.filter(cells, pc.match_substring_regex(cells, pattern))
    return matches[0].as_py().strip() if len(matches) else None


def without_guessed_codes(
    cells: pa.ChunkedArray, column: Column, low: float, high: float
) -> Column:
    """A repeated run of nines, far outside the rest of its column, means "missing"."""
    for code in (low, high):
        if not _CODE.fullmatch(f"{code:.12g}"):
            continue
        is_code = column.values == code
        rest = column.values[~is_code & ~column.gaps()]
        if not _is_far(code, rest, column.unit):
            continue
        if np.count_nonzero(is_code) == 1 or (code > 0 and _end_in_nines(rest)):
            sentence = (
                "Kept {example} in {columns} as a value, though it may be a code for missing."
            )
            return replace(column, remarks={**column.remarks, _filled_in(sentence, code): ""})
        column = _blanked(cells, column, is_code)
        sentence = "Read {example} as missing in {columns}: it lies far outside the other values."
        column = replace(column, remarks={**column.remarks, _filled_in(sentence, code): ""})
        return without_guessed_codes(cells, column, *bounds(column.values))
    return column


def _end_in_nines(values: np.ndarray) -> bool:
    """Among 19, 29 and 49.99, 999 is one more price."""
    different = np.unique(values[:1000])
    nines = sum(f"{value:.12g}".endswith("9") for value in different)
    return nines >= 3 and nines * 2 > len(different)


def _filled_in(sentence: str, code: float) -> str:
    return sentence.replace("{example}", wording.cell(code))


def _is_far(code: float, rest: np.ndarray, unit: str) -> bool:
    # A second code must not hide the first.
    ends = [end for end in (bounds(rest) if len(rest) else ()) if abs(end) >= 99]
    rest = rest[~np.isin(rest, [end for end in ends if _CODE.fullmatch(f"{end:.12g}")])]
    if len(rest) < 2:
        return False
    low, high = bounds(rest)
    spread = high - low
    if code > 0:  # 99 and 999 are also marks and prices, so they must be very far out
        return not unit and spread > 0 and code > max(high + 10 * spread, 5 * max(high, -low))
    if low >= 0 and code <= -99 and len(rest) >= 10:
        return not (rest == -code).any()  # else a refund
    return code < low - 2 * spread and code < 3 * low and (code <= -99 or len(rest) >= 10)


def without_given_codes(cells: pa.ChunkedArray, column: Column, codes: Sequence[str]) -> Column:
    """The code "-999" also stands for -999.0 and -999,00."""
    figures = [code.strip().replace("−", "-").replace(",", ".") for code in codes]
    values = [float(figure) for figure in figures if re.fullmatch(r"[-+]?\d*\.?\d+", figure)]
    return _blanked(cells, column, np.isin(column.values, values))


def _blanked(cells: pa.ChunkedArray, column: Column, is_code: np.ndarray) -> Column:
    unread = unread_cells(cells, np.flatnonzero(is_code), MARKED_MISSING)
    values = np.where(is_code, np.nan, column.values)
    return replace(column, values=values, unread=column.unread + unread)
