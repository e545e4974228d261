"""Letters after a figure are a unit (300 K), a multiple (1.2M), a flag (7.9 p), a side of an
account (150 Dr) or part of a label (7A). The column as a whole tells which.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from lr_core.reading.columns import units
from lr_core.reading.columns.cell_words import POWERS
from lr_core.reading.columns.number_formats import NumberShape
from lr_core.table.phrases.numbers import NumberNote, NumberReason
from lr_core.table.vocabulary import names_kelvin_or_molar

Figures = dict[NumberShape, np.ndarray]

_FLAG = re.compile(r"[bcdefnpruvz]{1,3}|[EPR]")
# Classes, terms and sizes (7B, 12M) have small whole numbers.
_LABELS_BELOW = 20


@dataclass(frozen=True)
class Suffixes:
    """How to read a column's suffixes. `scales` has each one's factor; `note` reports it."""

    scales: dict[str, float] = field(default_factory=dict)
    note: NumberNote = NumberNote.UNIT
    is_proven: bool = True
    measure: str = ""
    currency: str = ""

    @property
    def unit(self) -> str:
        joint = "" if self.measure.startswith("/") else " "
        return f"{self.currency}{joint}{self.measure}".strip()

    def scale(self, shape: NumberShape) -> float:
        scale = self.scales.get(shape.suffix, 1)
        # Do not scale a cell that already has a minus sign, or is already in the major currency
        # unit (£1.20p).
        is_signed = scale < 0 and next(iter(shape.templates.values())).startswith("-")
        is_major = shape.currency and shape.has_decimals and 0 < scale < 1 and not self.measure
        return 1 if is_signed or is_major else scale

    def objection(self, shape: NumberShape) -> NumberReason | None:
        """The reason to reject cells of this shape, such as another currency or unit, or None."""
        if shape.currency not in ("", self.currency):
            return NumberReason.OTHER_CURRENCY
        if not shape.suffix or shape.suffix in self.scales:
            return None
        return NumberReason.OTHER_UNIT if self.measure else NumberReason.TEXT


def read_suffixes(figures: Figures, name: str) -> Suffixes:
    """Decides what a column's suffixes mean. `figures` are its numbers as written, by shape."""
    counts: Counter[str] = Counter()
    currencies: Counter[str] = Counter()
    for shape, values in figures.items():
        counts[shape.suffix] += len(values)
        currencies[shape.currency] += len(values)
    bare = counts.pop("", 0)
    currency = max(filter(None, currencies), key=currencies.__getitem__, default="")
    suffixes = [suffix for suffix, _ in counts.most_common()]
    reading = Suffixes()
    if suffixes:
        reading = (
            _as_debits_and_credits(figures, suffixes)
            or _as_cents(figures, suffixes, currency or name)
            or _as_multiples(figures, suffixes, bool(currency), name)
            or _as_flags(figures, suffixes, bare, counts.total())
            or _as_units(figures, suffixes, counts.total() >= bare, name)
        )
    return replace(reading, currency=currency)


def _sizes(figures: Figures, *suffixes: str) -> np.ndarray:
    """The absolute values with these suffixes, except zero, which is the same on every scale."""
    sizes = np.concatenate([[], *(its for at, its in figures.items() if at.suffix in suffixes)])
    return np.abs(sizes[sizes != 0])


def _as_debits_and_credits(figures: Figures, suffixes: list[str]) -> Suffixes | None:
    sides = {suffix.lower() for suffix in suffixes}
    has_bare = bool(len(_sizes(figures, "")))
    if not sides <= {"cr", "dr"} or len(sides) + has_bare < 2:
        return None
    negative = max(sides)  # the debits, or else whichever side is marked
    scales = {suffix: -1.0 if suffix.lower() == negative else 1.0 for suffix in suffixes}
    return Suffixes(scales, NumberNote.SIDES, not (has_bare and "cr" in sides))


def _as_cents(figures: Figures, suffixes: list[str], currency: str) -> Suffixes | None:
    if not all(units.is_hundredth(suffix, currency) for suffix in suffixes):
        return None
    # A whole number with neither or both of the currency sign and the suffix could be in either
    # unit, so it leaves the reading unproven.
    is_proven = all(
        shape.has_decimals or bool(shape.currency) != bool(shape.suffix) for shape in figures
    )
    return Suffixes(dict.fromkeys(suffixes, 0.01), NumberNote.ONE_UNIT, is_proven)


def _as_multiples(
    figures: Figures, suffixes: list[str], is_money: bool, name: str
) -> Suffixes | None:
    scales = {suffix: 10.0 ** POWERS[suffix] for suffix in suffixes if suffix in POWERS}
    if suffixes[0] not in scales or any(len(s) == 2 and s[1] == "M" for s in suffixes):
        return None  # M means molar, not million, beside a unit such as mM
    reading = Suffixes(scales, NumberNote.MULTIPLES, len(scales) == len(suffixes))
    if is_money or max(map(len, scales)) > 1:
        return replace(reading, is_proven=True)
    marked, bare = _sizes(figures, *scales), _sizes(figures, "")
    shapes = [shape for shape in figures if shape.suffix in scales]
    has_decimals = any(shape.has_decimals for shape in shapes)
    if len(set(scales.values())) > 1:
        if set(scales) == {"m", "k"} and _sizes(figures, "m").min(initial=np.inf) >= 100:
            return Suffixes({"m": 1, "k": 1000}, NumberNote.ONE_UNIT, False, "m")
        is_proven = has_decimals or marked.max(initial=0) >= _LABELS_BELOW or "k" in scales
        return replace(reading, is_proven=is_proven)
    if suffixes[0] not in "KkM" or names_kelvin_or_molar(name) or not len(marked):
        return None
    # The suffix is a multiple if the bare numbers are much larger than the suffixed ones. If they
    # are of like size, it is a unit that was sometimes omitted.
    if "k" in scales or (len(bare) and np.median(bare) > 3 * np.median(marked)):
        return reading
    is_molar = "M" in scales and marked.min() < 1
    is_short_form = has_decimals and not any(shape.is_spaced for shape in shapes)
    return reading if is_short_form and not is_molar else None


def _as_flags(figures: Figures, suffixes: list[str], bare: int, marked: int) -> Suffixes | None:
    # A flag must follow a space or decimals. Joined to a whole number, the letter may be part of a
    # label (7b) or a unit (50p).
    joined = {shape.suffix for shape in figures if not (shape.is_spaced or shape.has_decimals)}
    flags = [suffix for suffix in suffixes if _FLAG.fullmatch(suffix) and suffix not in joined]
    are_all = len(flags) == len(suffixes) and (bare or len(flags) > 1)
    if flags and (are_all or bare > marked):
        return Suffixes(dict.fromkeys(flags, 1), NumberNote.FLAGS)
    return None


def _as_units(figures: Figures, suffixes: list[str], is_usual: bool, name: str) -> Suffixes:
    measure, bare = suffixes[0], _sizes(figures, "")
    is_named = bool(re.search(rf"(?<![^\W_]){re.escape(measure)}(?![^\W_])", name))
    if not (is_usual or is_named or measure == "%"):
        return Suffixes()
    scales = {suffix: scale for suffix in suffixes if (scale := units.ratio(suffix, measure))}
    marked = _sizes(figures, measure)
    # Bare numbers far smaller than the percentages are fractions (0.45 is 45%). Those of like size
    # are percentages without the sign.
    are_small = len(bare) and len(marked) and np.median(bare) < 1
    if measure == "%" and are_small and bare.max() < np.median(marked) / 10:
        is_proven = bool(bare.max() < marked.min() / 10)
        return Suffixes({**scales, "": 100}, NumberNote.SHARES, is_proven, measure)
    is_unit = any(shape.suffix and (shape.is_spaced or shape.has_decimals) for shape in figures)
    is_unit = is_unit or is_named or any(map(units.is_no_label, scales))
    is_unit = is_unit or bool(measure in "KM" and names_kelvin_or_molar(name))
    if set(scales.values()) == {1}:
        return Suffixes(scales, NumberNote.UNIT, is_unit, measure)
    return Suffixes(scales, NumberNote.ONE_UNIT, is_unit and not len(bare), measure)
