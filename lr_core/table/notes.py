"""What was assumed or left out, as records. `phrases` has the wording of each kind."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd

from lr_core.wording import listing

THE_ROW = "The row"


class Reason(str):
    """Why a row is left out or a cell has no value.

    It is a `str` holding the sentence, so that a Series of reasons can be shown as it is. `cell`
    quotes the user's file; `subject` opens the sentence.
    """

    kind: str
    cell: str
    subject: str
    facts: Mapping[str, Any]

    def __new__(cls, kind: str, cell: str = "", subject: str = "", **facts: object) -> Self:
        words = kind.format(**facts) if facts else kind
        parts = (subject, words, cell and f"(“{cell}”)")
        reason = super().__new__(cls, " ".join(filter(None, parts)))
        reason.kind, reason.cell, reason.subject, reason.facts = kind, cell, subject, facts
        return reason

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Reason, **self.facts), (self.kind, self.cell, self.subject)

    def of(self, subject: str) -> Reason:
        return Reason(self.kind, self.cell, subject, **self.facts)

    def without_cell(self) -> Reason:
        return Reason(self.kind, "", self.subject, **self.facts)


@dataclass(frozen=True)
class Note:
    """One assumption. `kind` is a template for {columns}, {example}, {rows}, {reason} and facts.

    The user's cells go in `examples` (one for each column) or in `reason`, never in `facts`, so
    that an export can leave out those of columns that it does not use.
    """

    kind: str
    columns: tuple[str, ...] = ()
    rows: tuple[int, ...] = ()
    examples: tuple[str, ...] = ()
    reason: Reason | None = None
    facts: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        first = f"row {self.rows[0]:,}" if self.rows else ""
        return self.kind.format(
            columns=listing((f"“{name}”" for name in self.columns), most=4),
            example=self.examples[0] if self.examples else "",
            rows=f"{len(self.rows):,} rows, starting with {first}" if len(self.rows) > 1 else first,
            reason=self.reason,
            **self.facts,
        )

    def about(self, columns: Container[str]) -> Note | None:
        """This note limited to `columns`, without its reason's cell. None if it is about others."""
        kept = [at for at, name in enumerate(self.columns) if name in columns]
        if self.columns and not kept:
            return None
        return replace(
            self,
            columns=tuple(self.columns[at] for at in kept),
            examples=tuple(self.examples[at] for at in kept) if self.examples else (),
            reason=self.reason and self.reason.without_cell(),
        )


def reasons_by_row(rows: Iterable[int], codes: np.ndarray, reasons: Iterable[Reason]) -> pd.Series:
    """A categorical Series of reasons by row. `codes` are the rows' positions in `reasons`."""
    listed = list(reasons)
    places = {reason: at for at, reason in enumerate(dict.fromkeys(listed))}
    if len(places) < len(listed):
        codes = np.array([places[reason] for reason in listed])[codes]
    # As objects, since pandas' own text type would keep the sentences and lose the records.
    kinds = pd.CategoricalDtype(pd.Index(list(places), dtype=object))
    return pd.Series(pd.Categorical.from_codes(codes, dtype=kinds, validate=False), index=rows)


def one_reason(rows: pd.Index, reason: Reason) -> pd.Series:
    return reasons_by_row(rows, np.zeros(len(rows), np.int8), [reason])


_NO_REASONS = reasons_by_row(pd.Index([], dtype="int64"), np.zeros(0, np.int8), [])


def no_reasons() -> pd.Series:
    return _NO_REASONS.copy(deep=False)


def joined_reasons(parts: Iterable[pd.Series]) -> pd.Series:
    """Concatenates Series of reasons, sorted by row."""
    filled = [part for part in parts if len(part)]
    if not filled:
        return no_reasons()
    starts = np.cumsum([0, *(len(part.cat.categories) for part in filled)])
    codes = [part.cat.codes.to_numpy() + start for part, start in zip(filled, starts, strict=False)]
    joined = reasons_by_row(
        filled[0].index.append([part.index for part in filled[1:]]),
        np.concatenate(codes),
        (reason for part in filled for reason in part.cat.categories),
    )
    return joined.cat.remove_unused_categories().sort_index(kind="stable")
