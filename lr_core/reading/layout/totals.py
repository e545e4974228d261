"""Finds total and average rows, scored by the chance that a data row would look so by luck.

The score is a factor for the row's label, times the chance that its figures match as well as they
do.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from math import inf, prod

import numpy as np

from lr_core.reading.cells import Cells
from lr_core.reading.columns.column import Column, brief
from lr_core.reading.layout.total_arithmetic import (
    RANKS,
    SPREADS,
    Match,
    Statistic,
    adding_up,
    match,
    pivot_subtotals,
)
from lr_core.reading.layout.total_labels import Label, LabelKind, label_of, odd_rows, worded_rows
from lr_core.table.notes import Reason
from lr_core.table.phrases.layout import LayoutQuestion, LayoutReason
from lr_core.table.table import Question, Reply

_PROOF = 1 / 1000
_SUSPICION = 1 / 25
# By kind of label, a factor on the chance that a row matches a sum, and a mean, by luck. A
# factor above 1 demands more evidence, since every table has a first and a last row to try.
_LABEL_CHANCES: dict[LabelKind, tuple[float, float]] = {
    "total": (1 / 600, 1 / 5),
    "total in a name": (1 / 4, 1),
    "average": (inf, 1 / 4),
    "odd": (1 / 20, 1 / 10),
    "statistic": (10, inf),
    "unknown": (10, inf),
    "data": (inf, inf),
}
# Summaries seldom stand in the middle of a table.
_IN_THE_MIDDLE = 5
_SUM_AND_MEAN: tuple[Statistic, ...] = (np.sum, np.mean)
_MOST_COLUMNS = 24
_LONGEST_SUMMARY = 12
# At most this many candidate subtotals are tested, and this share of them must match.
_MOST_TESTED, _SHARE_TO_MATCH = 20, 0.8


@dataclass(frozen=True, order=True)
class _Finding:
    chance: float
    reason: str = LayoutReason.SUMMARY


def find_totals(
    cells: Cells, columns: Mapping[str, Column], answers: Mapping[int, str]
) -> tuple[dict[int, Reason], list[Question]]:
    """The proven totals by position, and questions about suspects that `answers` do not cover."""
    search = _Search(cells, list(columns.values()))
    if not search.measures or len(cells) < 3:
        return {}, []
    totals: dict[int, Reason] = {}
    doubts = []
    for rows, finding in search.findings():
        rows = [at for at in rows if int(cells.rows[at]) not in answers]
        if not rows or finding.chance >= _SUSPICION:
            continue
        label = brief(search.label(rows[0]).text)
        if finding.chance < _PROOF:
            totals |= dict.fromkeys(rows, Reason(finding.reason, label if len(rows) == 1 else ""))
        else:
            doubts.append(_question(cells.rows[rows].tolist(), label))
    return totals, doubts


def _question(rows: list[int], label: str) -> Question:
    kind = LayoutQuestion.ONE_ROW if len(rows) == 1 else LayoutQuestion.SEVERAL_ROWS
    text = kind.format(row=rows[0], count=len(rows), label=label and f" (“{label}”)")
    answers = Reply("data", LayoutQuestion.DATA), Reply("total", LayoutQuestion.TOTAL)
    return Question(None, "rows", text, answers, rows=tuple(rows))


class _Search:
    def __init__(self, cells: Cells, typed: list[Column]) -> None:
        self.cells, self.typed = cells, typed
        self.measures = [its.values for its in typed if its.kind == "number"][:_MOST_COLUMNS]

    @cached_property
    def figures(self) -> np.ndarray:
        return np.stack(self.measures)

    def label(self, at: int, may_recur: bool = False) -> Label:
        return label_of(self.cells, self.typed, at, may_recur)

    def findings(self) -> list[tuple[list[int], _Finding]]:
        """Subtotals, then the summary under the table, then totals that stand elsewhere."""
        count, worded = len(self.cells), worded_rows(self.cells, self.typed)
        inner, finding = self._subtotals(worded)
        is_data = np.ones(count, dtype=bool)
        is_data[inner if finding.chance < _PROOF else []] = False
        single = self._summary(is_data, worded)
        is_data[[at for at, its in single.items() if its.chance < _PROOF]] = False
        for at in {0, *(worded if len(worded) <= _LONGEST_SUMMARY else ())} - {*single, *inner}:
            single[at] = self._lone_total(at, is_data)
        others = [at for at in inner if at not in single or single[at].chance >= _SUSPICION]
        return [(others, finding), *(([at], single[at]) for at in sorted(single))]

    def _judge(self, label: Label, claims: np.ndarray, parts: np.ndarray) -> _Finding:
        """Scores a row as the sum and as the mean of `parts`, and returns the stronger finding."""
        as_sum, as_mean = _LABEL_CHANCES[label.kind]
        if label.is_worded and label.is_among_values:  # a column of values seldom holds words
            as_sum, as_mean = as_sum / 300, as_mean / 300
        total = _combined_chance(as_sum, match(claims, parts, np.sum))
        mean = _combined_chance(as_mean, match(claims, parts, np.mean)) if as_mean < inf else inf
        return min(_Finding(total, LayoutReason.TOTAL), _Finding(mean, LayoutReason.AVERAGE))

    def _could_be_total(self, label: Label, at: int) -> bool:
        """A quick filter: with an unknown label, a total must be a column's largest nearby."""
        if label.kind != "unknown":
            return label.kind != "data"
        near = slice(max(at - 200, 0), at + 200)
        return any((abs(its[near]) >= abs(its[at])).sum() == 1 for its in self.measures)

    def _lone_total(self, at: int, is_data: np.ndarray) -> _Finding:
        """Scores one row as the total of all the other rows, or of those above it."""
        if not self._could_be_total(label := self.label(at), at):
            return _Finding(inf)
        rows = np.setdiff1d(np.flatnonzero(is_data), [at], assume_unique=True)
        tried = [parts for parts in (rows, rows[rows < at]) if len(parts) > 1]
        found = (self._judge(label, self.figures[:, at], self.figures[:, its]) for its in tried)
        best = min(found, default=_Finding(inf))
        return _Finding(best.chance * (_IN_THE_MIDDLE if at else 1), best.reason)

    def _subtotals(self, worded: list[int]) -> tuple[list[int], _Finding]:
        """Finds similarly labelled rows that sum the rows above, those below, or all the rest."""
        count = len(self.cells)
        has_total = bool(worded) and self.label(worded[-1]).kind == "total"
        if has_total and (heads := pivot_subtotals(self.figures, worded[-1])):
            return heads, _Finding(0, LayoutReason.SUBTOTAL)
        for rows in (worded, odd_rows(self.cells, self.typed)):
            if len(rows) < 2 or len(rows) * 2 > count + 1 or rows[-1] - rows[0] < len(rows):
                continue
            above = [(at, slice(last + 1, at)) for last, at in pairwise([-1, *rows[:_MOST_TESTED]])]
            below = [
                (at, slice(at + 1, end)) for at, end in pairwise([*rows, count][:_MOST_TESTED])
            ]
            chance, is_above = min(
                (self._chance_as_subtotals(above), True), (self._chance_as_subtotals(below), False)
            )
            if chance * 2 < _SUSPICION:
                # A blank label may as well be a gap in the data, so each such row must add up.
                proven = rows if rows is worded else adding_up(self.figures, rows, is_above)
                return proven, _Finding(chance * 2, LayoutReason.SUBTOTAL)
        # A table that is sorted by label has its totals in one run.
        if 1 < len(worded) < count / 2 and len(set(self.figures[-1, worded])) > 1:
            labels = {self.label(at, may_recur=True) for at in worded[:_MOST_TESTED]}
            if len(labels) == 1 and (kind := labels.pop().kind) == "total":
                claims = np.nansum(self.figures[:, worded], axis=1)
                found = match(claims, np.delete(self.figures, worded, axis=1), np.sum)
                chance = _LABEL_CHANCES[kind][0] * found.chance if found.in_most_columns else inf
                return worded, _Finding(chance, LayoutReason.SUBTOTAL)
        return [], _Finding(inf)

    def _chance_as_subtotals(self, groups: list[tuple[int, slice]]) -> float:
        groups = [(at, parts) for at, parts in groups if parts.stop > parts.start]
        chances: list[float] = []
        misses, worth = 0, 1.0
        for at, parts in groups:
            label = self.label(at, may_recur=True)
            worths = (
                _LABEL_CHANCES[label.kind] if label.is_worded else (_LABEL_CHANCES["odd"][0], inf)
            )
            tests = zip(worths, _SUM_AND_MEAN, strict=True)
            for its_worth, statistic in (test for test in tests if test[0] < inf):
                found = match(self.figures[:, at], self.figures[:, parts], statistic)
                if found.chance < 1 and (found.in_most_columns or its_worth < _SUSPICION):
                    chances.append(found.chance)
                    worth = its_worth
                    break
            else:
                if (misses := misses + 1) > (1 - _SHARE_TO_MATCH) * len(groups) + 1e-9:
                    return inf
        return worth * prod(chances) * len(groups) ** misses if len(chances) > 1 else inf

    def _summary(self, is_data: np.ndarray, worded: list[int]) -> dict[int, _Finding]:
        """Finds summary rows at the table's end, by trying each possible first row."""
        count = len(self.cells)
        first = min([at for at in worded if at >= count - _LONGEST_SUMMARY] + [count - 1])
        labels = {at: self.label(at) for at in range(max(first, 2), count)}
        while (at := min(labels) - 1) >= max(count - _LONGEST_SUMMARY, 2):
            if labels[at + 1].kind == "data" or (label := self.label(at)).kind in (
                "unknown",
                "data",
            ):
                break
            labels[at] = label
        best: tuple[float, dict[int, _Finding]] = (inf, {})
        for start in sorted(labels):
            if is_data[start] and self._could_be_total(labels[start], start):
                below = {at: labels[at] for at in range(start, count) if is_data[at]}
                tried = self._summary_from(below, self.figures[:, :start][:, is_data[:start]])
                best = min(best, tried, key=lambda pair: pair[0])
        return best[1]

    def _summary_from(
        self, labels: dict[int, Label], parts: np.ndarray
    ) -> tuple[float, dict[int, _Finding]]:
        start, rows = min(labels), self.cells.rows
        found = {at: self._as_summary(label, at, parts) for at, label in labels.items()}
        is_apart = rows[start] - rows[start - 1] > 1 and rows[start] - 1 not in self.cells.left_out
        # Rows after a blank one, with words in a first column of values, are workings.
        if is_apart and all(label.is_among_values for label in labels.values()):
            return 0, {at: _Finding(0, LayoutReason.SET_APART) for at in labels}
        if found[start].chance >= 1:
            return inf, {}
        named = [at for at, label in labels.items() if label.kind not in ("unknown", "data")]
        run = [start, *takewhile(named.__contains__, list(labels)[1:])]
        # Two rows that give the same statistic are one piece of evidence.
        best = {its.reason: its.chance for its in sorted(map(found.__getitem__, run), reverse=True)}
        chance = prod(min(its, 1) for its in best.values()) / (10 if is_apart else 1)
        ends_table = all(found[at].chance < 1 for at in labels if at not in run)
        if not ends_table and labels[start].kind != "total":
            chance *= _IN_THE_MIDDLE
        if chance >= _PROOF:
            return chance, {at: _Finding(max(found[at].chance, chance)) for at in run}
        # Below a proven summary row a statistic's name is enough, except Max and Min (also people's
        # names).
        for at, label in labels.items():
            is_named = label.kind != "total in a name" and label.text.lower() not in ("max", "min")
            goes = found[at].chance < _SUSPICION or (
                at in run and (is_named or found[at].chance < 1)
            )
            reason = found[at].reason if found[at].chance < 1 else LayoutReason.SUMMARY
            found[at] = _Finding(0 if goes else _PROOF, reason)
        return chance, found

    def _as_summary(self, label: Label, at: int, parts: np.ndarray) -> _Finding:
        claims, word = self.figures[:, at], label.text.lower()
        finding = self._judge(label, claims, parts)
        if label.kind == "statistic":
            tried = [RANKS[word]] if word in RANKS else [*RANKS.values(), *SPREADS]
        else:  # a row with no known label is tested as a spread only below another summary row
            tried = SPREADS if label.kind in ("unknown", "odd") and at > parts.shape[1] else []
        chances = (_combined_chance(len(tried), match(claims, parts, its)) for its in tried)
        return min(finding, _Finding(min(chances, default=inf)))


def _combined_chance(label_chance: float, found: Match) -> float:
    """Combines the chances of the label and of the match.

    Unless most columns match, only a strong label such as "Total" can prove a row or make it
    suspect without any match.
    """
    chance = label_chance * found.chance
    if found.in_most_columns or label_chance < _SUSPICION:
        return chance
    return max(chance, _PROOF) if found.chance < 1 else inf
