"""Converts space-separated or fixed-width text to tab-separated text, line for line."""

import re
from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.cells import as_mask, raw_bytes
from lr_core.reading.columns.cell_kinds import VALUES, cell_kind, is_comment

_WORD = re.compile(r'"[^"]*"(?!\S)|\S+')
_LINES_STUDIED = 200
_CLOCK_AFTER_DATE = r"(\d[-/.]\d\d?[-/.]\d+) (\d\d?:\d\d)"
# The first lines are split one by one, as a header may have a row's number of words by chance.
_HEADER_LINES = 100

Words = list[re.Match[str]]


@dataclass(frozen=True)
class Columns:
    count: int
    # If the columns are aligned: the middle of each gutter between them.
    cuts: list[float]
    # If they are not: the first column of text, which takes a row's surplus words.
    label: int | None = None
    has_phrases: bool = False


def with_tabs(data: bytes, head: list[str]) -> bytes:
    text = pa.array([data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")], pa.binary())
    lines = pc.split_pattern(text.cast(pa.string()), "\n").flatten()
    if any(re.search(_CLOCK_AFTER_DATE, line) for line in head[-20:]) and not _has_time_header(
        head
    ):
        lines = pc.replace_substring_regex(lines, _CLOCK_AFTER_DATE, r"\1T\2")
    columns = _find_columns(lines[: len(head)].to_pylist())
    trimmed = pc.ascii_trim_whitespace(lines)
    words = pc.ascii_split_whitespace(trimmed)
    is_irregular = pc.list_value_length(words).to_numpy() != columns.count
    is_irregular[:_HEADER_LINES] = True
    is_irregular |= as_mask(pc.starts_with(trimmed, "#")) | columns.has_phrases
    if b'"' in data:
        is_irregular |= as_mask(pc.match_substring(trimmed, '"'))
    rest = ["\t".join(_cells(line, columns)) for line in lines.filter(is_irregular).to_pylist()]
    tabbed = pc.replace_with_mask(
        pc.binary_join(words, "\t"), is_irregular, pa.array(rest, pa.string())
    )
    return raw_bytes(pc.binary_join_element_wise(tabbed, "", "\n"))


def _has_time_header(head: list[str]) -> bool:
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
    values = _count_values(found)
    if surplus >= 0 and values == len(words):
        return words
    if len(phrases) == columns.count:
        return phrases
    # A line that is neither a row nor a header, such as a title, has words across the gutters.
    is_aligned = all(
        bisect(columns.cuts, word.start()) == bisect(columns.cuts, word.end() - 1) for word in found
    )
    if columns.cuts and (is_aligned or (surplus and (values * 2 > len(words) or phrases[1:]))):
        cells_at = _by_column(found, columns.cuts)
        return [" ".join(word[0] for word in cells_at.get(at, [])) for at in range(columns.count)]
    if surplus > 0 and columns.label is not None and values:
        stop = columns.label + surplus + 1
        return [*words[: columns.label], " ".join(words[columns.label : stop]), *words[stop:]]
    if surplus > 0 and len(units := re.split(r"\s+(?![(\[])", line.strip())) == columns.count:
        return units  # a bracketed unit stays with its name, as in "Time (s)"
    is_row = surplus == 0 or values * 2 > len(words) or (surplus == -1 and line[:1] == '"')
    return words if is_row else [line.strip().replace('"', "”")]


def _words_of(line: str) -> Words:
    return list(_WORD.finditer(line.expandtabs()))


def _count_values(words: Words) -> int:
    return sum(cell_kind(word[0]) in VALUES for word in words)


def _find_columns(lines: list[str]) -> Columns:
    rows = [_words_of(line) for line in lines[-_LINES_STUDIED:] if not is_comment([line])]
    # The usual row has the (words, values) counts with the greatest weight of values.
    weights: Counter[tuple[int, int]] = Counter()
    for row in rows:
        values = _count_values(row)
        weights[len(row), values] += values**2
    usual, most_values = max(weights, key=weights.__getitem__, default=(1, 0))
    data = [
        row
        for row in rows
        if _count_values(row) >= max(most_values / 2, len(row) / 4) and abs(len(row) - usual) < 4
    ]
    # Wide gutters that also run through the header are the best evidence, so they are tried first.
    for studied, gutter in ((rows, 2), (data, 2), (data, 1)):
        if cuts := _gutters([row for row in studied if row], gutter):
            has_phrases = any(len(_by_column(row, cuts)) < len(row) for row in data)
            return Columns(len(cuts) + 1, cuts, has_phrases=has_phrases)
    shortest = min((row for row in data if _count_values(row) == most_values), key=len, default=[])
    label = next((at for at, word in enumerate(shortest) if not _count_values([word])), None)
    return Columns(max(usual if label is None else len(shortest), 1), [], label)


def _gutters(rows: list[Words], width: int) -> list[float]:
    """The middle of each run of at least `width` spaces that goes down all the rows."""
    if len(rows) < 2 or not any("  " in row[0].string.rstrip() for row in rows):
        return []
    cuts, end = [], 0
    for start, stop in sorted(word.span() for row in rows for word in row):
        if end and start - end >= width:
            cuts.append((end + start - 1) / 2)
        end = max(end, stop)
    mixed: Counter[int] = Counter()
    for row in rows:
        for at, words in _by_column(row, cuts).items():
            cell = words[0].string[words[0].start() : words[-1].end()]
            if "  " in cell or _count_values(words) > 1:
                return []
            mixed[at] += _count_values(words) > 0 and cell_kind(cell) not in VALUES
    # A word and a figure together on most rows are two columns, so a gutter was missed.
    return cuts if max(mixed.values()) <= max(0.75 * len(rows), 1) else []


def _by_column(row: Words, cuts: list[float]) -> dict[int, Words]:
    found = groupby(row, lambda word: bisect(cuts, (word.start() + word.end() - 1) / 2))
    return {at: list(words) for at, words in found}
