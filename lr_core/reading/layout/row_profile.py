"""What the rows of a table look like, so that other rows can be told from them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from lr_core.reading.cells import Row
from lr_core.reading.columns.cell_kinds import VALUES, CellKind, cell_kind, is_comment, row_kinds
from lr_core.reading.columns.cell_patterns import LONGEST, shape_of
from lr_core.reading.columns.date_formats import date_shape

Kinds = tuple[CellKind, ...]


def kinds_of(row: Row) -> Kinds:
    return () if is_comment(row) else tuple(row_kinds(row))


def count_values(kinds: Kinds) -> int:
    return sum(map(VALUES.__contains__, kinds))


class Tally(NamedTuple):
    """How many of a row's cells hold a value, and how many hold words, where values belong."""

    values: int
    words: int


@dataclass(frozen=True)
class Profile:
    # The columns that hold values, by position, with the kind of value.
    kinds: dict[int, CellKind]
    # Every column in which the rows have something.
    used: frozenset[int]
    # Many rules ask about the same few rows, so each row's tally is kept.
    tallies: dict[tuple[str, ...], Tally] = field(default_factory=dict)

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
        return self.tally(row).words > 0

    def tally(self, row: Row) -> Tally:
        if (key := tuple(row)) not in self.tallies:
            self.count_in([row], kinds_of(row))
        return self.tallies[key]

    def count_in(self, rows: list[Row], kinds: Kinds) -> None:
        """Tallies rows whose cells are of the same kinds, all at once unless wording matters."""
        found = [(at, its, kinds[at]) for at, its in self.kinds.items() if at < len(kinds)]
        values = sum(kind == its or (kind, its) == ("number", "measure") for _, its, kind in found)
        words = sum(kind != its and kind in ("text", "measure") for _, its, kind in found)
        doubtful = [at for at, its, kind in found if (kind, its) == ("text", "date")]
        self.tallies.update(dict.fromkeys(map(tuple, rows), Tally(values, words)))
        for row in rows if doubtful else ():
            dates = sum(_could_be_date(row[at]) for at in doubtful)
            self.tallies[tuple(row)] = Tally(values + dates, words - dates)

    def fits(self, row: Row) -> bool:
        """Whether the row is like the rows of data."""
        values, words = self.tally(row)
        return values > words or (values > 0 and self.has_value_as_label(row))

    def has_value_as_label(self, row: Row) -> bool:
        return self.starts_with_values and cell_kind(self.label(row)) in VALUES

    def covered_by(self, row: Row) -> int:
        return sum(bool(row[at]) for at in self.used if at < len(row))


def _could_be_date(cell: str) -> bool:
    """Whether a cell such as Jan-9 or Okt 2023 could be a date, given a column of dates."""
    shape = date_shape(shape_of(cell[:LONGEST]), expected=True, any_word=True)
    return bool(shape and shape.word)


def profile_of(block: Counter[Kinds], everywhere: Counter[Kinds]) -> Profile:
    """Finds the value columns: mostly values in `block`, and not mostly text `everywhere`."""
    weights: dict[int, dict[CellKind, int]] = defaultdict(lambda: defaultdict(int))
    for kinds, times in block.items():
        # Rows with many values count for more than a title with a year in it.
        weight = times * count_values(kinds) ** 2
        for at, kind in enumerate(kinds):
            if kind != "blank":
                weights[at][kind] += weight
    full = [row for row in everywhere if len(row) - row.count("blank") >= 0.75 * len(weights)]
    columns: dict[int, CellKind] = {}
    for at, weight_of in sorted(weights.items()):
        values = {kind: weight for kind, weight in weight_of.items() if kind in VALUES}
        # A few numeric cells do not make a value column if the file's other rows have text there.
        texts = sum(everywhere[row] for row in full if row[at : at + 1] == ("text",))
        is_denied = texts > 3 and texts > 3 + 3 * sum(
            everywhere[row] * count_values(row[at : at + 1]) for row in full
        )
        if sum(values.values()) >= weight_of["text"] and not is_denied:
            columns[at] = max(values, key=values.__getitem__, default="number")
    return Profile(columns, frozenset(weights))
