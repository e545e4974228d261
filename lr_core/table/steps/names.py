"""A column's new name and unit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from lr_core.errors import DataError
from lr_core.table.roles import role_of
from lr_core.table.steps.step import Names, Step, stored_as
from lr_core.table.table import Table


@dataclass(frozen=True)
class Rename(Step):
    """Renames a column. A `unit` of None keeps its unit, and "" removes it. No value changes."""

    column: str
    name: str
    unit: str | None = None
    kind: Literal["rename"] = stored_as("rename")

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.column,)

    @property
    def renames(self) -> Names:
        return {} if self.name == self.column else {self.column: self.name}

    def with_names(self, names: Names) -> Self:
        column = names.get(self.column, self.column)
        return replace(self, column=column, name=self.name if self.renames else column)

    def apply(self, table: Table) -> Table:
        if self.column not in table.frame.columns:
            table.check(self.column)
        if not self.name.strip():
            raise DataError(f"“{self.column}” needs a name.")
        if self.renames and any(self.name in stage.frame.columns for stage in table.stages):
            raise DataError(f"Another column is called “{self.name}” already.")
        return self._renamed(table)

    def _renamed(self, table: Table) -> Table:
        """Renames the column in the table and in a summary's source, which results also read."""
        if self.column not in table.frame.columns:
            return table
        names, summary = self.renames, table.summary

        def new(name: str) -> str:
            return names.get(name, name)

        def moved(by_column: Mapping[str, Any]) -> dict[str, Any]:
            others = {name: each for name, each in by_column.items() if name not in names.values()}
            return {new(name): each for name, each in others.items()}

        units = moved(table.units) | ({} if self.unit is None else {self.name: self.unit})
        return replace(
            table,
            frame=table.frame.rename(columns=names),
            assumed=tuple(
                replace(note, columns=tuple(map(new, note.columns))) for note in table.assumed
            ),
            questions=moved(table.questions),
            unread=moved(table.unread),
            units={name: unit for name, unit in units.items() if unit},
            clock_shifts=moved(table.clock_shifts),
            spellings=moved(table.spellings),
            roles=moved({**table.roles, self.column: role_of(table, self.column)}),
            additive=moved(table.additive),
            first_names=moved({**table.first_names, self.column: table.first_name(self.column)}),
            summary=summary
            and replace(
                summary,
                source=self._renamed(summary.source),
                keys=summary.keys.rename(columns=names),
                summed=frozenset(map(new, summary.summed)),
            ),
        )

    def describe(self) -> str:
        unit = f"the unit {self.unit}" if self.unit else "no unit"
        if not self.renames:
            return f"Keep the name {self.name}" if self.unit is None else f"Give {self.name} {unit}"
        return f"Rename {self.column} to {self.name}" + f", with {unit}" * (self.unit is not None)
