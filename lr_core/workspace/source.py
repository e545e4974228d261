"""A file's bytes, and the results that were last worked out from them."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from lr_core.errors import DataError
from lr_core.reading import Progress, load, read_table
from lr_core.table.table import Table
from lr_core.workspace.recipe import ReadingChoices

Given = str | os.PathLike | bytes
Result = TypeVar("Result")


@dataclass(frozen=True)
class Settled:
    """The table stored in a saved file, used instead of rereading while `reading` is unchanged."""

    reading: ReadingChoices
    load: Callable[[], Table]
    size: int


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes = field(repr=False, hash=False)
    # The key of a built-in example.
    example: str | None = None
    # Whether the rows were typed or pasted, so that no file of them exists.
    is_typed: bool = False
    settled: Settled | None = field(default=None, compare=False, repr=False)
    # Tells two uploads of one file apart. Typed rows keep theirs when more are added.
    serial: int = field(default_factory=count().__next__, compare=False)
    _memo: dict[str, tuple[Any, Any]] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    @staticmethod
    def of(given: Given | Source, name: str | None = None) -> Source:
        if isinstance(given, Source):
            return given
        is_path = isinstance(given, str | os.PathLike)
        return Source(name or (Path(given).name if is_path else "table"), load(given))  # type: ignore[arg-type]

    @property
    def identity(self) -> str | int:
        return self.example or self.serial

    @property
    def size(self) -> int:
        return len(self.content) + (self.settled.size if self.settled else 0)

    def remember(self, kind: str, key: object, compute: Callable[[], Result]) -> Result:
        """`compute()`, reused for as long as `key` stays equal. One result of each kind is kept."""
        known = self._memo.get(kind)
        if known is None or known[0] != key:
            known = self._memo[kind] = (key, compute())
        return known[1]

    def latest(self, kind: str) -> Any:
        return self._memo.get(kind, (None, None))[1]

    def forget(self, *but: str) -> None:
        """Frees the results, which can all be worked out again."""
        for kind in set(self._memo).difference(but):
            self._memo.pop(kind, None)

    def read(self, reading: ReadingChoices, progress: Progress | None = None) -> Table:
        return self.remember("read", reading, lambda: self._read(reading, progress))

    def _read(self, reading: ReadingChoices, progress: Progress | None) -> Table:
        def read(choices: ReadingChoices) -> Table:
            return read_table(self.content, name=self.name, progress=progress, **choices.keywords())

        try:
            is_settled = self.settled is not None and self.settled.reading == reading
            table = self.settled.load() if self.settled and is_settled else read(reading)
        except DataError:
            if not reading.columns:
                raise
            # Ignore choices for columns that the table now lacks. They apply again if the column
            # returns.
            table = read(reading.only_for(()))
            if (met := reading.only_for(table.frame.columns)).columns:
                table = read(met)
        self.forget()
        return table
