"""What every step declares, and the order in which steps take effect."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import field, replace
from typing import Any, ClassVar, Literal, Self

import pandas as pd

from lr_core.errors import DataError
from lr_core.table.roles import role_of
from lr_core.table.rows import RowMark
from lr_core.table.second_file import FileMark, SecondFile
from lr_core.table.table import Table

# From a column's name to its new one.
Names = Mapping[str, str]


def stored_as(kind: str) -> Any:
    """The `kind` field that tags a step in saved files and links. Its value must never change."""
    return field(default=kind, kw_only=True, repr=False)


class Step(ABC):
    """A frozen, hashable change to a table."""

    # Whether the rows stay the same, are filtered, or are replaced by new ones.
    rows: ClassVar[Literal["same", "fewer", "new"]] = "same"
    # The fields that hold a column's name, or a tuple of them.
    naming: ClassVar[tuple[str, ...]] = ("column",)
    # Whether the columns that it makes come from other rows, and are blank where there is none.
    looks_up: ClassVar[bool] = False

    @property
    @abstractmethod
    def reads(self) -> tuple[str, ...]:
        """The columns that it names as inputs."""

    @property
    def makes(self) -> tuple[str, ...]:
        """The columns that it adds."""
        return ()

    @property
    def renames(self) -> Names:
        return {}

    def with_names(self, names: Names) -> Self:
        """The same step, for a table in which its columns have other names."""

        def new(held: Any) -> Any:
            return tuple(map(new, held)) if isinstance(held, tuple) else names.get(held, held)

        step: Any = self
        return replace(step, **{name: new(getattr(self, name)) for name in self.naming})

    def settled_on(self, table: Table) -> Self:
        """The step with its defaults resolved against `table`, so that a replay is the same."""
        return self

    @property
    def corrects(self) -> RowMark | None:
        """The row that this step edits, if it is a correction."""
        return None

    def moved_to(self, row: RowMark) -> Self:
        """The same correction in another row."""
        return self

    @property
    def second_file(self) -> FileMark | None:
        """The file that it takes data from, or only its mark if the data are not loaded."""
        return None

    def with_second_file(self, file: SecondFile) -> Self:
        return self

    def could_take(self, table: Table) -> bool:
        """Whether `table` has the columns that it needs of its second file."""
        return False

    @abstractmethod
    def apply(self, table: Table) -> Table: ...

    @abstractmethod
    def describe(self) -> str: ...

    def describe_for(self, table: Table, used: Container[str]) -> str:
        """For an export, which must not quote the cells of columns outside `used`."""
        return self.describe()


def prepare(table: Table, steps: Iterable[Step]) -> Table:
    ordered = tuple(step for _, step in in_order((*table.steps, *steps)))
    if ordered[: len(table.steps)] != table.steps:
        table = table.as_read
    for step in ordered[len(table.steps) :]:
        table = applied(table, step)
    return table


def in_order(steps: Sequence[Step]) -> list[tuple[int, Step]]:
    """The steps in the order in which they take effect, each with its position in `steps`.

    A correction moves back to just after its cell was made, so that later steps see the new value.
    """
    order: list[tuple[int, Step]] = []
    for place, step in enumerate(steps):
        at = len(order)
        while step.corrects is not None and at and not _must_precede(order[at - 1][1], step):
            at -= 1
            if renames := order[at][1].renames:
                step = step.with_names({new: old for old, new in renames.items()})
        order.insert(at, (place, step))
    return order


def _must_precede(earlier: Step, correction: Step) -> bool:
    sets = earlier.makes if earlier.corrects is None else earlier.reads
    return earlier.rows == "new" or not {*sets, *earlier.renames}.isdisjoint(correction.reads)


def in_last_names(steps: Sequence[Step]) -> list[Step]:
    """Each step, with the columns that it reads and makes named as the last step leaves them."""
    names: dict[str, str] = {}
    named = []
    for step in reversed(steps):
        later = {old: names.get(new, new) for old, new in step.renames.items()}
        names = {old: new for old, new in names.items() if old not in step.renames.values()} | later
        named.append(step.with_names(names) if names else step)
        names = {old: new for old, new in names.items() if old not in step.makes}
    return named[::-1]


def applied(table: Table, step: Step) -> Table:
    """Applies and records a step. It fixes new columns' roles, so no later step alters them."""
    step = step.settled_on(table)
    done = replace(step.apply(table), steps=(*table.steps, step), origin=table.as_read)
    if not step.makes:
        return done
    alone = Table(done.frame, units=done.units)
    new = [name for name in step.makes if name not in done.roles]
    return replace(done, roles={**done.roles, **{name: role_of(alone, name) for name in new}})


def columns_behind(steps: Sequence[Step], names: Iterable[str | None]) -> set[str]:
    """`names`, and the columns that they were worked out from or summarised by, as last named."""
    used = {name for name in names if name is not None}
    for step in reversed(in_last_names(steps)):
        if step.rows == "new" or used.intersection(step.makes):
            used.update(step.reads)
    return used


def check_new_name(table: Table, name: str) -> None:
    if not name.strip() or name in table.frame.columns:
        raise DataError(f"The new column needs a name of its own, not “{name}”.")


def with_column(table: Table, name: str, cells: pd.Series) -> pd.DataFrame:
    frame = table.frame.copy(deep=False)
    frame[name] = cells
    return frame
