"""Columns from a second file."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Literal, Self, TypeAlias, cast

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.numerics.arrays import Positions
from lr_core.table.coverage import partial_ends
from lr_core.table.matching import Matching, matching
from lr_core.table.notes import Note, Reason, one_reason
from lr_core.table.phrases.steps import StepNote, StepReason
from lr_core.table.roles import role_of
from lr_core.table.second_file import FileMark, SecondFile
from lr_core.table.steps.step import Step, check_new_name, stored_as
from lr_core.table.table import Table, kind_of
from lr_core.table.time.clocks import ticks_of
from lr_core.table.values import local_times
from lr_core.wording import cell, count, listing

How = Literal["mean", "sum", "first", "last", "min", "max"]
WAYS_TO_COMBINE: dict[How, str] = {
    "mean": "mean",
    "sum": "sum",
    "first": "first value",
    "last": "last value",
    "min": "lowest value",
    "max": "highest value",
}
if TYPE_CHECKING:
    Other: TypeAlias = Table | pd.DataFrame | FileMark
else:  # JSON is checked against this, and holds only the mark
    Other = FileMark


@dataclass(frozen=True)
class Join(Step):
    """Adds the `columns` of `other` (by default all) as `names`. The rows stay as they are.

    `how` makes one value of several rows that have the same key, or dates in the same period.
    """

    other: Other
    on: str
    other_on: str | None = None
    how: How | None = None
    columns: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    kind: Literal["join"] = stored_as("join")
    naming = ("on", "names")
    looks_up = True

    def __post_init__(self) -> None:
        if not isinstance(self.other, FileMark):
            object.__setattr__(self, "other", SecondFile.of(self.other))
        object.__setattr__(self, "other_on", self.other_on or self.on)
        for name in ("columns", "names"):
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(given))

    @property
    def file(self) -> SecondFile:
        if not isinstance(self.other, SecondFile):
            raise DataError(f"The data of {self.other.name} are not here. Join that file again.")
        return self.other

    @property
    def second_file(self) -> FileMark:
        return cast(FileMark, self.other)

    def with_second_file(self, file: SecondFile) -> Self:
        return replace(self, other=file)

    def could_take(self, table: Table) -> bool:
        return {self.other_on, *self.columns} <= set(table.frame.columns)

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.on,)

    @property
    def makes(self) -> tuple[str, ...]:
        """The new columns' names. Before `settled_on`, every name that they might get."""
        if self.names or not isinstance(self.other, SecondFile):
            return self.names
        return tuple(way for name in self._wanted() for way in (name, self._with_file(name)))

    def settled_on(self, table: Table) -> Self:
        if self.names:
            return self
        columns, names = self._wanted(), []
        taken = {name for stage in table.stages for name in stage.frame.columns}
        for column in columns:
            name = column
            while name in taken or (name != column and name in columns):
                name = self._with_file(name)
            names.append(name)
            taken.add(name)
        return replace(self, columns=columns, names=tuple(names))

    def apply(self, table: Table) -> Table:
        step, other = self.settled_on(table), self.file.table
        names = step._checked_names(table)
        keys = other.column(str(self.other_on))
        found = matching(local_times(table, self.on), keys)
        if (lacking := found.own < 0).all():
            raise DataError(
                f"No value of “{self.on}” is among those of “{keys.name}” in {other.name}. "
                "Choose two columns that hold the same keys or dates."
            )
        values, mixed = self._one_row_a_key(other.frame[list(names)], keys, found)
        added = values.reindex(found.own).set_axis(table.frame.index).rename(columns=names)
        reasons = one_reason(added.index[lacking], Reason(StepReason.NO_MATCH, file=other.name))
        return replace(
            table,
            frame=pd.concat([table.frame, added], axis=1),
            assumed=(*table.assumed, *step._notes(found, names, mixed)),
            unread={**table.unread, **dict.fromkeys(added.columns, reasons)},
            units={**table.units, **{names[c]: other.units[c] for c in names if c in other.units}},
            roles={**table.roles, **{new: role_of(other, old) for old, new in names.items()}},
        )

    def describe(self) -> str:
        key = self.on if self.on == self.other_on else f"{self.on} and its {self.other_on}"
        how = f", taking the {WAYS_TO_COMBINE.get(self.how, self.how)}" if self.how else ""
        return f"Join {self.other.name} by {key}{how}"

    def _wanted(self) -> tuple[str, ...]:
        other = self.file.table
        rest = [name for name in other.frame.columns if name != self.other_on]
        return self.columns or tuple([name for name in rest if name not in other.questions] or rest)

    def _with_file(self, name: str) -> str:
        """A column's name with its file's. Brackets are avoided, as they would read as a unit."""
        return f"{name} from {PurePath(self.other.name).stem}"

    def _checked_names(self, table: Table) -> dict[str, str]:
        other = self.file.table
        if self.how not in (None, *WAYS_TO_COMBINE):
            raise DataError(f"“how” must be {listing(WAYS_TO_COMBINE, 'or')}, not “{self.how}”.")
        if not self.names:
            raise DataError(f"{other.name} has no column to add besides “{self.other_on}”.")
        if (
            not len(set(self.columns))
            == len(set(self.names))
            == len(self.names)
            == len(self.columns)
        ):
            raise DataError("Each column to add needs one name of its own.")
        for column in (str(self.other_on), *self.columns):
            try:
                other.check(column)
            except DataError as error:
                raise DataError(f"In {other.name}: {error}") from None
        for name in self.names:
            check_new_name(table, name)
        return dict(zip(self.columns, self.names, strict=True))

    def _one_row_a_key(
        self, frame: pd.DataFrame, keys: pd.Series, found: Matching
    ) -> tuple[pd.DataFrame, list[str]]:
        """One row for each key code, and the non-quantity columns whose matching rows disagree."""
        rows = np.flatnonzero(found.other >= 0)
        if found.period and self.how in ("first", "last"):
            rows = rows[np.argsort(keys.to_numpy()[rows], kind="stable")]
        frame, codes = frame.iloc[rows], found.other[rows]
        if not found.repeats:
            return frame.set_axis(codes), []
        if self.how is None:
            sizes = np.bincount(codes)
            raise self._repeated(keys.iloc[rows[sizes[codes].argmax()]], sizes, found.period)
        groups, mixed = frame.groupby(codes), []
        values = groups.last() if self.how == "last" else groups.first()
        for name in frame.columns if self.how not in ("first", "last") else ():
            if role_of(self.file.table, name) == "quantity":
                # A period of blanks has no sum. It is not zero.
                least = {"min_count": 1} if self.how == "sum" else {}
                values[name] = groups[name].agg(self.how, **least)
            elif (differs := groups[name].nunique() > 1).any():
                values[name] = values[name].mask(differs)
                mixed.append(name)
        return values, mixed

    def _repeated(self, key: object, sizes: Positions, period: str | None) -> DataError:
        shared = f"in the same {period.split(',')[0]} as" if period else "for"
        return DataError(
            f"{self.other.name} has {count(int(sizes.max()), 'row')} {shared} “{cell(key)}”, and a "
            f"join adds no rows. Say how to combine them (how=): {listing(WAYS_TO_COMBINE, 'or')}."
        )

    def _notes(self, found: Matching, names: dict[str, str], mixed: list[str]) -> Iterable[Note]:
        other, file = self.file.table, {"file": self.other.name}
        sizes = {
            "matched": int((found.own >= 0).sum()),
            "all": count(len(found.own), "row"),
            "by": f", by {found.period}" if found.period else "",
        }
        yield Note(StepNote.JOINED, self.names, facts=file | sizes)
        if unused := int((found.other < 0).sum()):
            yield Note(StepNote.NOT_JOINED, self.names, facts=file | {"n": count(unused, "row")})
        yield from self._partial_period_notes(found, names)
        if mixed:
            yield Note(
                StepNote.JOINED_ROWS_DIFFER, tuple(map(names.__getitem__, mixed)), facts=file
            )
        if unsettled := tuple(name for name in other.questions if name not in names):
            yield Note(StepNote.UNSETTLED_NOT_JOINED, unsettled, facts=file)
        for note in other.assumed:
            if (own := note.about({*names, str(self.other_on)})) is not None:
                columns = tuple(names.get(name, name) for name in own.columns)
                facts = {**own.facts, "second_file": other.name}
                yield replace(own, kind=StepNote.IN_FILE + own.kind, columns=columns, facts=facts)

    def _partial_period_notes(self, found: Matching, names: dict[str, str]) -> Iterable[Note]:
        """A note if a matched period is one that the second file starts or stops partway in."""
        other, clock = self.file.table, found.clock
        keys = other.frame[self.other_on]
        if self.how is None or clock is None or kind_of(keys) != "date":
            return
        figures = [name for name in names if role_of(other, name) == "quantity"]
        rows = np.flatnonzero(keys.notna() & other.frame[figures].notna().any(axis=1))
        ticks = ticks_of(keys.to_numpy()[rows])
        if not len(ticks):
            return
        starts_late, stops_early = partial_ends(ticks, clock)
        # A late start does not change a last value, nor an early stop a first one.
        ends = [ticks.argmin()] if starts_late and self.how != "last" else []
        ends += [ticks.argmax()] if stops_early and self.how != "first" else []
        if matched := [at for at in ends if found.other[rows[at]] >= 0]:
            periods = clock.index(np.unique(clock.positions(ticks[matched])))
            yield Note(
                StepNote.JOINED_IN_PART,
                tuple(names[name] for name in figures),
                examples=(listing(map(clock.label, periods)),) * len(figures),
                facts={"file": other.name, "how": WAYS_TO_COMBINE[self.how]},
            )


def second_files(steps: Iterable[Step]) -> list[SecondFile]:
    """The distinct second files that the steps hold."""
    held = (step.second_file for step in steps)
    return list(dict.fromkeys(file for file in held if isinstance(file, SecondFile)))
