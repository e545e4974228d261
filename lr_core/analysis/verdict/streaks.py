"""`time_dependence`: a row's miss resembles its neighbour's."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from lr_core.analysis.verdict.evidence import (
    ENOUGH_SPARE_ROWS,
    correlation,
    excerpt,
    has_misses,
    places,
)
from lr_core.analysis.verdict.finding import Finding, Offer, nothing_seen
from lr_core.analysis.verdict.groups import MOST_BLANK
from lr_core.analysis.verdict.remedies import Look, attempt, remedy
from lr_core.analysis.verdict.row_order import sorting_columns
from lr_core.analysis.verdict.series import times_of
from lr_core.model.fit import Fit
from lr_core.numerics.arrays import Floats

CHANCE = 0.004
SMALLEST_CORRELATION = 0.25
TELLING_SPARE_ROWS = 18
# In rows that are not sorted by it, y rises in about half of the steps.
SORTED = 0.75
# With this share of rows repeating the x before, sorting by x and then y is sorting by y.
MANY_TIES = 0.2
MOST_TRIED = 3
# A column that does not end the streaks still helps if it leaves this share of their
# correlation, or weakens them and leaves this share of the typical miss.
MOST_LEFT = 0.7


@dataclass(frozen=True)
class Streaks:
    # The time column along which they run. None for the order of the file.
    over: str | None
    correlation: float

    def inflation(self, power: int = 1) -> float:
        """How many rows are worth one independent row, for misses or (`power` 2) squares."""
        alike = self.correlation**power
        return (1 + alike) / max(1 - alike, 0.01)


def find_streaks(line: Fit, time: str | None) -> Streaks | None:
    if line.solution.degrees_of_freedom < ENOUGH_SPARE_ROWS or not has_misses(line):
        return None
    # Normal scores, so that a few large misses side by side do not make a streak.
    misses = special.ndtri(places(line.weighted_residuals))
    orders: dict[str | None, Floats] = {}
    if time is not None:
        # Rows of one time are shuffled, because their order in the file may follow y.
        shuffled = np.random.default_rng(0).permutation(len(misses))
        order = np.argsort(line.sample.inputs[time][shuffled], kind="stable")
        orders[time] = misses[shuffled[order]]
    if not _sorted_by_y(line):
        orders[None] = misses
    by_chance = -special.ndtri(CHANCE) / np.sqrt(len(misses)) - 1 / len(misses)
    for over, ordered in orders.items():
        r = correlation(ordered[:-1], ordered[1:])
        if r > max(SMALLEST_CORRELATION, by_chance):
            return Streaks(over, r)
    return None


def _sorted_by_y(line: Fit) -> bool:
    """Whether the rows are sorted by y, which makes harmless streaks in the misses."""
    steps, predicted_steps = np.diff(line.sample.y), np.diff(line.predicted)
    moving, tied = steps != 0, predicted_steps == 0
    within_ties = steps[tied]
    if tied.mean() >= MANY_TIES and (within_ties.min() >= 0 or within_ties.max() <= 0):
        return True
    if not moving.any():
        return False
    of_y = _one_way(steps[moving])
    # A y of few values moves too seldom for its own steps to show whether x is sorted too.
    of_x = _one_way(predicted_steps[~tied if of_y == 1 and not tied.all() else moving])
    return of_y >= SORTED and of_y > of_x


def _one_way(steps: Floats) -> float:
    return float(max(np.mean(steps > 0), np.mean(steps < 0)))


def way_out(line: Fit, streaks: Streaks, time: str | None) -> tuple[str | None, Offer]:
    """The column that makes the streaks and the offer to add it, or else an offer to forecast."""
    for name, changes in sorting_columns(line)[:MOST_TRIED]:
        before = excerpt(line, [name])
        trial = attempt(before, changes, MOST_BLANK)
        if trial is not None and _helps(before, trial, streaks, time):
            label = f"Fit a parallel line for each {name}" if "by" in changes else f"Add {name}"
            # Refitting all the rows only serves to count those that the column would cost.
            if not (line.choices.form.log_x or line.table.frame[name].hasnans):
                return name, Offer(label, changes)
            if found := remedy(line, Look(trial), changes, label, MOST_BLANK):
                return name, found.offer
    if time is not None or set(times_of(line.table)) - {line.choices.y}:
        return None, Offer("Open Forecast", page="forecast")
    return None, Offer("Treat the rows as a series", page="forecast", row_order=True)


def _helps(before: Fit, after: Fit, streaks: Streaks, time: str | None) -> bool:
    if after.solution.degrees_of_freedom < ENOUGH_SPARE_ROWS or not has_misses(after):
        return False
    left = find_streaks(after, time)
    of_streaks = left.correlation / streaks.correlation if left else 0.0
    of_misses = after.solution.sigma / before.solution.sigma
    return max(of_streaks, of_misses) < 1 and min(of_streaks, of_misses) < MOST_LEFT


def report(line: Fit, streaks: Streaks | None, blocks: str | None, offer: Offer | None) -> Finding:
    """The `time_dependence` finding. `blocks` names the column behind the streaks, if any."""
    if streaks is None:
        fine, question = "The misses do not run in streaks.", "the misses run in streaks"
        return nothing_seen("time_dependence", line, TELLING_SPARE_ROWS, fine, question)
    where = "from row to row" if streaks.over is None else f"over {streaks.over}"
    if blocks is not None:
        where = f"that follow {blocks}"
    message = (
        f"Misses run in streaks {where}, so the rows tell less than their number suggests and "
        "the ranges are too narrow."
    )
    return Finding("time_dependence", "warning", message, offer=offer)
