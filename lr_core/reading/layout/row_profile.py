"""What the rows of a table look like, so that other rows can be told from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from lr_core.reading.cells import COLUMNS_LOOKED_AT, Row
from lr_core.reading.columns.cell_kinds import VALUES, CellKind, cell_kind, is_comment, row_kinds
from lr_core.reading.columns.cell_patterns import LONGEST, shape_of
from lr_core.reading.columns.date_formats import date_shape


@dataclass(frozen=True)
class Profile:
    # The columns that hold values, by position, with the kind of value.
    kinds: dict[int, CellKind]
    # Every column in which the rows have something.
    used: frozenset[int]
    # Many rules ask about the same few rows, so each row is judged once.
    seen: dict[tuple[str, ...], tuple[CellKind, ...]] = field(default_factory=dict)
    _tallies: dict[tuple[CellKind, ...], tuple[int, int]] = field(default_factory=dict, init=False)

    @cached_property
    def first(self) -> int:
        return min(self.used, default=0)

    @property
    def starts_with_values(self) -> bool:
        return self.first in self.kinds

    def label(self, row: Row) -> str:
        """The row's cell in the table's first column."""
        return row[self.first] if self.first < len(row) else ""

    def has_words(self, row: Row) -> bool:
        return self.tally(row)[1] > 0

    def tally(self, row: Row) -> tuple[int, int]:
        """Where values belong, how many cells hold one and how many hold words."""
        kinds = self.seen.get(tuple(row)) or self.seen.setdefault(tuple(row), (*row_kinds(row),))
        if kinds in self._tallies:
            return self._tallies[kinds]
        values = words = 0
        for at, expected in self.kinds.items():
            kind = kinds[at] if at < len(kinds) else "blank"
            if kind == "text" and expected == "date" and _could_be_date(row[at]):
                kind = "date"
            if kind == expected or (kind == "number" and expected == "measure"):
                values += 1
            elif kind in ("text", "measure"):
                words += 1
        if "text" not in kinds or "date" not in self.kinds.values():
            self._tallies[kinds] = values, words
        return values, words

    def fits(self, row: Row) -> bool:
        values, words = self.tally(row)
        if not values or is_comment(row):
            return False
        return values > words or (self.starts_with_values and cell_kind(self.label(row)) in VALUES)

    def covered_by(self, row: Row) -> int:
        return sum(bool(row[at]) for at in self.used if at < len(row))


def _could_be_date(cell: str) -> bool:
    """Jan-9 and Okt 2023 are no dates by themselves, but they are among other dates."""
    shape = date_shape(shape_of(cell[:LONGEST]), expected=True, any_word=True)
    return bool(shape and shape.word)


def profile_of(rows: Iterable[tuple[CellKind, ...]]) -> Profile:
    """Rows with many values count for more than a title with a year in it."""
    weights: dict[int, Counter[CellKind]] = defaultdict(Counter)
    for kinds, times in Counter(rows).items():
        weight = times * sum(kind in VALUES for kind in kinds) ** 2
        for at, kind in enumerate(kinds[:COLUMNS_LOOKED_AT]):
            if weight and kind != "blank":
                weights[at][kind] += weight
    columns: dict[int, CellKind] = {}
    for at, weight_of in sorted(weights.items()):
        values = [kind for kind, _ in weight_of.most_common() if kind in VALUES]
        if sum(weight_of[kind] for kind in values) >= weight_of["text"]:
            columns[at] = values[0] if values else "number"
    return Profile(columns, frozenset(weights))
