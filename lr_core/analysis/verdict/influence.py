"""`influential_row`: a row, or a few, that the answer depends on."""

import numpy as np

from lr_core.analysis.verdict import robust
from lr_core.analysis.verdict.evidence import (
    ENOUGH_SPARE_ROWS,
    FEWEST_SPARE_ROWS,
    has_misses,
    without,
)
from lr_core.analysis.verdict.finding import Finding, Offer, nothing_seen
from lr_core.model import prediction
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Floats, Positions
from lr_core.numerics.distributions import t_multiplier
from lr_core.wording import cell, count, listing, period_for, spoken

MOST_NAMED = 10
# A wild row matters if it holds this share of the squared misses. Several rows need this share
# each, or SHARE_OF_SEVERAL in all.
SHARE_OF_MISSES = 0.15
SHARE_OF_SEVERAL = 0.75
# A ratio of squared misses: 9 means that one row is three times as far out as the next.
WIDE_GAP = 9
# It also matters if it moves the other rows' predictions by this many typical misses.
SMALLEST_SHIFT = 0.1
# Above this leverage, the line passes through the row whatever its y.
DECIDING_LEVERAGE = 0.97
NO_ROWS = np.empty(0, dtype=np.intp)


def find_influential(line: Fit, allowance: float = 1.0) -> Positions:
    """The influential rows' positions in the fit. `allowance` scales the limit on a miss."""
    if line.solution.degrees_of_freedom < FEWEST_SPARE_ROWS:
        return NO_ROWS
    leverage = _leverage_on_slopes(line)
    farthest = np.argmax(leverage, keepdims=True)
    alone = leverage[farthest] > DECIDING_LEVERAGE and _decides_alone(line, farthest, allowance)
    found = farthest if alone else NO_ROWS
    if not has_misses(line) or line.y_has_two_values:
        return found
    if robust.can_search(line):
        together = _outliers_that_matter(*robust.wild_together(line, allowance), leverage)
        if len(together):
            return np.union1d(found, together)
    if alone:
        return found
    return _outliers_that_matter(*_single_outliers(line, leverage, allowance), leverage)


def _leverage_on_slopes(line: Fit) -> Floats:
    """Each row's leverage, with 0 for rows of a level so small that it is fitted exactly.

    Such rows affect no other coefficient.
    """
    leverage, choices = line.leverage, line.choices
    if leverage.max() > DECIDING_LEVERAGE:
        for name in line.sample.levels:
            own = 1
            if name == choices.by and choices.has_separate_lines:
                own = choices.intercept + choices.powers * len(line.curves)
            codes = line.sample.inputs[name].astype(int)
            leverage = np.where(np.bincount(codes)[codes] <= own, 0, leverage)
    return leverage


def _outlier_threshold(line: Fit, allowance: float) -> float:
    """The share of the squared misses above which a row's studentised miss is significant."""
    spare_rows = line.solution.degrees_of_freedom - 1
    t = allowance * t_multiplier(1 - robust.CHANCE / line.scores.n, spare_rows)
    return t**2 / (t**2 + spare_rows)


def _decides_alone(line: Fit, row: Positions, allowance: float) -> bool:
    """Whether one high-leverage row decides the fit. Refits, since 1 − h is imprecise here."""
    rest = without(line, row)
    if rest is None or line.scores.f_p_value < 0.05 < rest.scores.f_p_value:
        return line.solution.total_squares > 0
    if not has_misses(line):
        return False
    share = 1 - rest.solution.residual_squares / line.solution.residual_squares
    return share > _outlier_threshold(line, allowance) and bool(_shifts_others(share, 1.0))


def _shifts_others(share: Floats | float, leverage: Floats | float) -> np.ndarray:
    return np.asarray(share * leverage > SMALLEST_SHIFT**2 * (1 - share))


def _single_outliers(line: Fit, leverage: Floats, allowance: float) -> tuple[Positions, Floats]:
    """The leave-one-out outliers, worst first, and their shares of the squared misses."""
    total = line.solution.residual_squares
    # What the sum of squared misses would lose without each row.
    losses = line.weighted_residuals**2 / np.maximum(1 - leverage, 1 - DECIDING_LEVERAGE)
    wild = np.flatnonzero(losses > _outlier_threshold(line, allowance) * total)
    worst = wild[np.argsort(-losses[wild])[:MOST_NAMED]]
    return worst, losses[worst] / total


def _outliers_that_matter(wild: Positions, shares: Floats, leverage: Floats) -> Positions:
    """The outliers that are large enough to affect the fit. `wild` has the worst row first."""
    if not (many := _how_many_matter(shares)):
        return np.sort(wild[_shifts_others(shares, leverage[wild])])
    # After a wide gap, the milder rows count only if they matter once the worse ones are gone.
    for gap in np.flatnonzero(shares[: many - 1] > WIDE_GAP * shares[1:many]) + 1:
        left = max(1 - shares[:gap].sum(), shares[gap:].sum())
        if not _how_many_matter(shares[gap:] / left):
            return np.sort(wild[:gap])
    return np.sort(wild[:many])


def _how_many_matter(shares: Floats) -> int:
    needed = np.minimum(SHARE_OF_MISSES * np.arange(1, len(shares) + 1), SHARE_OF_SEVERAL)
    return int(np.flatnonzero(np.cumsum(shares) >= needed).max(initial=-1)) + 1


def report(line: Fit, rows: Positions) -> Finding:
    if len(rows) == 0:
        fine, question = "No single row sways the answer.", "one row sways the answer"
        return nothing_seen("influential_row", line, ENOUGH_SPARE_ROWS, fine, question)
    labels = tuple(line.sample.index[rows].tolist())
    named = count(len(rows), "row")
    if len(rows) <= MOST_NAMED:
        named = f"row{'s' * (len(rows) > 1)} {listing(map(cell, labels), most=MOST_NAMED)}"
    rest = without(line, rows)
    if rest is None:
        message = (
            f"The answer rests on {named} alone: the other rows vary too little to fit the model. "
            "Nothing would show a mistake there."
        )
        return Finding("influential_row", "warning", message, labels)
    offer = None
    # A DataFrame may give several rows one label, and they would all go.
    if line.table.frame.index.is_unique or line.sample.index.isin(labels).sum() == len(rows):
        offer = Offer(f"Leave out {named}", {"leave_out": (*line.choices.leave_out, *labels)})
    message = (
        f"{named[0].upper()}{named[1:]} {'lie' if len(rows) > 1 else 'lies'} far from the rest. "
        f"Without {'them' if len(rows) > 1 else 'it'}, {_difference(line, rest, rows)}."
    )
    return Finding("influential_row", "warning", message, labels, offer)


def _difference(line: Fit, rest: Fit, rows: Positions) -> str:
    """Words for what changes by over 5% without the rows: slope or prediction, and typical miss."""
    figures = {}
    if line.is_straight:
        name, length = "the slope", 1.0
        if line.curves[0].calendar:
            period, length = period_for(float(np.ptp(line.extent[line.choices.x[0]])))
            name += f" per {period}"
        figures[name] = rest.slope * length, line.slope * length
    elif len(rows) == 1:
        inputs = prediction.table_inputs(rest, line.sample.positions[rows])
        there = float(prediction.ranges(rest, inputs)["estimate"][0])
        figures[f"the predicted {line.choices.y} there"] = there, float(line.predicted[rows[0]])
    figures["the typical miss"] = rest.scores.rmse, line.scores.rmse
    changes = [
        f"{name} would be {spoken(after)}, not {spoken(before)}"
        for name, (after, before) in figures.items()
        if abs(before) / 20 < abs(after - before) < np.inf
    ]
    return ", and ".join(changes) or "the other rows are too close together to confirm the fit"
