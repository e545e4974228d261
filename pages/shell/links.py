"""An example and its choices as an address to hand out. The user's own data never gets one."""

import json
import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from datetime import date, datetime
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints
from urllib.parse import urlencode

from lr_core import DataError
from pages.shell.examples import EXAMPLES, open_example
from pages.shell.workspace import Workspace

NOT_CHOICES = ("source", "guessed")


def query_of(space: Workspace) -> str:
    """Names the example, and only those choices that differ from how it opens."""
    if space.source.example is None:
        return ""
    fresh = open_example(space.source.example)
    changed = {
        name: json.dumps(_to_json(value), separators=(",", ":"), ensure_ascii=False)
        for name, value in vars(space).items()
        if name not in NOT_CHOICES and value != getattr(fresh, name)
    }
    return urlencode({"example": space.source.example} | changed, safe=":,")


def page_query(query: Mapping[str, str]) -> str:
    """The part of an address that is no choice of the workspace."""
    ours = {"example", *(each.name for each in fields(Workspace))}
    return urlencode({name: value for name, value in query.items() if name not in ours})


def workspace_from(query: Mapping[str, str]) -> Workspace:
    hints = get_type_hints(Workspace)
    try:
        if query["example"] not in EXAMPLES:
            raise ValueError(query["example"])
        changes = {
            name: _from_json(json.loads(text), hints[name])
            for name, text in query.items()
            if name in hints and name not in NOT_CHOICES
        }
    except (ValueError, TypeError, KeyError, RecursionError, OverflowError):
        raise DataError(
            "This link is damaged or cut short, so its choices were not restored."
        ) from None
    return replace(open_example(query["example"]), **changes)


def _to_json(value: Any) -> Any:
    if is_dataclass(value):
        own = {each.name: getattr(value, each.name) for each in fields(value)}
        given = {
            each.name: _to_json(own[each.name])
            for each in fields(value)
            if own[each.name] != each.default
        }
        return {type(value).__name__: given}
    if isinstance(value, date):
        return {"date": value.isoformat()}
    return [_to_json(item) for item in value] if isinstance(value, tuple) else value


def _from_json(value: Any, hint: Any) -> Any:
    """Anyone can write a link, so each value must be of the type that its field declares."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        for option in inner:
            try:
                return _from_json(value, option)
            except (TypeError, KeyError):
                continue
    elif origin is tuple and isinstance(value, list):
        hints = inner[:1] * len(value) if inner[-1] is ... else inner
        return tuple(_from_json(*pair) for pair in zip(value, hints, strict=True))
    elif isinstance(hint, type) and is_dataclass(hint):
        own = get_type_hints(hint)
        given = dict(value[hint.__name__])
        return hint(**{name: _from_json(item, own[name]) for name, item in given.items()})
    elif hint is date:
        text = value["date"]
        return (
            datetime.fromisoformat(text).replace(tzinfo=None)
            if "T" in text
            else date.fromisoformat(text)
        )
    elif hint is float and type(value) in (int, float) and math.isfinite(value):
        return float(value)
    elif (origin is Literal and value in inner) or (hint is not float and type(value) is hint):
        return value
    raise TypeError(hint)
