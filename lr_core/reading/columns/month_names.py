"""Looks up month names. Languages other than English are loaded from CLDR on demand."""

import re
from collections.abc import Collection, Iterable
from functools import cache

from lr_core.table.vocabulary import folded

_ENGLISH = "january february march april may june july august september october november december"
# Countries whose months differ from those of their language.
_REGIONS = ("de_AT", "es_PE", "ar_MA", "ar_SY", "pt_PT")
# A language is accepted if it matches all the words, or at least this many.
_SURELY_MONTHS = 6


def _key(word: str) -> str:
    """Without case, accents or dots, so that März, MARZ and Maerz are one word."""
    return folded(word).replace("ı", "i").replace("ae", "a").replace(".", "").removeprefix("de ")


def _spellings(names: Iterable[tuple[int, str]]) -> dict[str, int]:
    """Each name, and its abbreviations where they fit one month only."""
    whole = {_key(name): month for month, name in names}
    months: dict[str, set[int]] = {}
    for name, month in whole.items():
        consonants = re.sub(r"(?<=.)[aeiou]", "", name)
        for short in (name[:3], name[:4], consonants if len(consonants) == 3 else name):
            months.setdefault(short, set()).add(month)
    return {short: min(its) for short, its in months.items() if len(its) == 1} | whole


_IN_ENGLISH = _spellings(enumerate(_ENGLISH.split(), start=1))


def month_number(word: str) -> int | None:
    """The number of an English month name or abbreviation, or None."""
    return _IN_ENGLISH.get(_key(word))


def month_numbers(words: Collection[str]) -> dict[str, int]:
    """Maps words to month numbers, in the language that matches most of them.

    Empty if none matches enough, or if two disagree: listopad is October in Croatian and November
    in Polish.
    """
    keys = {word: _key(word) for word in words}
    is_english = all(key in _IN_ENGLISH for key in keys.values())
    readings = [
        {word: language[key] for word, key in keys.items() if key in language}
        for language in ([_IN_ENGLISH] if is_english else _languages())
    ]
    best = max(readings, key=len)
    is_disputed = any(len(other) == len(best) and other != best for other in readings)
    return best if len(best) >= min(len(keys), _SURELY_MONTHS) and not is_disputed else {}


@cache
def _languages() -> list[dict[str, int]]:
    """The month spellings of every official language, each with the English ones mixed in."""
    from babel import Locale, localedata
    from babel.core import get_global
    from babel.languages import get_official_languages

    countries = get_global("territory_languages")
    codes = {code for land in countries for code in get_official_languages(land, de_facto=True)}
    return [
        _IN_ENGLISH
        | _spellings(
            pair
            for use in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
            for pair in Locale.parse(code).months[use][width].items()
        )
        for code in filter(localedata.exists, (*sorted(codes), *_REGIONS))
    ]
