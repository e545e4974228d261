"""Every workspace that one user has open, with the changes that can be undone."""

from __future__ import annotations

from dataclasses import dataclass, replace

from lr_core.workspace.carrying import has_like_columns
from lr_core.workspace.recipe import ReadingChoices
from lr_core.workspace.workspace import Workspace

MOST_UNDONE = 500


@dataclass(frozen=True)
class Held:
    """A workspace, with the facts about its table that are needed without rereading the file."""

    work: Workspace
    # The sheet, the header row if the sheet has several tables, and whether it is turned.
    part: tuple[str | None, int | None, bool]
    columns: frozenset[str]

    @staticmethod
    def of(work: Workspace) -> Held:
        """Raises DataError if the file cannot be read."""
        table = work.as_read
        layout = table.layout
        part = (layout.sheet, layout.header_row if layout.tables else None, layout.turned)
        return Held(work, part, frozenset(table.frame.columns.tolist()))

    @property
    def key(self) -> tuple[str | int, object]:
        """Identifies the source and the table within it. Each has its own steps and choices."""
        return self.work.source.identity, self.part


@dataclass(frozen=True)
class Desk:
    """`held` has the latest work on each table, the one on show first. Undo closes no source."""

    held: tuple[Held, ...]
    past: tuple[Held, ...] = ()
    future: tuple[Held, ...] = ()

    @staticmethod
    def of(work: Workspace) -> Desk:
        return Desk((Held.of(work),))

    @property
    def shown(self) -> Workspace:
        return self.held[0].work

    @property
    def latest_by_source(self) -> list[Workspace]:
        latest: dict[object, Workspace] = {}
        for each in self.held:
            latest.setdefault(each.work.source.identity, each.work)
        return list(latest.values())

    def changed(self, work: Workspace) -> Desk:
        """Shows `work`: a change to what is on show, other held work, or a new source."""
        if work == self.shown and work.source.identity == self.shown.source.identity:
            return self
        past = (*self.past, self.held[0])[-MOST_UNDONE:]
        return Desk(self._with_first(Held.of(work)), past)

    def holding(self, work: Workspace) -> Desk:
        """Keeps `work` without showing it."""
        return replace(self, held=(*self.held, Held.of(work)))

    def undone(self) -> Desk:
        if not self.past:
            return self
        return Desk(self._with_first(self.past[-1]), self.past[:-1], (*self.future, self.held[0]))

    def redone(self) -> Desk:
        if not self.future:
            return self
        return Desk(self._with_first(self.future[-1]), (*self.past, self.held[0]), self.future[:-1])

    def read_as(self, reading: ReadingChoices) -> Workspace:
        """The shown work under `reading`. If that selects another table, the work on that table."""
        work = self.shown.with_reading(reading)
        key = Held.of(work).key
        if key == self.held[0].key:
            return work
        known = next((each.work for each in self.held if each.key == key), None)
        fresh = replace(reading.only_for(()), rows=())
        return (
            known or Workspace(work.source, reading=fresh, guessed=("x", "y")).with_guesses_kept()
        )

    def on_sheet(self, sheet: str) -> Workspace:
        own = (each for each in self.held if each.key[0] == self.held[0].key[0])
        known = next((each.work for each in own if each.part[0] == sheet), None)
        return known or self.read_as(ReadingChoices(sheet=sheet))

    def work_to_carry(self, new: Workspace) -> Workspace | None:
        """The latest work on another file that has the columns of `new`, on any of its sheets."""
        layout = new.as_read.layout
        for each in self.held:
            work = each.work
            if (
                work.source.example
                or work.source.serial == new.source.serial
                or not work.holds_work
            ):
                continue
            is_elsewhere = (
                work.reading.sheet in layout.sheets and work.reading.sheet != layout.sheet
            )
            if is_elsewhere or has_like_columns(set(each.columns), new.as_read):
                return work
        return None

    def without(self, serial: int) -> Desk | None:
        """The desk without one source, even in its undo history. None if nothing else is held."""
        held, past, future = (
            tuple(each for each in part if each.work.source.serial != serial)
            for part in (self.held, self.past, self.future)
        )
        return Desk(held, past, future) if held else None

    def _with_first(self, first: Held) -> tuple[Held, ...]:
        return (first, *(each for each in self.held if each.key != first.key))
