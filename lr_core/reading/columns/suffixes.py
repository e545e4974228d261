"""Letters after a figure are a unit (300 K), a multiple (1.2M) or a flag (7.9 p).

The column as a whole tells which.
"""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from lr_core.reading.columns.cell_patterns import Group
from lr_core.reading.columns.cell_words import POWERS
from lr_core.reading.columns.number_formats import NumberShape

_FLAG = re.compile(r"[bcdefnpruvz]{1,3}|[EPR]")
_KELVIN_OR_MOLAR = re.compile(r"(?i:temp|kelvin|molar|conc)|^T$|[(\[][KM][)\]]")


@dataclass(frozen=True)
class Suffixes:
    powers: dict[str, int]
    flags: set[str]
    currency: str
    measure: str

    @property
    def unit(self) -> str:
        joint = "" if self.measure.startswith("/") else " "
        return f"{self.currency}{joint}{self.measure}".strip()

    def objection(self, shape: NumberShape) -> str | None:
        """Why cells of this shape cannot stand beside the others."""
        if shape.currency not in ("", self.currency):
            return "is in another currency"
        if not shape.suffix or shape.suffix in self.powers or shape.suffix in self.flags:
            return None
        if not self.measure:
            return "is text"
        return None if _spelling(shape.suffix) == _spelling(self.measure) else "is in another unit"


def read_suffixes(groups: list[Group[NumberShape]], figures: np.ndarray, name: str) -> Suffixes:
    counts: Counter[str] = Counter()
    currencies: Counter[str] = Counter()
    for group in groups:
        counts[group.meaning.suffix] += len(group)
        if group.meaning.currency:
            currencies[group.meaning.currency] += len(group)
    bare = counts.pop("", 0)
    currency = max(currencies, key=currencies.__getitem__, default="")
    suffixed = [group for group in groups if group.meaning.suffix]

    powers = {suffix: POWERS[suffix] for suffix in counts if suffix in POWERS}
    if powers and not (currency or _are_multiples(groups, figures, counts, name)):
        powers = {}
    if not currency and _are_metres(groups, figures, powers):
        del powers["m"]
    rest = [suffix for suffix in counts if suffix not in powers]
    # One ending all down a column is a unit, and 7b beside 7c is a class.
    stand_apart = bare > counts.total() or all(group.meaning.is_spaced for group in suffixed)
    could_be_flags = stand_apart and (bare > 0 or len(rest) > 1)
    flags = {suffix for suffix in rest if could_be_flags and _FLAG.fullmatch(suffix)}
    if len(flags) < len(rest) and bare <= counts.total():
        flags = set()  # 3 d beside 12 h

    commonest = max((s for s in rest if s not in flags), key=counts.__getitem__, default="")
    is_usual = counts[commonest] >= bare or commonest == "%"
    is_named = re.search(rf"(?<![^\W_]){re.escape(commonest)}(?![^\W_])", name)
    measure = _as_written(commonest, suffixed) if commonest and (is_usual or is_named) else ""
    if measure == "%" and _are_shares(groups, figures):
        powers[""] = 2
    return Suffixes(powers, flags, currency, measure)


def _are_metres(
    groups: list[Group[NumberShape]], figures: np.ndarray, powers: dict[str, int]
) -> bool:
    """400m is nearer to 5k as metres, and 1.2m is nearer to 900k as millions."""
    if "m" not in powers or set(powers) - set("mkK") or len(powers) < 2:
        return False
    in_m = _size([group for group in groups if group.meaning.suffix == "m"], figures)
    in_k = _size([group for group in groups if group.meaning.suffix in ("k", "K")], figures)
    return in_m >= 100 and in_m > in_k


def _are_shares(groups: list[Group[NumberShape]], figures: np.ndarray) -> bool:
    """0.45 beside 55% is 45%, but 0.5 beside 1.2% has only lost its sign."""
    bare = [group for group in groups if not group.meaning.suffix]
    marked = [group for group in groups if group.meaning.suffix == "%"]
    largest = max((abs(figures[group.positions]).max() for group in bare), default=0)
    return 0 < largest < _size(marked, figures) / 10 and _size(bare, figures) < 1


def _are_multiples(
    groups: list[Group[NumberShape]], figures: np.ndarray, counts: Counter[str], name: str
) -> bool:
    multiples = [suffix for suffix in counts if suffix in POWERS]
    if sum(counts[suffix] for suffix in multiples) * 2 <= counts.total():
        return False
    if any(suffix.endswith(tuple(multiples)) for suffix in counts if suffix not in POWERS):
        return False  # 2 M beside 50 mM
    if len({POWERS[suffix] for suffix in multiples}) > 1 or len(multiples[0]) > 1:
        return True
    suffix = multiples[0]
    if suffix not in "KkM" or _KELVIN_OR_MOLAR.search(name):
        return False
    marked = [group for group in groups if group.meaning.suffix == suffix]
    bare = [group for group in groups if not group.meaning.suffix]
    if not bare or not _size(bare, figures):
        return suffix == "k" or not any(group.meaning.is_spaced for group in marked)
    # 1.2 K beside 950 is a multiple; 300 K beside 310 is a unit that was not always typed.
    is_attached = not any(group.meaning.is_spaced for group in marked)
    return is_attached or _size(bare, figures) > 3 * _size(marked, figures)


def _size(groups: list[Group[NumberShape]], figures: np.ndarray) -> float:
    return float(np.median(np.abs(np.concatenate([figures[group.positions] for group in groups]))))


def _as_written(suffix: str, groups: list[Group[NumberShape]]) -> str:
    """The shape "m9" as the cells have it: m2 or m3."""
    if not suffix.endswith("9"):
        return suffix
    group = next(group for group in groups if group.meaning.suffix == suffix)
    return suffix[:-1] + re.findall(r"m(\d)", group.example)[-1]


def _spelling(unit: str) -> str:
    """Kg and kg are one unit, as are year and years; mW and MW are two."""
    unit = re.sub(r"\d", "9", unit.replace(" ", ""))
    if len(unit) > 3 or unit.lower() in ("lbs", "hrs", "yrs", "kgs"):
        return unit.lower().removesuffix("s")
    return unit[0] + unit[1:].lower() if unit[0] in "mM" else unit.lower()
