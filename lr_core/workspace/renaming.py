"""Updates choices and steps when a column is renamed, or a rename is removed."""

from dataclasses import replace
from typing import Any, TypeVar

from lr_core.errors import DataError
from lr_core.table.steps import AnyStep, Names
from lr_core.workspace.plans import Changes
from lr_core.workspace.recipe import Recipe

Chosen = TypeVar("Chosen", bound=Recipe)


def with_names(chosen: Chosen, names: Names) -> Chosen:
    """Renames columns in the choices, but not in steps or `reading`, which use earlier names."""
    if not names:
        return chosen

    def new(name: Any) -> Any:
        return names.get(name, name)

    def inputs(pairs: tuple[tuple[str, Any], ...]) -> tuple[tuple[str, Any], ...]:
        return tuple((new(name), value) for name, value in pairs if name not in names.values())

    def plan(changes: Changes) -> Changes:
        return tuple(replace(each, driver=new(each.driver)) for each in changes)

    y, shift, outlook = new(chosen.y), chosen.shift, chosen.outlook
    return replace(
        chosen,
        x=tuple(name for name in dict.fromkeys(map(new, chosen.x)) if name != y),
        y=y,
        label=new(chosen.label),
        options=replace(
            chosen.options, weights=new(chosen.options.weights), by=new(chosen.options.by)
        ),
        case=inputs(chosen.case),
        baseline=inputs(chosen.baseline),
        scenarios=tuple(replace(each, inputs=inputs(each.inputs)) for each in chosen.scenarios),
        shift=shift and replace(shift, column=new(shift.column)),
        outlook=replace(
            outlook,
            time=new(outlook.time),
            for_y=new(outlook.for_y),
            by=new(outlook.by),
            drivers=tuple(dict.fromkeys(map(new, outlook.drivers))),
            plan=plan(outlook.plan),
        ),
        plans=tuple(replace(each, changes=plan(each.changes)) for each in chosen.plans),
        price=new(chosen.price),
        figures=tuple(
            replace(each, columns=tuple(map(new, each.columns))) for each in chosen.figures
        ),
    )


def without_step(chosen: Chosen, place: int, renamed: Names) -> Chosen:
    """Removes a step and undoes what it `renamed`. Raises DataError if an old name is taken."""
    back = {new: old for old, new in renamed.items()}
    steps: list[AnyStep] = list(chosen.steps[:place])
    for step in chosen.steps[place + 1 :]:
        kept = {new: old for new, old in back.items() if new not in step.renames}
        if taken := set(kept.values()).intersection([*step.makes, *step.renames.values()]):
            raise DataError(
                f"Two columns would be called “{taken.pop()}”. Remove “{step.describe()}” first."
            )
        steps.append(step.with_names(back))
        back = kept
    return with_names(replace(chosen, steps=tuple(steps)), back)
