"""Columns set apart by spaces, rewritten with tabs, line for line."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.cells import as_mask, raw_bytes
from lr_core.reading.columns.cell_kinds import VALUES, cell_kind, is_comment

_WORD = re.compile(r'"[^"]*"(?!\S)|\S+')
_LINES_STUDIED = 200
_CLOCK_AFTER_DATE = r"(\d[-/.]\d\d?[-/.]\d+) (\d\d?:\d\d)"
# Headers are among the first lines, and may match the rows' number of words by chance.
_LINES_SPLIT_WITH_CARE = 100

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


def with_tabs(data: bytes, head: list[str]) -> bytes:
    text = pa.array([data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")], pa.binary())
    lines = pc.split_pattern(text.cast(pa.string()), "\n").flatten()
    if any(re.search(_CLOCK_AFTER_DATE, line) for line in head[-20:]) and not _names_clock(head):
        lines = pc.replace_substring_regex(lines, _CLOCK_AFTER_DATE, r"\1T\2")
    columns = _find_columns(lines[: len(head)].to_pylist())
    trimmed = pc.ascii_trim_whitespace(lines)
    words = pc.ascii_split_whitespace(trimmed)
    is_odd = pc.list_value_length(words).to_numpy() != columns.count
    is_odd[:_LINES_SPLIT_WITH_CARE] = True
    is_odd |= as_mask(pc.starts_with(trimmed, "#")) | columns.has_phrases
    if b'"' in data:
        is_odd |= as_mask(pc.match_substring(trimmed, '"'))
    odd = ["\t".join(_cells(line, columns)) for line in lines.filter(is_odd).to_pylist()]
    tabbed = pc.replace_with_mask(pc.binary_join(words, "\t"), is_odd, pa.array(odd, pa.string()))
    return raw_bytes(pc.binary_join_element_wise(tabbed, "", "\n"))


def _names_clock(head: list[str]) -> bool:
    """Whether the time of day has a header of its own."""
    first = next(at for at, line in enumerate(head) if re.search(_CLOCK_AFTER_DATE, line))
    return first > 0 and len(head[first - 1].lstrip("#").split()) == len(head[first].split())


def _cells(line: str, columns: Columns) -> list[str]:
    line = line.expandtabs()
    if hashes := re.match(r"\s*#+(?=\s|[^\W\d])", line):
        cells = _cells(" " * hashes.end() + line[hashes.end() :], columns)
        return [f"# {''.join(cells[:1])}", *cells[1:]]
    found = _words_of(line)
    words = [word[0] for word in found]
    phrases = re.split(r"\s{2,}", line.strip())
    surplus = len(words) - columns.count
    if len(phrases) == columns.count and not (surplus > 0 and _count_values(found) == len(words)):
        return phrases
    values = _count_values(found)
    if surplus >= 0 and values == len(words):
        return words
    if columns.spans and _follows_the_gutters(found, columns, len(phrases), values):
        cells_at = _by_span(found, columns.spans)
        return [" ".join(word[0] for word in cells_at.get(at, [])) for at in range(columns.count)]
    if surplus > 0 and columns.label is not None and values:
        stop = columns.label + surplus + 1
        return [*words[: columns.label], " ".join(words[columns.label : stop]), *words[stop:]]
    if surplus > 0 and len(units := re.split(r"\s+(?![(\[])", line.strip())) == columns.count:
        return units  # Time (s) Speed (m/s)
    if surplus == -1 and not values and line[:1] == " " and len(words) > 2:
        return ["", *words]  # a header with no name over the labels
    is_row = surplus == 0 or values * 2 > len(words) or (surplus == -1 and line[:1] == '"')
    return words if is_row else [line.strip().replace('"', "”")]


def _follows_the_gutters(words: Words, columns: Columns, phrases: int, values: int) -> bool:
    """A row with gaps or a header does; a sentence runs across them."""
    places = [_nearest(word, columns.spans) for word in words]
    is_inside = all(
        columns.spans[at][0] <= word.start() and word.end() <= columns.spans[at][1]
        for at, word in zip(places, words, strict=True)
    )
    if len(words) == columns.count and not is_inside:  # one word a column, but out of line
        return False
    return is_inside or values * 2 > len(words) or (phrases > 1 and len(words) <= 3 * phrases)


def _words_of(line: str) -> Words:
    return list(_WORD.finditer(line.expandtabs()))


def _count_values(words: Words) -> int:
    return sum(cell_kind(word[0]) in VALUES for word in words)


def _nearest(word: re.Match[str], spans: list[Span]) -> int:
    """The span that shares the most with a word, or else lies closest."""
    first = max(bisect_left(spans, (word.start(), 0)) - 1, 0)
    near = spans[first : bisect_left(spans, (word.end(), 0)) + 1]
    overlaps = [min(word.end(), end) - max(word.start(), start) for start, end in near]
    return first + overlaps.index(max(overlaps))


def _find_columns(lines: list[str]) -> Columns:
    rows = [_words_of(line) for line in lines[-_LINES_STUDIED:] if not is_comment([line])]
    sizes = [(len(row), _count_values(row)) for row in rows]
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
    # Wide gutters that run past the header are the surest sign.
    for studied, gutter in ((block, 2), (data, 2), (data, 1)):
        if spans := _spans(studied, gutter):
            has_phrases = any(len(_by_span(row, spans)) < len(row) for row in studied[1:])
            return Columns(len(spans), spans, has_phrases=has_phrases)
    shortest = min((row for row in data if _count_values(row) == most_values), key=len, default=[])
    label = next((at for at, word in enumerate(shortest) if not _count_values([word])), None)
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
                if "  " in cell or _count_values(words) > 1:
                    return []
                mixed[at] += _count_values(words) > 0 and cell_kind(cell) not in VALUES
    # A word and a figure together on most rows are two columns.
    is_sound = len(spans) > 1 and max(mixed.values(), default=0) <= max(0.75 * len(rows), 1)
    return spans if is_sound else []


def _by_span(row: Words, spans: list[Span]) -> dict[int, Words]:
    return {at: list(words) for at, words in groupby(row, lambda word: _nearest(word, spans))}
