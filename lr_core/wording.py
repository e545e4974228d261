"""How a number, a date or a list is put in words."""

import math
from collections.abc import Iterable
from datetime import date, datetime

MINUS = "−"
SCALES = {"trillion": 12, "billion": 9, "million": 6}
UNKNOWN = "not known"
DAYS_IN = {"year": 365.25, "month": 365.25 / 12, "day": 1.0, "hour": 1 / 24, "minute": 1 / 1440}


def number(value: float, digits: int = 3) -> str:
    """`value` for reading: `digits` significant digits, though whole units are never rounded."""
    if math.isnan(value):
        return UNKNOWN
    if math.isinf(value):
        return "no limit"
    size = abs(value)
    if size == 0:
        return "0"
    if not 1e-4 <= size < 1e15:
        return f"{value:.{digits}g}".replace("-", MINUS)
    decimals = max(0, digits - 1 - math.floor(math.log10(size)))
    text = f"{value:,.{decimals}f}"
    return (text.rstrip("0").rstrip(".") if decimals else text).replace("-", MINUS)


def signed(value: float, digits: int = 3) -> str:
    return ("+" if value > 0 else "") + spoken(value, digits)


def with_range(
    estimate: float, low: float, high: float, width: float | None = None
) -> tuple[str, str, str]:
    """An estimate and its bounds, with enough digits for a range of `width`, by default theirs."""
    width = high - low if width is None else width
    if not 0 < width < math.inf or not 1e-4 <= max(abs(low), abs(high)) < 1e15:
        return number(estimate, 6), number(low, 6), number(high, 6)
    # Three digits of the range's half-width: 36.7 (24.8 to 48.6), but 75.22 (70.07 to 80.37).
    decimals = min(max(0, 2 - math.floor(math.log10(width / 2))), 10)
    first, second, third = (
        f"{value:z,.{decimals}f}".replace("-", MINUS) for value in (estimate, low, high)
    )
    if decimals >= 10:  # a perfect fit, whose range is rounding error
        return number(estimate, 10), number(low, 10), number(high, 10)
    return first, second, third


def spoken(value: float, digits: int = 3) -> str:
    """`number`, with millions and more in words: "111 million"."""
    for word, power in SCALES.items():
        if 10**power <= abs(float(f"{value:.{digits}g}")) < 1e15:
            return f"{number(value / 10**power, digits)} {word}"
    return number(value, digits)


def about(value: float, margin: float = 0) -> str:
    """`value` rounded at the first digit that ± `margin` makes uncertain, to two to four digits."""
    digits = 4
    if 0 < margin < math.inf and 0 < abs(value) < math.inf:
        digits = min(max(_magnitude(value) - _magnitude(margin) + 1, 2), 4)
    return spoken(float(f"{value:.{digits}g}"), digits)


def spoken_range(
    estimate: float, low: float, high: float, *, spare: bool = False
) -> tuple[str, str, str]:
    """`with_range` for a sentence: rounded to two digits of the range's half-width.

    A figure that people check by hand gets a `spare` digit, if it is under a million.
    """
    margin, size = (high - low) / 2, max(abs(low), abs(high))
    if not (1e-4 <= size < 1e15 and margin > max(1e-8, size * 1e-12)):
        return spoken(estimate, 10 if margin < math.inf else 4), spoken(low, 10), spoken(high, 10)
    decimals = 1 + (spare and abs(estimate) < 1e6) - _magnitude(margin)

    def say(value: float) -> str:
        # However wide the range, a figure keeps its first two whole digits.
        own = max(decimals, min(1 - _magnitude(value), 0)) if value else decimals
        rounded = round(value, own)
        if abs(rounded) >= 1e6 and own <= -3:
            return spoken(rounded, 15)
        return f"{rounded:z,.{max(own, 0)}f}".replace("-", MINUS)

    return say(estimate), say(low), say(high)


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value)))


def percent(share: float) -> str:
    """0.953 as "95%". Only exactly all or nothing reads as 100% or 0%."""
    if math.isnan(share):
        return UNKNOWN
    if 0.9995 <= share < 1 - 1e-12:
        return "over 99.9%"
    if 1e-12 < abs(share) < 0.0005:
        return "under 0.1%"
    near_an_end = 0.99 < share < 1 - 1e-12 or 1e-12 < abs(share) < 0.01
    return f"{share:z,.{1 if near_an_end else 0}%}".replace("-", MINUS)


def moment(when: date) -> str:
    """A date as "4 Jan 2020", with the time of day if it has one."""
    text = f"{when.day} {when:%b} {when.year}"
    if isinstance(when, datetime) and (when.hour or when.minute or when.second):
        return f"{text} {when:%H:%M:%S}" if when.second else f"{text} {when:%H:%M}"
    return text


def period_for(days: float) -> tuple[str, float]:
    """The longest period that fits about three times into `days`, and its length in days."""
    fitting = (period for period in DAYS_IN.items() if days >= 2.9 * period[1])
    return next(fitting, ("second", 1 / 86_400))


def cell(value: object) -> str:
    """A value as the user would type it: no rounding to speak of, and 2018 without a comma."""
    if isinstance(value, date):
        return moment(value)
    if isinstance(value, float):
        return f"{value:z.12g}".replace("-", MINUS)
    return str(value)


def count(how_many: int, noun: str, plural: str | None = None) -> str:
    return f"{how_many:,} {noun if how_many == 1 else plural or noun + 's'}"


def listing(items: Iterable[object], joint: str = "and", most: int = 8) -> str:
    """Items as "a, b and c". A long list ends in "and 12 more"."""
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)
