"""The keywords of `read_table` and `fit` as the fields of a Recipe."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from lr_core.errors import DataError
from lr_core.wording import listing
from lr_core.workspace.recipe import BY_COLUMN, ModelOptions, ReadingChoices, Recipe
from lr_core.workspace.source import Source


def recipe_fields(source: Source, given: Mapping[str, Any]) -> dict[str, Any]:
    reading, options, own = (
        {each.name: given[each.name] for each in fields(kind) if given.get(each.name) is not None}
        for kind in (ReadingChoices, ModelOptions, Recipe)
    )
    known = {each.name for kind in (ReadingChoices, ModelOptions, Recipe) for each in fields(kind)}
    if unknown := given.keys() - known:
        raise DataError(f"A workspace has no keyword {listing(sorted(unknown), 'or')}.")
    x = own.get("x", ())
    own["x"] = (x,) if isinstance(x, str) else tuple(x)
    own["scenarios"] = tuple(own.get("scenarios", ()))
    own |= {name: tuple(dict(own[name]).items()) for name in ("case", "baseline") if name in own}
    return {
        "guessed": tuple(axis for axis in ("x", "y") if not own.get(axis)),
        "reading": _reading(source, reading),
        "options": ModelOptions(**options),
        **own,
    }


def _reading(source: Source, given: dict[str, Any]) -> ReadingChoices:
    """ReadingChoices from keywords. A value for the whole file is repeated for each column."""
    by_subject = {name: given.pop(name) for name in (*BY_COLUMN, "rows") if name in given}
    if isinstance(given.get("missing"), list | set):
        given["missing"] = tuple(given["missing"])
    reading = ReadingChoices(**given)
    for option, value in by_subject.items():
        if not isinstance(value, Mapping):
            value = dict.fromkeys(source.read(ReadingChoices(**given)).frame.columns, value)
        pairs: Any = tuple(value.items())
        reading = replace(reading, **{option: pairs})
    return reading
