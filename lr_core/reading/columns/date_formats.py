"""Parses a cell shape such as "99/99/9999 99:99" or "Q9 9999" as a date format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from lr_core.reading.columns.month_names import month_number
from lr_core.table.vocabulary import names_part

# Stands in for the order where a shape can be read in one way only.
FIXED = ""
# Hours ahead of UTC.
ZONES = {"Z": 0, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9}
ZONES |= {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
PERIODS = {"d": "day", "w": "week", "m": "month", "q": "quarter", "h": "half-year", "y": "year"}
# The letters that mark a week, month, quarter or half-year. S may be a semester or a semaine.
_MARKS = {
    "w": "w wk cw kw se sem s v 周 週 주",
    "m": "m 月 월",
    "q": "q t k kv trim",
    "h": "h s sem",
}

_LETTER = r"[^ -@\[-`{-~]"
_NAME = rf"(?P<word>{_LETTER}{{3,14}})\.?"
_MARK = rf"(?P<mark>{_LETTER}{{1,14}})\.?"
_ORDINAL = r"(?:st|nd|rd|th|er|e|º)?"
_DAY = rf"(?P<d>99?){_ORDINAL}"
_YEAR = r"(?P<y>9999)"
_ANY_YEAR = r"'?(?P<y>9999|99)"
_GAP = r"(?:[-/., ]{0,2}| de | of )"
_WEEKDAY = r"(?:[^\W\d_]{2,10}\.?,? )??"
_CLOCK = (
    r"(?:(?:T|,? +| at |[_:])(?P<H>99?)(?:[:.h](?P<M>99)(?:[:.](?P<S>99)(?:[.,:](?P<f>9+))?)?"
    r"|(?= ?[AaPp]))"
    r" ?(?P<half>[AaPp]\.?[Mm]\.?)?"
    rf" ?(?P<zone>{'|'.join(ZONES)})? ?(?:(?P<sign>[-+])(?P<Z>99?):?(?P<z>99)?)?(?: UTC)?)?"
)
_REMARK = r"(?P<remark> ?(?:[*†‡]+|\(.*\)|\[.*\]|[eprfEPRFг]\.?)| (?i:est|prov|prel|rev)\w*\.?)?"
_DAYS = (
    rf"{_YEAR}(?P<by>[-/.]) ?(?P<m>99?)(?P=by) ?(?P<d>99?)\.?",
    rf"{_YEAR} ?[年년] ?(?P<m>99?) ?[月월] ?(?P<d>99?) ?[日일]",
    rf"{_WEEKDAY}(?P<a>99?)(?P<by>[-/.]) ?(?P<b>99?)(?P=by) ?(?P<c>9999)\.?",
    rf"{_WEEKDAY}(?P<a>99?)(?P<by>[-/])(?P<b>99?)(?P=by)(?P<c>99)",
    r"(?P<a>99)(?P<by>\.)(?P<b>99)\.(?P<c>99)",
    rf"{_WEEKDAY}{_DAY}{_GAP}{_NAME}{_GAP}{_ANY_YEAR}",
    rf"{_WEEKDAY}{_NAME}{_GAP}{_DAY}[-/., ]{{1,2}}{_ANY_YEAR}",
    rf"{_YEAR}{_GAP}{_NAME}{_GAP}{_DAY}",
    rf"{_YEAR}(?P<m>99)(?P<d>99)(?=[T ])",
)
# n counts weeks, months, quarters or halves. A mark beside it says which.
_PATTERNS = [
    rf"{_YEAR}(?:[年년] ?第?|[-/:., ]{{1,3}})(?P<n>99?){_ORDINAL}\.? ?{_MARK}",
    rf"{_YEAR}[-/:._ ]{{0,3}}{_MARK}[- ]?(?P<n>99?)",
    rf"{_MARK} ?(?P<n>99?)[-/.,_ ]{{0,3}}{_YEAR}",
    r"(?P<mark>Q|W|KW) ?(?P<n>99?)[-/ ']{1,2}(?P<y>99)",
    rf"(?P<n>9){_ORDINAL}\.? ?{_MARK}[- ]?{_YEAR}",
    r"(?P<n>9)(?P<mark>Q)[- ]?'?(?P<y>99)",
    *(day + _CLOCK for day in _DAYS),
    rf"{_YEAR}(?P<m>99)(?P<d>99)[T _](?P<H>99)(?P<M>99)(?P<S>99)?(?P<zone>Z)?",
    rf"\w{{3}} {_NAME} +{_DAY} (?P<H>99):(?P<M>99):(?P<S>99) (?:UTC )?{_YEAR}",
    rf"{_YEAR}[-/](?P<n>99?)",
    rf"(?P<n>99?)[-/]{_YEAR}",
    rf"{_NAME}{_GAP}{_YEAR}",
    rf"{_NAME}(?:[-/]| ?')(?P<y>99)",
    rf"{_YEAR}{_GAP}{_NAME}",
    rf"{_YEAR}[年년]?",
]
# These also match version numbers and plain numbers, so they apply only where dates are expected.
_WHEN_EXPECTED = [
    rf"(?P<a>99?)(?P<by>\.)(?P<b>99?)\.(?P<c>99){_CLOCK}",
    rf"{_YEAR}(?P<m>99)(?P<d>99)(?P<H>99)(?P<M>99)?(?P<S>99)?",
    rf"(?P<n>99?)\.{_YEAR}",
    rf"{_YEAR}[., ](?P<n>99?)",
    rf"{_YEAR}(?P<n>9)",
    rf"{_NAME} ?(?P<y>99)",
    rf"(?P<y>99)[- ]{_NAME}",
    rf"{_WEEKDAY}{_NAME}{_GAP}{_DAY}",
    rf"{_WEEKDAY}{_DAY}{_GAP}{_NAME}",
]
_COMPACT = {
    "999999": {"ymd": "yymmdd", "ym": "yyyymm", "yw": "yyyyww", "dmy": "ddmmyy", "mdy": "mmddyy"},
    "99999999": {"ymd": "yyyymmdd", "dmy": "ddmmyyyy", "mdy": "mmddyyyy"},
}
_COMPACT["999999"]["yq"] = "yyyyqq"


@dataclass(frozen=True)
class DateShape:
    # For each possible order, what each digit stands for: {"dmy": "ddmmyyyy", "mdy": "mmddyyyy"}.
    # q, h and w are quarter, half and week; H, M, S and f the clock; Z and z the zone's offset.
    roles: Mapping[str, str]
    # The word in the place of a month's name, and its month once that is known.
    word: str = ""
    month: int | None = None
    half_day: str = ""
    zone: str = ""
    offset_sign: int = 0
    is_dotted: bool = False
    is_compact: bool = False
    has_remark: bool = False
    # A month's name and one short figure, as in Mar-10.
    could_lack_year: bool = False

    def roles_in(self, order: str) -> str:
        return self.roles.get(FIXED) or self.roles.get(order, "")

    def period(self, order: str = FIXED) -> str:
        letters = self.roles_in(order) + ("m" if self.word else "")
        if self.could_lack_year:
            letters = "d" if order == "md" else "m"
        return next((period for letter, period in PERIODS.items() if letter in letters), "")


@lru_cache(maxsize=4096)
def date_shape(shape: str, expected: bool = False, any_word: bool = False) -> DateShape | None:
    """The date format that a shape matches, or None.

    `expected` also allows ambiguous formats. `any_word` accepts any word as the month's name, for
    the caller to look up in other languages.
    """
    text = " ".join(shape.split())
    if expected and text in _COMPACT:
        return DateShape(_COMPACT[text], is_compact=True)
    # Most cells are turned away here, which spares a clean file from compiling the patterns.
    if not expected and ("99" not in text or re.fullmatch(r"-?9*\.9*|-?9{,3}|9{5,}", text)):
        return None
    for pattern in _PATTERNS + _WHEN_EXPECTED if expected else _PATTERNS:
        found = re.fullmatch(pattern + _REMARK, text)
        if not found or not (roles := _roles(found)):
            continue
        parts = found.groupdict("")
        word = parts.get("word", "")
        # An unknown word that is joined to a year, as in Sales2024, is a name.
        is_name = not expected and re.fullmatch(f"{_LETTER}+9999", text)
        if word and not month_number(word) and (is_name or not any_word):
            continue
        return DateShape(
            roles,
            word,
            month_number(word),
            half_day=parts.get("half", "")[:1].lower(),
            zone=parts.get("zone", ""),
            offset_sign={"+": 1, "-": -1}.get(parts.get("sign", ""), 0),
            is_dotted=parts.get("by") == ".",
            is_compact=text.isdigit(),
            has_remark=bool(parts["remark"]),
            could_lack_year=bool(word) and len(roles[FIXED]) <= 2 and "'" not in text,
        )
    return None


def _roles(found: re.Match[str]) -> dict[str, str]:
    letters = [name for name, part in found.groupdict().items() if part and len(name) == 1]
    roles = "".join(name * len(found[name]) for name in sorted(letters, key=found.start))
    if "n" in roles:
        mark = found.groupdict().get("mark")
        units = [unit for unit in _MARKS if not mark or _marks(mark, unit)]
        return {f"y{unit}" if units[1:] else FIXED: roles.replace("n", unit) for unit in units}
    if "a" not in roles:
        return {FIXED: roles}
    could_start_with_year = roles.count("a") == roles.count("c")
    orders = ("dmy", "mdy", "ymd") if could_start_with_year else ("dmy", "mdy")
    return {order: roles.translate(str.maketrans("abc", order)) for order in orders}


def _marks(word: str, unit: str) -> bool:
    return word.lower() in _MARKS[unit].split() or names_period(word, unit)


def names_period(name: str, unit: str) -> bool:
    return unit != "h" and names_part(name, PERIODS[unit])
