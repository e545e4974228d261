"""Opens new files and applies proposed changes at the start of a run, or says why one failed."""

from collections.abc import Callable

from lr_core import DataError, Table
from lr_core.analysis.exploring.opening import guess_x_and_y
from lr_core.reading import Progress
from lr_core.workspace import ReadingChoices, Source, Workspace
from lr_core.workspace.saving import is_saved_work
from pages.server import state
from pages.server.visitors import ROOM_PER_BYTE, VISITORS, Notice
from pages.widgets.progress import progress_bar

# A fit and its charts keep about this many arrays as long as the table.
WORKING_COLUMNS = 8


def receive(source: Source) -> None:
    state.visitor().proposals.append(source)


def apply_proposals() -> None:
    """A proposal leaves the queue only when it is done, since a click can interrupt this run."""
    visitor = state.visitor()
    with progress_bar() as progress:
        while visitor.proposals:
            proposal = visitor.proposals[0]
            if isinstance(proposal, Source):
                _open(proposal, progress)
            else:
                _change(proposal)
            visitor.proposals = [each for each in visitor.proposals if each is not proposal]
        if visitor.desk is not None:
            work = visitor.desk.shown
            work.source.read(work.reading, progress)
            _free_and_count_memory(work)


def _change(make: Callable[[], Workspace]) -> None:
    try:
        state.keep(make())
    except DataError as error:
        state.visitor().notice = Notice(f"That change was not made. {error}")


def _open(source: Source, progress: Progress) -> None:
    visitor = state.visitor()
    desk = visitor.desk
    still = "" if desk is None else f" Still showing {desk.shown.source.name}."
    if not VISITORS.make_room(visitor, ROOM_PER_BYTE * source.size - visitor.memo_bytes):
        words = f"There is no room for {source.name} just now.{still}"
        visitor.notice = Notice(words, waiting=source)
        return
    try:
        if is_saved_work(source.content):
            state.keep(Workspace.open(source.content))
            return
        source.read(ReadingChoices(), progress)
        work = Workspace.of(source)
    except DataError as error:
        visitor.notice = Notice(f"{source.name} was not opened. {error}{still}")
        return
    earlier = desk.work_to_carry(work) if desk else None
    if desk is not None and earlier is None and (lack := _nothing_to_fit(work)):
        state.keep_desk(desk.holding(work))
        visitor.notice = Notice(f"{source.name} has nothing to fit. {lack}{still}", unshown=work)
        return
    state.keep(work)
    visitor.offer = None if earlier is None else (earlier, source)


def _nothing_to_fit(work: Workspace) -> str | None:
    """Why no line can be fitted. None if one can, or if an answer or another table might help."""
    if work.x:  # only a guess that succeeded gives a new file an x
        return None
    table = work.table
    try:
        guess_x_and_y(table)
    except DataError as error:
        has_more = table.doubts or table.layout.tables or len(table.layout.sheets) > 1
        return None if has_more else str(error)
    return None


def _free_and_count_memory(work: Workspace) -> None:
    """Frees the results of other tables, and counts the memory used by the one on show."""
    visitor, table = state.visitor(), work.table
    for source in visitor.sources:
        if source is not work.source:
            source.forget()
    if visitor.memo.get("table", (None,))[0] is not table:
        visitor.memo = {"table": (table, None)}
        work.source.forget("read", "prepared", "in use")
        visitor.memo_bytes = sum(map(_bytes_of, {work.as_read, table}))
        VISITORS.make_room(visitor)


def _bytes_of(data: Table) -> int:
    text = data.frame[data.columns_of("text")].memory_usage(index=False).sum()
    figures = len(data.columns_of("number", "date")) + WORKING_COLUMNS
    return int(text) + 8 * len(data.frame) * figures
