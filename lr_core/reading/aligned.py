"""Columns set apart by spaces, rewritten with tabs, line for line."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.cells import as_mask, raw_bytes
from lr_core.reading.kinds import VALUES, cell_kind, is_comment

_WORD = re.compile(r'"[^"]*"(?!\S)|\S+')
_CLOCK_AFTER_DATE = r"(\d[-/.]\d\d?[-/.]\d+) (\d\d?:\d\d)"
_LINES_STUDIED = 200
# Holds a date and its time together while the line is split.
_GLUE = "T"

Span = tuple[int, int]


@dataclass(frozen=True)
class _Columns:
    count: int
    # Where each column lies in a line, if the columns are aligned.
    spans: list[Span]
    # The first column that holds words, which takes any that are over.
    label: int | None
    has_phrases: bool


def with_tabs(data: bytes, head: list[str]) -> bytes:
    text = pa.array([data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")], pa.binary())
    lines = pc.split_pattern(text.cast(pa.string()), "\n").flatten()
    if any(re.search(_CLOCK_AFTER_DATE, line) for line in head[-20:]) and not _names_clock(head):
        lines = pc.replace_substring_regex(lines, _CLOCK_AFTER_DATE, rf"\1{_GLUE}\2")
    columns = _study(lines[: len(head)].to_pylist())
    trimmed = pc.ascii_trim_whitespace(lines)
    words = pc.ascii_split_whitespace(trimmed)
    is_odd = pc.list_value_length(words).to_numpy() != columns.count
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


def _study(lines: list[str]) -> _Columns:
    lines = [line.expandtabs() for line in lines[-_LINES_STUDIED:] if not is_comment([line])]
    rows = [list(_WORD.finditer(line)) for line in lines]
    sizes = [(len(row), _values(row)) for row in rows]
    weights: Counter[tuple[int, int]] = Counter()
    for words, values in sizes:
        weights[words, values] += values**2
    usual, most_values = max(weights, key=weights.__getitem__, default=(1, 0))

    def is_like_data(at: int) -> bool:
        words, values = sizes[at]
        return values * 2 >= most_values and values * 4 >= words > 0 and abs(words - usual) < 4

    # Lines of figures count only in a run with typical rows, which leaves out a summary above.
    runs = [list(run) for is_data, run in groupby(range(len(rows)), is_like_data) if is_data]
    typical = [run for run in runs if any(sizes[at] == (usual, most_values) for at in run)]
    data = [rows[at] for run in typical for at in run]
    regular = [row for row in data if len(row) == usual]
    spans = _spans(data) or _spans(regular)
    if spans:
        placed = [[_nearest(word, spans) for word in row] for row in data]
        return _Columns(len(spans), spans, None, any(len(set(at)) < len(at) for at in placed))
    full = [row for row in data if _values(row) == most_values] or [[]]
    shortest = min(full, key=len)
    label = next((at for at, word in enumerate(shortest) if not _is_value(word)), None)
    return _Columns(max(usual if label is None else len(shortest), 1), [], label, False)


def _is_value(word: re.Match[str]) -> bool:
    return cell_kind(word[0]) in VALUES


def _values(row: list[re.Match[str]]) -> int:
    return sum(map(_is_value, row))


def _spans(rows: list[list[re.Match[str]]]) -> list[Span]:
    """The stretches between gutters that run down all the rows. Empty if they are not aligned."""
    if len(rows) < 2:
        return []
    inked = np.zeros(max(row[-1].end() for row in rows) + 2, dtype=bool)
    for row in rows:
        has_gutters = "  " in row[0].string.strip()
        for word, following in pairwise([*row, row[-1]]):
            is_phrase = following.start() == word.end() + 1
            is_phrase = is_phrase and not (_is_value(word) or _is_value(following))
            inked[word.start() + 1 : word.end() + 1 + (is_phrase and has_gutters)] = True
    edges = np.flatnonzero(np.diff(inked)).tolist()
    spans = list(zip(edges[::2], edges[1::2], strict=True))
    for row in rows:
        places = [_nearest(word, spans) for word in row if _is_value(word)]
        if len(set(places)) < len(places):
            return []
    is_spaced_out = any("  " in row[0].string.rstrip() for row in rows)
    return spans if len(spans) > 1 and is_spaced_out else []


def _nearest(word: re.Match[str], spans: list[Span]) -> int:
    """The span that shares the most with a word, or else lies closest."""
    first = max(bisect_left(spans, (word.start(), 0)) - 1, 0)
    last = bisect_left(spans, (word.end(), 0))
    overlaps = [
        min(word.end(), end) - max(word.start(), start) for start, end in spans[first : last + 1]
    ]
    return first + overlaps.index(max(overlaps))


def _cells(line: str, columns: _Columns) -> list[str]:
    line = line.expandtabs()
    if hashes := re.match(r"\s*#+(?=\s|[^\W\d])", line):
        cells = _cells(" " * hashes.end() + line[hashes.end() :], columns) or [""]
        return [f"# {cells[0]}", *cells[1:]]
    found = list(_WORD.finditer(line))
    words = [word[0] for word in found]
    phrases = re.split(r"\s{2,}", line.strip())
    if len(phrases) == columns.count and not (len(words) > len(phrases) and _all_values(words)):
        return phrases
    is_laid_out = len(phrases) > 1 and len(words) <= 3 * len(phrases)
    if columns.spans and (is_laid_out or _values(found) * 2 > len(words)):
        return _by_position(found, columns)
    surplus = len(words) - columns.count
    if surplus > 0 and columns.label is not None and _values(found):
        stop = columns.label + surplus + 1
        return [*words[: columns.label], " ".join(words[columns.label : stop]), *words[stop:]]
    if surplus > 0 and len(units := re.split(r"\s+(?![(\[])", line.strip())) == columns.count:
        return units  # Time (s) Speed (m/s)
    is_row = surplus == 0 or _values(found) * 2 > len(words) or (surplus == -1 and line[:1] == '"')
    return words if is_row else [line.strip().replace('"', "”")]


def _all_values(words: list[str]) -> bool:
    return all(cell_kind(word) in VALUES for word in words)


def _by_position(found: list[re.Match[str]], columns: _Columns) -> list[str]:
    if len(found) >= columns.count and _values(found) == len(found):
        return [word[0] for word in found]
    cells = [""] * columns.count
    for word in found:
        at = _nearest(word, columns.spans)
        cells[at] = f"{cells[at]} {word[0]}".strip()
    return cells
