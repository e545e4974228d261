"""Encodes a workspace's choices as a URL query. A link holds no data, so only examples get one."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from lr_core.errors import DataError
from lr_core.workspace.plain_data import as_type, from_json, to_json
from lr_core.workspace.recipe import Recipe
from lr_core.workspace.workspace import Workspace

# Links of version 0.1 give the left-out rows by number, as `leave_out`.
LINK_FIELDS = frozenset({*(each.name for each in fields(Recipe)), "leave_out"} - {"not_carried"})
# They also wrap each record in its name.
_WRAPPERS: dict[str, dict[str, str]] = {
    **{name: {} for name in ("Reading", "Options", "Outlook", "Scenario", "Shift")},
    "Edit": {"kind": "edit"},
    "KeepRange": {"kind": "keep_range"},
    "KeepCategories": {"kind": "keep_categories"},
    "NewColumn": {"kind": "new_column"},
    "Summarise": {"kind": "summarise"},
}


def query_of(work: Workspace, fresh: Workspace) -> dict[str, str]:
    """The choices that differ from those of `fresh`, the example as it opens."""
    if joins := [at for at, step in enumerate(work.steps) if step.second_file]:
        # Any later choice could name the second file's columns or quote its cells.
        work = replace(fresh, reading=work.reading, steps=work.steps[: joins[0]])
    return {
        name: to_json(value)
        for name, value in vars(work).items()
        if name in LINK_FIELDS and value != getattr(fresh, name)
    }


def with_query(fresh: Workspace, query: Mapping[str, str]) -> Workspace:
    try:
        given = {
            name: _unwrapped(from_json(query[name])) for name in LINK_FIELDS.intersection(query)
        }
        rows = as_type(tuple[int, ...], given.pop("leave_out", ()))
        recipe = as_type(Recipe, given)
    except (ValueError, TypeError, RecursionError, OverflowError):
        raise DataError(
            "This link is damaged or cut short, so its choices were not restored."
        ) from None
    chosen = work = replace(
        fresh, **{name: getattr(recipe, name) for name in given if name != "steps"}
    )
    for step in recipe.steps:
        try:
            work = work.with_steps(step)
        except DataError:  # it was set aside when the link was made
            work = replace(work, steps=(*work.steps, step))
    work = replace(chosen, steps=work.steps)  # the link's choices already use the renamed columns
    return work.leaving_out([*work.leave_out, *rows]) if rows else work


def _unwrapped(data: Any) -> Any:
    if isinstance(data, list):
        return [*map(_unwrapped, data)]
    if isinstance(data, dict) and len(data) == 1 and (name := next(iter(data))) in _WRAPPERS:
        return data[name] | _WRAPPERS[name]
    return data
