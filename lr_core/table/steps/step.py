"""What every step declares, and the order in which steps take effect."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Sequence
from dataclasses import field, replace
from typing import Any, ClassVar, Literal, Self

import pandas as pd

from lr_core.table.roles import role_of
from lr_core.table.rows import RowMark
from lr_core.table.table import Table


def stored_as(kind: str) -> Any:
    """The word for a step in saved files and links. It can never change."""
    return field(default=kind, kw_only=True, repr=False)


class Step(ABC):
    """A frozen, hashable change to a table."""

    # Whether the rows stay the same, are filtered, or are replaced by new ones.
    rows: ClassVar[Literal["same", "fewer", "new"]] = "same"

    @property
    @abstractmethod
    def reads(self) -> tuple[str, ...]:
        """The columns that it names as inputs."""

    @property
    def makes(self) -> tuple[str, ...]:
        """The columns that it adds."""
        return ()

    @property
    def corrects(self) -> RowMark | None:
        """The row in which it changes the columns that it reads, if it is a correction."""
        return None

    def moved_to(self, row: RowMark) -> Self:
        """The same correction in another row."""
        return self

    @abstractmethod
    def apply(self, table: Table) -> Table: ...

    @abstractmethod
    def describe(self) -> str: ...

    def describe_for(self, table: Table, used: Container[str]) -> str:
        """For an export, which must not quote the cells of columns outside `used`."""
        return self.describe()


def prepare(table: Table, steps: Iterable[Step]) -> Table:
    every = (*table.steps, *steps)
    ordered = tuple(every[place] for place in order_of(every))
    if ordered[: len(table.steps)] != table.steps:
        table = table.as_read
    for step in ordered[len(table.steps) :]:
        table = applied(table, step)
    return table


def order_of(steps: Sequence[Step]) -> list[int]:
    """A correction goes back to where its cell was made, so that all that uses the cell follows."""
    order: list[int] = []
    for place, step in enumerate(steps):
        at = len(order)
        while step.corrects is not None and at and not _must_precede(steps[order[at - 1]], step):
            at -= 1
        order.insert(at, place)
    return order


def _must_precede(earlier: Step, correction: Step) -> bool:
    sets = earlier.makes if earlier.corrects is None else earlier.reads
    return earlier.rows == "new" or not set(sets).isdisjoint(correction.reads)


def applied(table: Table, step: Step) -> Table:
    """A new column's role is settled here, so that no later step changes it."""
    done = replace(step.apply(table), steps=(*table.steps, step), origin=table.as_read)
    if not step.makes:
        return done
    alone = Table(done.frame, units=done.units)
    return replace(done, roles={**done.roles, **{new: role_of(alone, new) for new in step.makes}})


def columns_behind(steps: Sequence[Step], names: Iterable[str | None]) -> set[str]:
    """`names`, and the columns that they were worked out from or summarised by."""
    used = {name for name in names if name is not None}
    for step in reversed(steps):
        if step.rows == "new" or used.intersection(step.makes):
            used.update(step.reads)
    return used


def with_column(table: Table, name: str, cells: pd.Series) -> pd.DataFrame:
    frame = table.frame.copy(deep=False)
    frame[name] = cells
    return frame
