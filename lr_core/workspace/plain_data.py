"""Converts recipes and their parts to and from JSON, validating the types of what is read."""

import json
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from functools import cache
from typing import Any, TypeVar

import numpy as np

from lr_core.table.second_file import SecondFile

Kind = TypeVar("Kind")


def to_json(value: Any, indent: int | None = None) -> str:
    """Writes every field, so that a later change of a default does not alter what was stored."""
    separators = None if indent else (",", ":")
    return json.dumps(
        value,
        default=_plain,
        ensure_ascii=False,
        allow_nan=False,
        indent=indent,
        separators=separators,
    )


def from_json(text: str | bytes) -> Any:
    """Lists, dicts and dates. Raises ValueError if the text is not JSON."""
    try:
        return json.loads(text, object_hook=_with_dates)
    except RecursionError:
        raise ValueError("nested too deeply") from None


def as_type(kind: type[Kind], data: Any) -> Kind:
    """Raises ValueError if the data are not of that type."""
    hashable: Any = kind
    return _adapter(hashable).validate_python([data])[0]


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import ConfigDict, TypeAdapter  # slow to import, and seldom needed

    # Pydantic takes settings for a list, though not for a dataclass itself.
    return TypeAdapter(list[kind], config=ConfigDict(extra="forbid", allow_inf_nan=False))


def _plain(value: Any) -> Any:
    if isinstance(value, SecondFile):
        return value.mark
    if is_dataclass(value) and not isinstance(value, type):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    if isinstance(value, date):  # tagged, since a text cell may look like a date
        return {"date": value.isoformat()}
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"{type(value).__name__} cannot be stored")


def _with_dates(found: dict[str, Any]) -> Any:
    if found.keys() != {"date"} or not isinstance(text := found["date"], str):
        return found
    is_moment = "T" in text
    return (
        datetime.fromisoformat(text).replace(tzinfo=None) if is_moment else date.fromisoformat(text)
    )
