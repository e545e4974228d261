"""What the workspace gives: its table, its fit and its verdict, each worked out once."""

import time
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache

import streamlit as st

from lr_core import DataError, Fit, Table, read_table
from lr_core.analysis.holdout import Split, hold_out
from lr_core.analysis.verdict import Finding, diagnose
from lr_core.model.fit import fit_choices
from lr_core.reading.read import Progress
from lr_core.table.roles import guess_x_and_y
from lr_core.table.steps import prepare
from pages.shell import state
from pages.shell.text import plain
from pages.shell.visitors import VISITORS
from pages.shell.workspace import Workspace

# A fit and its charts keep about this many arrays as long as the table.
WORKING_COLUMNS = 8
LARGE_ROWS = 200_000


@dataclass(frozen=True, eq=False)
class Analysis:
    """`line` is what the pages show: the training fit while rows are held out, else `whole`."""

    whole: Fit
    split: Split | None

    @property
    def line(self) -> Fit:
        return self.whole if self.split is None else self.split.train


def settle() -> None:
    """Takes up a proposed change if it works, and suits the choices to the table."""
    visitor, started = state.visitor(), time.monotonic()
    bar = cache(st.empty)  # made only if the read is long

    def progress(share: float, words: str) -> None:
        if time.monotonic() - started > 0.2:
            bar().progress(min(share, 1.0), plain(words))

    if (proposed := visitor.proposed) is not None:
        try:
            _take_up(proposed, progress)
        except DataError as error:
            visitor.notice = _refusal(proposed, visitor.workspace, error)
        if visitor.proposed is proposed:
            visitor.proposed = None
    if (current := visitor.workspace) is not None:
        suited = current.suited_to(_prepared(current, progress))
        if visitor.workspace is current:
            visitor.workspace = suited
    if bar.cache_info().currsize:
        bar().empty()


def table() -> Table:
    return _prepared(state.workspace())


def table_as_read() -> Table:
    return _read(state.workspace())


def analysis() -> Analysis:
    """Raises DataError if the choices cannot be fitted."""
    space, data = state.workspace(), table()
    if not space.x:
        guess_x_and_y(data)  # says what the table lacks
    choices, options = space.choices, space.options
    whole = state.remember("fit", (data, choices), lambda: fit_choices(data, choices))
    how = options.share_and_seed if options.hold_out else None
    return state.remember(
        "analysis", (whole, how), lambda: Analysis(whole, hold_out(whole, *how) if how else None)
    )


def with_every_row(line: Fit) -> Fit | None:
    """The fit before any row was left out by hand."""
    if not line.choices.leave_out:
        return None
    try:
        return state.remember("every row", line, lambda: line.refit(leave_out=()))
    except DataError:
        return None


def findings(line: Fit) -> list[Finding]:
    return state.remember("verdict", line, lambda: diagnose(line))


def working(words: str) -> AbstractContextManager[None]:
    """A spinner, if the table is large enough for a wait."""
    return st.spinner(words) if len(table().frame) > LARGE_ROWS else nullcontext()


def _take_up(proposed: Workspace, progress: Progress) -> None:
    visitor = state.visitor()
    # The file itself, and about three times as much for its table and working arrays.
    needed = 4 * len(proposed.source.content) - visitor.memo_bytes
    if proposed.source not in visitor.sources and not VISITORS.make_room(visitor, needed):
        raise DataError("The server has no room for it just now. Try later, or try a smaller file.")
    _prepared(proposed, progress)
    if visitor.proposed is proposed:
        state.keep(proposed)


def _read(space: Workspace, progress: Progress | None = None) -> Table:
    def read() -> Table:
        source = space.source
        fresh = read_table(
            source.content, name=source.name, progress=progress, **space.reading.keywords()
        )
        state.visitor().memo.clear()
        return fresh

    return state.remember("read", (space.source, space.reading), read)


def _prepared(space: Workspace, progress: Progress | None = None) -> Table:
    as_read, visitor = _read(space, progress), state.visitor()

    def apply_steps() -> Table:
        # Adding a step need not repeat those before it.
        (earlier_read, done), start = visitor.memo.get("prepared", ((None, ()), None))
        if earlier_read is not as_read or space.steps[: len(done)] != done:
            start, done = as_read, ()
        prepared = prepare(start, space.steps[len(done) :])
        for kind in set(visitor.memo) - {"read"}:
            visitor.memo.pop(kind, None)
        visitor.memo_bytes = sum(map(_bytes_of, {as_read, prepared}))
        VISITORS.make_room(visitor)
        return prepared

    return state.remember("prepared", (as_read, space.steps), apply_steps)


def _bytes_of(data: Table) -> int:
    text = data.frame[data.columns_of("text")].memory_usage(index=False).sum()
    return int(text) + 8 * len(data.frame) * (
        len(data.columns_of("number", "date")) + WORKING_COLUMNS
    )


def _refusal(proposed: Workspace, current: Workspace | None, error: DataError) -> str:
    if current is not None and proposed.source is current.source:
        return f"That change was not made. {error}"
    still = "" if current is None else f" Still showing {current.source.name}."
    return f"{proposed.source.name} was not opened. {error}{still}"
