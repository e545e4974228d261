"""Where the columns of space-separated text lie."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from lr_core.reading.columns.cell_kinds import VALUES, cell_kind, is_comment

_WORD = re.compile(r'"[^"]*"(?!\S)|\S+')
_LINES_STUDIED = 200

Span = tuple[int, int]
Words = list[re.Match[str]]


@dataclass(frozen=True)
class Columns:
    count: int
    # Where each column lies in a line, if the columns are aligned.
    spans: list[Span]
    # If they are not: the first column that holds words, which takes any that are over.
    label: int | None = None
    has_phrases: bool = False


def words_of(line: str) -> Words:
    return list(_WORD.finditer(line.expandtabs()))


def count_values(words: Words) -> int:
    return sum(cell_kind(word[0]) in VALUES for word in words)


def nearest(word: re.Match[str], spans: list[Span]) -> int:
    """The span that shares the most with a word, or else lies closest."""
    first = max(bisect_left(spans, (word.start(), 0)) - 1, 0)
    near = spans[first : bisect_left(spans, (word.end(), 0)) + 1]
    overlaps = [min(word.end(), end) - max(word.start(), start) for start, end in near]
    return first + overlaps.index(max(overlaps))


def find_columns(lines: list[str]) -> Columns:
    rows = [words_of(line) for line in lines[-_LINES_STUDIED:] if not is_comment([line])]
    sizes = [(len(row), count_values(row)) for row in rows]
    weights: Counter[tuple[int, int]] = Counter()
    for words, values in sizes:
        weights[words, values] += values**2
    typical = max(weights, key=weights.__getitem__, default=(1, 0))
    usual, most_values = typical

    def runs(belongs: Callable[[int, int], bool]) -> list[Words]:
        """Only runs with a typical row count, which leaves out a summary above the table."""
        found = groupby(zip(sizes, rows, strict=True), lambda pair: belongs(*pair[0]))
        groups = [list(group) for is_in, group in found if is_in]
        return [row for group in groups if typical in dict(group) for _, row in group]

    block = runs(lambda words, _: words > 0)
    data = runs(
        lambda words, values: (
            values * 2 >= most_values and values * 4 >= words > 0 and abs(words - usual) < 4
        )
    )
    regular = [row for row in data if len(row) == usual]
    # Wide gutters past the header are the surest sign; narrow ones between full rows the least.
    for studied, gutter in ((block, 2), (data, 2), (data, 1), (regular, 1)):
        if spans := _spans(studied, gutter):
            has_phrases = any(len(_by_span(row, spans)) < len(row) for row in studied[1:])
            return Columns(len(spans), spans, has_phrases=has_phrases)
    shortest = min((row for row in data if count_values(row) == most_values), key=len, default=[])
    label = next((at for at, word in enumerate(shortest) if not count_values([word])), None)
    return Columns(max(usual if label is None else len(shortest), 1), [], label)


def _spans(rows: list[Words], gutter: int) -> list[Span]:
    """The stretches between gutters that run down all the rows. Empty if there are none."""
    if len(rows) < 2 or not any("  " in row[0].string.rstrip() for row in rows):
        return []
    inked = np.zeros(max(row[-1].end() for row in rows) + gutter + 1, dtype=bool)
    for row in rows:
        for word in row:
            inked[word.start() + 1 : word.end() + gutter] = True
    edges = np.flatnonzero(np.diff(inked)).tolist()
    spans = [(start, end - gutter + 1) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    mixed: Counter[int] = Counter()
    for row in rows:
        for at, words in _by_span(row, spans).items():
            if len(words) > 1:
                cell = words[0].string[words[0].start() : words[-1].end()]
                if "  " in cell or count_values(words) > 1:
                    return []
                mixed[at] += count_values(words) > 0 and cell_kind(cell) not in VALUES
    # A word and a figure together on most rows are two columns.
    is_sound = len(spans) > 1 and max(mixed.values(), default=0) <= max(0.75 * len(rows), 1)
    return spans if is_sound else []


def _by_span(row: Words, spans: list[Span]) -> dict[int, Words]:
    return {at: list(words) for at, words in groupby(row, lambda word: nearest(word, spans))}
