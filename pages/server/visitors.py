"""Each visitor's work, and its limits of time and memory. Nothing is written to disk."""

from __future__ import annotations

import os
import secrets
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from pages.server.internals import is_connected

if TYPE_CHECKING:
    from lr_core.workspace import Desk, Source, Workspace

HOLD_MINUTES = float(os.environ.get("BESTFIT_HOLD_MINUTES", "60"))
MEMORY_MB = float(os.environ.get("BESTFIT_MEMORY_MB", "4000"))
# Counted for every visitor, even one with no file, so that the budget limits their number too.
BASE_BYTES = 1_000_000
# Memory needed per byte of a file: one for the file, three for its table and working arrays.
ROOM_PER_BYTE = 4


@dataclass(frozen=True)
class Notice:
    """A message that says why a file was not opened, or a change was not made."""

    text: str
    # A file with nothing to fit, which the visitor may still ask to see.
    unshown: Workspace | None = None
    # A file that there was not enough memory to open.
    waiting: Source | None = None


@dataclass(eq=False)
class Visitor:
    session: str
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    # None when the visitor's file is no longer held.
    desk: Desk | None = None
    # Until a first choice, each page is free to show the example that suits it.
    has_chosen: bool = False
    # New files and changes, in order, each of which takes effect only if it works.
    proposals: list[Source | Callable[[], Workspace]] = field(default_factory=list)
    notice: Notice | None = None
    # Earlier work, and the new file that it could be carried to.
    offer: tuple[Workspace, Source] | None = None
    # A file uploaded to the join form, and not yet joined.
    to_join: Source | None = None
    # Typed or pasted data as they were last saved, by their source's serial.
    saved: dict[int, Workspace] = field(default_factory=dict)
    # The latest result of each kind, with the choices that it came from.
    memo: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    memo_bytes: int = 0
    last_seen: float = field(default_factory=time.monotonic)
    last_active: float = field(default_factory=time.monotonic)

    @property
    def sources(self) -> list[Source]:
        return list({id(work.source): work.source for work in self._works}.values())

    @property
    def _works(self) -> list[Workspace]:
        desk = self.desk
        return [each.work for each in (*desk.held, *desk.past, *desk.future)] if desk else []

    @property
    def file_bytes(self) -> int:
        joined = {id(file): file.size for work in self._works for file in work.second_files}
        waiting = ROOM_PER_BYTE * self.to_join.size if self.to_join else 0
        return BASE_BYTES + sum(each.size for each in self.sources) + sum(joined.values()) + waiting

    @property
    def has_unsaved_typing(self) -> bool:
        works = self.desk.latest_by_source if self.desk else []
        return any(
            work.source.is_typed and self.saved.get(work.source.serial) != work for work in works
        )

    def mark_saved(self, work: Workspace) -> None:
        if work.source.is_typed:
            self.saved[work.source.serial] = work

    def forget_results(self) -> None:
        self.memo, self.memo_bytes = {}, 0
        for source in self.sources:
            source.forget()


@dataclass
class Visitors:
    hold_seconds: float = HOLD_MINUTES * 60
    most_bytes: float = MEMORY_MB * 1e6
    is_connected: Callable[[str], bool] = is_connected
    _held: dict[str, Visitor] = field(default_factory=dict)
    _dropped: list[str] = field(default_factory=list)
    _lock: threading.RLock = field(default_factory=threading.RLock)

    def find(self, secret: str | None) -> Visitor | None:
        return self._held.get(secret or "")

    def add(self, visitor: Visitor) -> Visitor:
        with self._lock:
            self._held[visitor.secret] = visitor
        return visitor

    def resume(self, newcomer: Visitor, earlier: Iterable[str]) -> Visitor | None:
        """Hands a tab the earlier work. If that work's own tab is still open, this gets a copy."""
        with self._lock:
            known = (self.find(secret) for secret in earlier if secret != newcomer.secret)
            old = next((each for each in known if each and each.has_chosen), None)
            if old is None:
                return None
            if not self.is_connected(old.session):
                self._drop(old)
            identity: dict[str, Any] = {"session": newcomer.session, "secret": newcomer.secret}
            return self.add(
                replace(
                    old,
                    **identity,
                    memo=dict(old.memo),
                    saved=dict(old.saved),
                    proposals=list(old.proposals),
                    last_seen=time.monotonic(),
                )
            )

    def latest_first(self, secrets: Iterable[str]) -> list[Visitor]:
        """Closed tabs come before open ones, since their work can be reached in no other way."""
        known = filter(None, map(self.find, secrets))
        return sorted(known, key=lambda each: (self.is_connected(each.session), -each.last_active))

    def make_room(self, asker: Visitor, extra_bytes: int = 0) -> bool:
        """Frees memory until `extra_bytes` fit in the budget, and returns whether they do.

        Other visitors' cached results go first, then the files of those who are disconnected.
        """
        with self._lock:
            everyone = sorted(self._held.values(), key=lambda each: each.last_active)
            excess = extra_bytes - self.most_bytes
            excess += sum(each.file_bytes + each.memo_bytes for each in everyone)
            others = [each for each in everyone if each is not asker]
            for visitor in others:
                if excess > 0:
                    excess -= visitor.memo_bytes
                    visitor.forget_results()
            for visitor in others:
                if excess > 0 and not self.is_connected(visitor.session):
                    excess -= visitor.file_bytes
                    self._drop(visitor)
            return excess <= 0

    def sweep(self) -> list[str]:
        """Drops visitors who left too long ago. Returns the Streamlit sessions to close."""
        with self._lock:
            now = time.monotonic()
            for visitor in list(self._held.values()):
                if self.is_connected(visitor.session):
                    visitor.last_seen = now
                elif now - visitor.last_seen > self.hold_seconds:
                    self._drop(visitor)
            dropped, self._dropped = self._dropped, []
            return [session for session in dropped if not self.is_connected(session)]

    def _drop(self, visitor: Visitor) -> None:
        del self._held[visitor.secret]
        self._dropped.append(visitor.session)


VISITORS = Visitors()
