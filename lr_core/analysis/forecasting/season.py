"""Finds a pattern that repeats, so that it can be taken out and put back.

A cycle is the pattern's length in periods. A slot is a place in it, such as March, and a turn is
one pass through it, such as a year. The pattern has two forms: an amount, and a share of the level.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from lr_core.analysis.forecasting.smoothing import fading_sums, shares
from lr_core.numerics.arrays import Flags, Floats, Positions
from lr_core.table.time.clocks import Clock, Cycles

# How much a turn counts beside the one after it: from a fixed pattern to one that changes fast.
MEMORIES = np.array([1, 0.85, 0.65, 0.35])[:, None, None, None]
# The misses within one turn go together, so each is worth less than an independent one.
EVIDENCE_A_VALUE = 0.5
# A slot under this share of the level, such as a closed Sunday, is not used to estimate it.
IDLE = 0.1
# A pattern can be tested once this many of its slots have come round again.
FEWEST_REPEATS = 3


@dataclass(frozen=True, eq=False)
class Season:
    """A value is its trend times `scale`, plus `shift`. Both run over the past and the future."""

    scale: Floats
    shift: Floats
    cycles: tuple[float, ...] = ()
    # The past periods whose slot was seen in no other turn: their level and season are one guess.
    alone: Flags | bool = False
    # Under 1 while the longest cycle has not come round twice. The rest goes to `otherwise`.
    belief: float = 1.0
    otherwise: "Season | None" = None

    def taken_from(self, values: Floats) -> Floats:
        scale, shift = self.scale[: len(values)], self.shift[: len(values)]
        return (values - shift) / np.where((scale < IDLE) | self.alone, np.nan, scale)


def find_season(values: Floats, cycles: Cycles, ahead: int) -> Season:
    """Tries each cycle on what the shorter ones have left."""
    season = Season(np.ones(len(values) + ahead), np.zeros(len(values) + ahead))
    for cycle in cycles.lengths:
        if len(values) < _shortest_history(cycle) or season.otherwise:
            break
        if found := _one_cycle(season.taken_from(values), cycle, cycles.chance, ahead):
            season = Season(
                season.scale * found.scale,
                season.shift + season.scale * found.shift,
                (*season.cycles, cycle),
                season.alone | found.alone,
                found.belief,
                season if found.belief < 1 else None,
            )
    return season


def short_history_notes(clock: Clock, periods: int, found: tuple[float, ...]) -> list[str]:
    """The remark, if any, on a season that a history of so many periods cannot show in full."""
    cycles = clock.cycles
    unproven = [cycle for cycle in cycles.lengths if periods < 2 * round(cycle)]
    # Cycle lengths that were only guessed, and so have a stricter test, get no note.
    if not unproven or cycles.chance < Cycles().chance:
        return []
    cycle = unproven[0]
    have, turn, enough = (clock.span(n) for n in (periods, round(cycle), 2 * round(cycle)))
    if cycle in found:
        return [
            f"The pattern that repeats every {turn} rests on only {have} of history. "
            f"It is less sure until there are {enough}."
        ]
    return [
        f"A history of {have} is too short to show a pattern that repeats every {turn}, so the "
        f"forecast has none. It can take {enough} to find one."
    ]


def _shortest_history(cycle: float) -> int:
    """The periods that it takes before a cycle is tried."""
    return round(cycle) + min(FEWEST_REPEATS, round(cycle))


def _one_cycle(values: Floats, cycle: float, chance: float, ahead: int) -> Season | None:
    past, width = len(values), round(cycle)
    slots, turns = places(past, ahead, cycle)
    baseline = _baseline(values, slots[:past], width)
    forms = [values - baseline]
    if np.fmin.reduce(values) >= 0 and baseline.min() > 0:
        forms.append(forms[0] / baseline)

    swings = np.full((len(forms), width, turns[past - 1] + 1), np.nan)  # by form, slot and turn
    swings[:, slots[:past], turns[:past]] = forms
    seen = np.isfinite(swings[0])
    swings = np.where(seen, swings, 0)
    counts = seen.sum(axis=1)
    if np.count_nonzero(counts > 1) < min(FEWEST_REPEATS, width):
        return None
    powers = _powers(swings, seen)
    belief = _belief(swings, seen, powers, chance)
    if belief == 0:
        return None

    stacked = np.concatenate([swings, seen[None]])
    before = fading_sums(stacked, MEMORIES)
    after = fading_sums(stacked[..., ::-1], MEMORIES)[..., ::-1]
    so_far = _means(before)
    foretold = seen[:, 1:] & (before[0, -1, :, :-1] > 0)
    misses = (np.abs(swings[..., 1:] - so_far[..., :-1]) * foretold).sum(axis=3)
    if len(forms) == 2:
        # A share's misses grow with the value. This puts both forms' likelihoods in one unit.
        sizes = np.maximum(1 + so_far[0, 1, :, -1], IDLE)
        misses[:, 1] *= np.exp(np.log(baseline * sizes[slots[:past]]).mean()) / sizes
    weights = shares(misses.sum(axis=2), EVIDENCE_A_VALUE * foretold.sum())

    # A past value's season comes from the other turns, or its misses would look too small.
    others = _means(before + after - 2 * stacked)
    others[:, :, counts == 1] = so_far[:, :, counts == 1, -1:]
    patterns = np.concatenate([others, so_far[..., -1:]], axis=-1)
    blended = np.einsum("mf,mfst->fst", weights, patterns)
    steadied = np.fft.irfft(np.fft.rfft(blended, axis=1) * _trust(powers)[..., None], width, axis=1)
    effects = steadied[:, slots, np.minimum(turns, turns[past - 1] + 1)]
    scale = np.maximum(1 + effects[1:].sum(axis=0), 0)
    return Season(scale, effects[0], alone=counts[slots[:past]] == 1, belief=belief)


def places(past: int, ahead: int, cycle: float) -> tuple[Positions, Positions]:
    """Each period's slot and turn. The future starts a turn; a 53rd week shares the last slot."""
    # A year is not quite 52 weeks, but that counts only once it adds up to a whole week.
    if abs(cycle - round(cycle)) * past < cycle:
        cycle = round(cycle)
    turns, into = np.divmod(np.arange(-past, ahead) + 0.5, cycle)
    return np.minimum(into.astype(int), round(cycle) - 1), (turns - turns[0]).astype(int)


def _means(sums: Floats) -> Floats:
    """The sums of each form over their weights, which are stacked after them."""
    return sums[:, :-1] / np.maximum(sums[:, -1:], 1e-12)


def _baseline(values: Floats, slots: Positions, width: int) -> Floats:
    """The series without its season."""
    baseline = _moving_average(values, width)
    seen = np.isfinite(values)
    if seen.all():
        return baseline
    # A missing peak would drag the average down, so a rough season goes out first.
    counts = np.maximum(np.bincount(slots[seen], minlength=width), 1)
    rough = np.bincount(slots[seen], (values - baseline)[seen], width) / counts
    return _moving_average(values - (rough - rough.mean())[slots], width)


def _moving_average(values: Floats, width: int) -> Floats:
    """Centred on each period, one cycle wide, and carried straight on to both ends."""
    half, seen = width // 2, np.isfinite(values)
    window = np.ones(2 * half + 1)
    window[0] = window[-1] = 1 if width % 2 else 0.5
    sums = np.convolve(np.where(seen, values, 0), window, "valid")
    counts = np.convolve(seen, window, "valid")
    filled = np.flatnonzero(counts)
    middle = np.interp(np.arange(len(sums)), filled, sums[filled] / counts[filled])
    run = min(width, len(middle) - 1)
    outwards = np.arange(1, half + 1) / run
    start = middle[0] + (middle[0] - middle[run]) * outwards[::-1]
    end = middle[-1] + (middle[-1] - middle[-1 - run]) * outwards
    return np.concatenate([start, middle, end])


def _powers(swings: Floats, seen: Flags) -> Floats:
    """The pattern's power, then what noise alone would give it, each by form and sine wave."""
    counts = seen.sum(axis=1)
    spare = counts.sum() - np.count_nonzero(counts)
    pattern = swings.sum(axis=2) / np.maximum(counts, 1)
    scatter = (swings - pattern[..., None]) * seen
    signal = np.abs(np.fft.rfft(pattern)[:, 1:]) ** 2
    noise = (np.abs(np.fft.rfft(scatter, axis=1)[:, 1:]) ** 2).sum(axis=2)
    # The floor keeps rounding error from passing for a pattern.
    return np.array([signal, noise * ((1 / counts[counts > 0]).sum() / spare) + 1e-24])


def _belief(swings: Floats, seen: Flags, powers: Floats, chance: float) -> float:
    """0 if the pattern could be chance. Otherwise it rises to 1 as the second turn is completed."""
    counts = seen.sum(axis=1)
    repeated = counts > 1
    # Only a slot that has come round again can show that the pattern repeats.
    if not repeated.all():
        powers = _powers(swings[:, repeated], seen[repeated])
    signal, noise = powers[:, -1]
    filled = np.count_nonzero(counts)
    spare = counts.sum() - filled
    # An F test of the slots' means, with fewer degrees of freedom where the noise comes in
    # long swings (Greenhouse and Geisser). Without that a wandering price would seem seasonal.
    evenness = noise.sum() ** 2 / (noise @ noise) / len(noise)
    ratio = signal.sum() / noise.sum()
    by_chance = special.fdtrc((repeated.sum() - 1) * evenness, spare * evenness, ratio)
    if by_chance > chance:
        return 0.0
    return 1.0 if spare >= filled else 1 - (by_chance / chance) ** (spare / (filled - spare))


def _trust(powers: Floats) -> Floats:
    """For each form, how much of each wave in the pattern to keep."""
    # One wave's power is a rough figure, so each is pooled with that of the median wave.
    signal, noise = powers + np.sort(powers)[..., powers.shape[-1] // 2, None]
    trust = np.zeros((len(signal), signal.shape[1] + 1))
    trust[:, 1:] = 1 - noise / np.maximum(signal, noise)
    return trust
