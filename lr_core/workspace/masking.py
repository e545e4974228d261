"""A copy of the work that holds no names, so that no page, chart or export can show one."""

from dataclasses import dataclass, replace
from pathlib import PurePath

import pandas as pd

from lr_core.errors import DataError
from lr_core.table.roles import role_of
from lr_core.table.table import Table
from lr_core.workspace.recipe import ReadingChoices
from lr_core.workspace.source import Settled, Source
from lr_core.workspace.workspace import Workspace


@dataclass(frozen=True)
class MaskedSource(Source):
    # The identity of the source that has the names.
    original: str | int = ""


def is_example(source: Source) -> bool:
    """A built-in example, or a masked copy of one."""
    return isinstance(source.original if isinstance(source, MaskedSource) else source.identity, str)


def columns_to_mask(work: Workspace) -> list[str]:
    """All text columns (repeated names look like a category), and ID numbers not in the fit."""
    table, now = work.table, work.in_use
    fitted = {*now.x, now.y, now.weights}
    return [
        name
        for name in table.frame.columns
        if table.kind(name) == "text" or (name not in fitted and role_of(table, name) == "label")
    ]


def masked(work: Workspace) -> Workspace:
    """A workspace on the prepared table, with names replaced by numbered labels.

    Notes, steps and cases are dropped, since they can quote cells.
    """
    table, now = work.table, work.in_use
    if work.open_questions(*now.x, now.y):
        raise DataError("Answer the question about your file before you hide names.")
    frame, hidden = table.frame.copy(deep=False), columns_to_mask(work)
    for name in hidden:
        numbers = pd.Series(pd.factorize(frame[name])[0] + 1, index=frame.index)
        frame[name] = (f"{name} " + numbers.astype("str")).where(numbers > 0)
    copy = Table(
        frame,
        f"{PurePath(work.source.name).stem} (names hidden)",
        units={name: unit for name, unit in table.units.items() if name not in hidden},
        clock_shifts=table.clock_shifts,
        spellings=table.spellings,
        roles={name: role_of(table, name) for name in frame.columns},
        additive=table.additive,
    )
    source = MaskedSource(
        copy.name,
        frame.to_csv(index=False).encode(),
        is_typed=True,
        settled=Settled(ReadingChoices(), lambda: copy, 0),
        original=work.source.identity,
    )
    return Workspace(
        source,
        x=now.x,
        y=now.y,
        guessed=work.guessed,
        label=now.label,
        options=work.options,
        outlook=replace(work.outlook, plan=(), for_period=None),
    ).leaving_out(work.leave_out)
