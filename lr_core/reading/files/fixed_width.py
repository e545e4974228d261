"""Columns set apart by spaces, rewritten with tabs, line for line."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from lr_core.reading.cells import as_mask, raw_bytes
from lr_core.reading.files.fixed_width_columns import (
    Columns,
    Words,
    count_values,
    find_columns,
    nearest,
    words_of,
)

_CLOCK_AFTER_DATE = r"(\d[-/.]\d\d?[-/.]\d+) (\d\d?:\d\d)"
# Headers are among the first lines, and may match the rows' number of words by chance.
_LINES_SPLIT_WITH_CARE = 100


def with_tabs(data: bytes, head: list[str]) -> bytes:
    text = pa.array([data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")], pa.binary())
    lines = pc.split_pattern(text.cast(pa.string()), "\n").flatten()
    if any(re.search(_CLOCK_AFTER_DATE, line) for line in head[-20:]) and not _names_clock(head):
        lines = pc.replace_substring_regex(lines, _CLOCK_AFTER_DATE, r"\1T\2")
    columns = find_columns(lines[: len(head)].to_pylist())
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
        cells = _cells(" " * hashes.end() + line[hashes.end() :].replace("# ", "  "), columns)
        return [f"# {''.join(cells[:1])}", *cells[1:]]
    found = words_of(line)
    words = [word[0] for word in found]
    phrases = re.split(r"\s{2,}", line.strip())
    surplus = len(words) - columns.count
    if len(phrases) == columns.count and not (surplus > 0 and count_values(found) == len(words)):
        return phrases
    values = count_values(found)
    if surplus >= 0 and values == len(words):
        return words
    if columns.spans and _follows_the_gutters(found, columns, len(phrases), values):
        return _by_position(found, columns)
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
    places = [nearest(word, columns.spans) for word in words]
    is_inside = all(
        columns.spans[at][0] <= word.start() and word.end() <= columns.spans[at][1]
        for at, word in zip(places, words, strict=True)
    )
    if len(words) == columns.count and not is_inside:  # one word a column, though not above it
        return False
    return is_inside or values * 2 > len(words) or (phrases > 1 and len(words) <= 3 * phrases)


def _by_position(words: Words, columns: Columns) -> list[str]:
    cells = [""] * columns.count
    for word in words:
        at = nearest(word, columns.spans)
        cells[at] = f"{cells[at]} {word[0]}".strip()
    return cells
