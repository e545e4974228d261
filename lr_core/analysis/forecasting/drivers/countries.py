"""The countries whose holidays can be chosen."""

import re
from functools import cache


@cache
def country_names() -> dict[str, str]:
    """By code, in the order of the names."""
    from holidays.registry import COUNTRIES  # slow to import, and seldom needed

    names = {
        code: re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name) for name, code, *_ in COUNTRIES.values()
    }
    return dict(sorted(names.items(), key=lambda pair: pair[1]))


def country_name(code: str) -> str:
    """Such as "Germany", or "United Kingdom, SCT" for a part of a country."""
    country, *part = code.split("-", 1)
    return ", ".join([country_names().get(country, country), *part])


def country_of_language(tag: str) -> str | None:
    """The country for a browser's language tag, or None.

    It is the tag's region, or else the country whose code and language are both the tag ("de").
    """
    from holidays import country_holidays

    language, *rest = tag.upper().replace("_", "-").split("-")
    if rest:
        return next(filter(country_names().__contains__, rest), None)
    if language not in country_names():
        return None
    spoken = country_holidays(language).default_language or ""
    return language if spoken.upper().partition("_")[0] == language else None
