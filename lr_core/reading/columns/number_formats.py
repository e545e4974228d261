"""Parses a cell shape such as "$(9,999.99)" or "9,9 kg" as a number format."""

import calendar
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from lr_core.reading.columns.cell_words import CURRENCY

_PLAIN_SIGNS = str.maketrans("−–—‒‐\u00a0\u202f\u2009’", "-----   '", "\0\u200b\u200e\u200f\ufeff")
_NUMBER = re.compile(
    rf"""'?(?P<limit>[<>≤≥]=?\ ?)?
    (?P<before>[-+(\ ]*)(?P<currency>{CURRENCY})?(?P<between>[-+(\ ]*)
    (?P<figure>9(?:[9.,]|[\ '](?=999))*|[.,]9+)(?:(?<=[.,])-+|(?<!,))
    (?:[eED](?P<exponent>[-+]?9{{1,3}}))?
    (?P<after>[-+]?(?:\ ?\))?)
    (?P<gap>\ ?)
    (?P<suffix>(?:°\ |sq\ |per\ )?(?:[^\W\d_]|[%‰°℃℉/·$£€¥₹₽¢.]){{1,12}}(?:(?<=m)9)?)??
    (?:\ ?(?P<currency_after>{CURRENCY}))?
    (?P<close>\)?)
    (?P<flag>\ ?(?:[*#†‡¹⁴]+|\([^\W\d]{{1,2}}\)|\[(?:note\ )?\w{{1,4}}\]))?""",
    re.VERBOSE,
)
_DASH = re.compile(rf"(?P<currency>{CURRENCY})? *-+ *(?P<currency_after>{CURRENCY})?")
_PADDED_DASH = re.compile(r" - {2,4}")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_MONTHS = [*calendar.month_name[1:], *calendar.month_abbr[1:]]
_TIME_WORDS = {"am", "pm", "sept", *map(str.lower, _MONTHS)}


@dataclass(frozen=True, eq=False)
class NumberShape:
    # For each decimal mark under which the shape is a number: that number, as Python writes it.
    templates: Mapping[str, str]
    currency: str = ""
    suffix: str = ""
    is_spaced: bool = False
    is_flagged: bool = False
    is_limit: bool = False
    is_bracketed: bool = False
    is_grouped: bool = False
    is_dash: bool = False

    @property
    def is_doubtful(self) -> bool:
        """Whether the value depends on the decimal mark, as that of 1,234 or 1.234 does."""
        return len(set(self.templates.values())) > 1

    @property
    def symbol(self) -> str:
        """The mark, point or comma, that an ambiguous shape contains."""
        return "." if "." in self.templates["."] else ","

    @property
    def has_decimals(self) -> bool:
        return any("." in template for template in self.templates.values())


@lru_cache(maxsize=4096)
def number_shape(shape: str) -> NumberShape | None:
    text = shape.translate(_PLAIN_SIGNS).strip()
    if dash := _DASH.fullmatch(text):
        currency = dash["currency"] or dash["currency_after"] or ""
        # An accounting format writes zero as a dash, with a currency sign or padding.
        is_zero = currency or _PADDED_DASH.fullmatch(shape)
        return NumberShape({".": "0", ",": "0"} if is_zero else {}, currency, is_dash=True)
    found = _NUMBER.fullmatch(text)
    if not found:
        return None
    suffix = (found["suffix"] or "").rstrip(".")
    signs = "".join(found.group("before", "between", "after", "close")).replace(" ", "")
    is_ordinal = suffix in _ORDINAL_ENDINGS and not found["gap"]
    if signs not in ("", "+", "-", "()") or is_ordinal or suffix.lower() in _TIME_WORDS:
        return None
    sign = "-" if signs in ("-", "()") else ""
    exponent = f"e{found['exponent']}" if found["exponent"] else ""
    figures = {mark: _figure(found["figure"], mark, not exponent) for mark in ".,"}
    templates = {mark: sign + figure + exponent for mark, figure in figures.items() if figure}
    if not templates:
        return None
    return NumberShape(
        templates,
        currency=found["currency"] or found["currency_after"] or "",
        suffix=suffix,
        is_spaced=bool(found["gap"]),
        is_flagged=bool(found["flag"]),
        is_limit=bool(found["limit"]) or "+" in found["after"],
        is_bracketed=signs == "()",
        is_grouped=bool(re.search("[ ']|[.,].*[.,]", found["figure"])),
    )


def _figure(figure: str, mark: str, may_be_grouped: bool) -> str | None:
    """The figure with a decimal point and no thousands marks. None if its marks are misplaced."""
    whole, _, fraction = figure.partition(mark)
    # The second grouping is India's: 12,34,567.
    is_grouped = re.fullmatch(r"9{1,3}([., '])999(\1[9]{3})*|99?(,99)+,999", whole)
    if fraction.strip("9") or (whole.strip("9") and not (may_be_grouped and is_grouped)):
        return None
    return "9" * whole.count("9") + (f".{fraction}" if fraction else "")
