"""Works through a long table in parts, saying how far it has got."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

Progress = Callable[[float, str], None]
Made = TypeVar("Made")

PART_CELLS = 200_000
WORKERS = 2


@dataclass(frozen=True)
class Stage:
    """The stretch of the whole job, from `start` to `end`, that one piece of work takes up."""

    progress: Progress | None = None
    start: float = 0.0
    end: float = 1.0

    def within(self, start: float, end: float) -> "Stage":
        return Stage(self.progress, self._overall(start), self._overall(end))

    def say(self, share: float, words: str) -> None:
        if self.progress is not None:
            self.progress(self._overall(share), words)

    def _overall(self, share: float) -> float:
        return self.start * (1 - share) + self.end * share


def in_parts(
    make: Callable[[slice], Made], rows: int, width: int, stage: Stage, doing: str
) -> Iterator[Made]:
    """`make` for each run of rows, in order. The next few are made while one is being used."""
    height = max(1, PART_CELLS // width)
    if 0 < rows <= height:
        stage.say(0, doing)
        yield make(slice(0, rows))
        return
    coming: deque[Future[Made]] = deque()
    with ThreadPoolExecutor(WORKERS) as pool:
        for start in range(0, rows, height):
            stage.say(start / rows, f"{doing}: {start:,} of {rows:,} rows")
            coming.append(pool.submit(make, slice(start, min(start + height, rows))))
            if len(coming) > WORKERS:
                yield coming.popleft().result()
        while coming:
            yield coming.popleft().result()
