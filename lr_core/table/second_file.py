"""The second table of a join, as a value that can be compared, saved and measured."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

import pandas as pd

from lr_core.table.notes import no_reasons
from lr_core.table.roles import role_of
from lr_core.table.table import Table, as_table
from lr_core.table.values import local_times

if TYPE_CHECKING:
    from lr_core.table.steps import Step

_PLAIN_TYPES = {"number": "float64", "date": "datetime64[us]", "text": "str"}


class HowRead(Protocol):
    def keywords(self) -> dict[str, Any]:
        """For `read_table`."""


@dataclass(frozen=True)
class FileMark:
    """Identifies a second file in a recipe. Its data are stored separately."""

    name: str
    digest: str


@dataclass(frozen=True)
class SecondFile(FileMark):
    table: Table = field(compare=False, repr=False)
    # The bytes, reading options and steps that produced `table`, where they are known.
    content: bytes = field(default=b"", compare=False, repr=False)
    reading: HowRead | None = field(default=None, compare=False, repr=False)
    steps: tuple[Step, ...] = field(default=(), compare=False, repr=False)

    @staticmethod
    def of(
        data: Table | pd.DataFrame, content: bytes = b"", reading: HowRead | None = None
    ) -> SecondFile:
        given = as_table(data)
        table = _as_it_is_stored(given)
        digest = hashlib.sha256(repr((table.frame.dtypes.to_dict(), dict(table.units))).encode())
        digest.update(pd.util.hash_pandas_object(table.frame, categorize=False).to_numpy().data)
        return SecondFile(table.name, digest.hexdigest(), table, content, reading, given.steps)

    @property
    def mark(self) -> FileMark:
        return FileMark(self.name, self.digest)

    @cached_property
    def size(self) -> int:
        """The bytes of memory that it holds."""
        return len(self.content) + int(self.table.frame.memory_usage().sum())

    def keywords(self) -> dict[str, Any]:
        """For `read_table`, to read the file again as it was read."""
        if self.reading is not None:
            return self.reading.keywords()
        table = self.table
        found: dict[str, Any] = {"sheet": table.layout.sheet} if table.layout.sheet else {}
        for name, spelling in table.spellings.items():
            option = "decimal" if spelling in ".," else "date_order"
            found.setdefault(option, {})[table.first_name(name)] = spelling
        return found


def _as_it_is_stored(table: Table) -> Table:
    """The table in the form that is saved, so that a join gives the same result once reopened."""
    columns = {
        str(name): (cells if name in table.questions else local_times(table, name)).astype(
            _PLAIN_TYPES[table.kind(name)]
        )
        for name, cells in table.frame.items()
    }
    return replace(
        table,
        frame=pd.DataFrame(columns, copy=False).reset_index(drop=True),
        roles={str(name): role_of(table, name) for name in table.frame.columns},
        doubts=(),
        left_out=no_reasons(),
        unread={},
        clock_shifts={},
        steps=(),
        summary=None,
        origin=None,
    )
