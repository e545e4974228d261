"""Which units are the same, and which convert exactly."""

import re
from fractions import Fraction

from lr_core.reading.columns.cell_words import UNIT_CELL

_PREFIXES = {"n": -9, "µ": -6, "μ": -6, "u": -6, "m": -3, "c": -2, "": 0, "k": 3, "M": 6, "G": 9}
_METRIC = re.compile(r"([nµμumckMG]?)(g|m|l|s|M|V|A|W|Wh|J|N|Pa|Hz|mol|bar)")
_OTHERS = {
    name: (base, Fraction(size))
    for names, base, size in (
        ("sec second", "s", "1"),
        ("min minute", "s", "60"),
        ("h hr hour", "s", "3600"),
        ("d day", "s", "86400"),
        ("wk week", "s", "604800"),
        ("mo month", "M", "1"),
        ("Y y yr year", "M", "12"),
        ("lb", "g", "453.59237"),
        ("oz", "g", "28.349523125"),
    )
    for name in names.split()
}


def ratio(unit: str, other: str) -> float | None:
    """How many of `other` make one `unit`, if that is certain."""
    (base, size), (other_base, other_size) = _base_and_size(unit), _base_and_size(other)
    return float(size / other_size) if base == other_base else None


def _base_and_size(unit: str) -> tuple[str, Fraction]:
    """A unit's base unit and its size in that base. Plurals and case are ignored where safe."""
    unit = unit.replace(" ", "").replace("L", "l").replace("²", "2").replace("³", "3")
    word = unit.lower().removesuffix("s") if len(unit) > 2 else unit
    if word in _OTHERS:
        return _OTHERS[word]
    if metric := _METRIC.fullmatch(unit) or _METRIC.fullmatch(word.lower() if unit[1:] else ""):
        return metric[2], Fraction(10) ** _PREFIXES[metric[1]]
    return word, Fraction(1)


def is_no_label(suffix: str) -> bool:
    """Whether these letters are a unit even straight after a whole number, as in 5kg but not 7A."""
    is_known = len(suffix) > 1 and (UNIT_CELL.fullmatch(suffix.lower()) or ratio(suffix, "s"))
    is_known = is_known or (len(suffix) > 1 and UNIT_CELL.fullmatch(suffix))
    return bool(is_known) or suffix in ("g", "m", "h", "l") or not suffix.isalpha()


def is_hundredth(suffix: str, currency: str) -> bool:
    if re.fullmatch("p|pence", suffix, re.IGNORECASE):
        return bool(re.search("£|GBP", currency))
    is_cent = re.fullmatch("¢|c|cts?|cents?", suffix, re.IGNORECASE)
    return bool(is_cent and re.search(r"[$€]|EUR|ZAR|\b(?:US|CA|AU|NZ|SG|HK)D", currency))
