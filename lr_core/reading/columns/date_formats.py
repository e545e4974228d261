"""What a shape such as "99/99/9999 99:99" or "Q9 9999" says as a date."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from lr_core.reading.columns.month_names import ZONES, month_number

# The only order of a shape that leaves no doubt.
FIXED = ""

_NAME = r"(?P<name>[^\W\d_]{3,12})\.?"
_DAY = r"(?P<d>99?)(?:st|nd|rd|th|er|º)?"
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
_PATTERNS = [
    *(("day", day + _CLOCK) for day in _DAYS),
    ("day", rf"{_YEAR}(?P<m>99)(?P<d>99)[T _](?P<H>99)(?P<M>99)(?P<S>99)?(?P<zone>Z)?"),
    ("day", rf"\w{{3}} {_NAME} +{_DAY} (?P<H>99):(?P<M>99):(?P<S>99) (?:UTC )?{_YEAR}"),
    ("week", rf"{_YEAR}[- ]?W(?P<w>99?)"),
    ("month", rf"{_YEAR}(?:[-/]|[- ]?[Mm])(?P<m>99?)"),
    ("month", rf"{_YEAR} ?[年년] ?(?P<m>99?) ?[月월]"),
    ("month", rf"(?P<m>99?)[-/]{_YEAR}"),
    ("month", rf"{_NAME}{_GAP}{_YEAR}"),
    ("month", rf"{_NAME}(?:[-/]| ?')(?P<y>99)"),
    ("month", rf"{_YEAR}{_GAP}{_NAME}"),
    ("quarter", rf"{_YEAR}[-/: ]?(?:[QqKT]|Qtr ?|Quarter )(?P<q>9)"),
    ("quarter", rf"{_YEAR}[- ](?P<q>9)Q"),
    ("quarter", rf"(?:[QqT]|Qtr ?|Quarter )(?P<q>9)[-/ ]?{_YEAR}"),
    ("quarter", r"Q(?P<q>9)[-/ ']{1,2}(?P<y>99)"),
    ("quarter", rf"(?P<q>9)(?:Q|(?:st|nd|rd|th|\.) (?i:quarter|quartal))[- ]?{_ANY_YEAR}"),
    ("half-year", rf"{_YEAR}[- ]?[HS](?P<h>9)"),
    ("half-year", rf"[HS](?P<h>9)[- ]{_YEAR}"),
    ("year", rf"{_YEAR}[年년]?"),
]
# These could as well be versions or plain numbers, so they need a reason to be read as dates.
_WHEN_EXPECTED = [
    ("day", rf"(?P<a>99?)(?P<by>\.)(?P<b>99?)\.(?P<c>99){_CLOCK}"),
    ("day", rf"{_YEAR}(?P<m>99)(?P<d>99)(?P<H>99)(?P<M>99)?(?P<S>99)?"),
    ("month", rf"(?P<m>99)\.{_YEAR}"),
    ("month", rf"{_NAME} ?(?P<y>99)"),
    ("month", rf"(?P<y>99)[- ]{_NAME}"),
    ("month", rf"{_WEEKDAY}{_NAME}{_GAP}{_DAY}"),
    ("month", rf"{_WEEKDAY}{_DAY}{_GAP}{_NAME}"),
]
_COMPACT = {
    "999999": {"ymd": "yymmdd", "ym": "yyyymm", "dmy": "ddmmyy", "mdy": "mmddyy"},
    "99999999": {"ymd": "yyyymmdd", "dmy": "ddmmyyyy", "mdy": "mmddyyyy"},
}


@dataclass(frozen=True)
class DateShape:
    # For each possible order, what each digit stands for: {"dmy": "ddmmyyyy", "mdy": "mmddyyyy"}.
    # q, h and w are quarter, half and week; H, M, S and f the clock; Z and z the zone's offset.
    roles: Mapping[str, str]
    period: str = "day"
    month: int | None = None
    half_day: str = ""
    zone: str = ""
    offset_sign: int = 0
    is_dotted: bool = False
    is_compact: bool = False
    # A month's name and one short figure, as in Mar-10.
    could_lack_year: bool = False


@lru_cache(maxsize=4096)
def date_shape(shape: str, expected: bool = False) -> DateShape | None:
    text = " ".join(shape.split())
    if expected and text in _COMPACT:
        return DateShape(_COMPACT[text], is_compact=True)
    # Most cells are turned away here, which spares a clean file from compiling the patterns.
    if not expected and ("99" not in text or re.fullmatch(r"-?9*\.9*|-?9{,3}|9{5,}", text)):
        return None
    for period, pattern in _PATTERNS + _WHEN_EXPECTED if expected else _PATTERNS:
        found = re.fullmatch(pattern, text)
        if not found:
            continue
        parts = {name: part for name, part in found.groupdict().items() if part}
        month = month_number(parts["name"]) if "name" in parts else None
        if "name" in parts and not month:
            continue
        return DateShape(
            _roles(found),
            period,
            month,
            half_day=parts.get("half", "")[:1].lower(),
            zone=parts.get("zone", ""),
            offset_sign={"+": 1, "-": -1}.get(parts.get("sign", ""), 0),
            is_dotted=parts.get("by") == ".",
            is_compact=text.isdigit(),
            could_lack_year=bool(month) and text.count("9") <= 2 and "'" not in text,
        )
    return None


def _roles(found: re.Match[str]) -> dict[str, str]:
    letters = [name for name, part in found.groupdict().items() if part and len(name) == 1]
    roles = "".join(name * len(found[name]) for name in sorted(letters, key=found.start))
    if "a" not in roles:
        return {FIXED: roles}
    could_start_with_year = roles.count("a") == roles.count("c")
    orders = ("dmy", "mdy", "ymd") if could_start_with_year else ("dmy", "mdy")
    return {order: roles.translate(str.maketrans("abc", order)) for order in orders}
