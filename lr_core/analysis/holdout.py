"""Fits on most of the rows, and tests on the rest."""

import math
from dataclasses import dataclass
from numbers import Integral

import numpy as np
import pandas as pd

from lr_core.errors import DataError
from lr_core.model import prediction
from lr_core.model.design import Inputs
from lr_core.model.fit import Fit
from lr_core.model.sample import BY_HAND
from lr_core.model.scores import r_squared, root_mean_square
from lr_core.numerics.arrays import Floats, Positions
from lr_core.table.roles import role_of
from lr_core.wording import count, listing

FEWEST_TEST_ROWS = 3
LARGEST_SEED = 2**32 - 1
# Beyond this, a sum of squares overflows.
LARGEST_MISS = 1e150


@dataclass(frozen=True)
class HeldOutScores:
    """Test scores, unweighted and in y's unit. `r_squared` is None for few rows or a constant y."""

    n: int
    rmse: float
    mae: float
    r_squared: float | None


@dataclass(frozen=True, eq=False)
class Split:
    train: Fit
    test_rows: pd.DataFrame
    test_scores: HeldOutScores
    by_time: bool
    notes: tuple[str, ...]
    # The predictors of `test_rows`, encoded as `train` encodes them.
    test_inputs: Inputs


def hold_out(line: Fit, share: float = 0.2, seed: int = 0) -> Split:
    """Keeps back `share` of the rows: the latest if an x is time, else as scikit-learn draws."""
    if not (isinstance(share, float | np.floating) and 0 < share < 1):
        raise DataError(f"The share to hold out must lie between 0 and 1. It is {share}.")
    if not (isinstance(seed, Integral) and 0 <= seed <= LARGEST_SEED):
        raise DataError(f"The seed must be a whole number from 0 to {LARGEST_SEED:,}.")
    if line.held_out is not None:
        line = line.refit(held_out=None)

    # Split all the rows, so that leaving one out by hand does not reshuffle the others.
    dealt = line.refit(leave_out=()) if line.choices.leave_out else line
    rows = dealt.scores.n
    how_many = math.ceil(share * rows)
    time = time_predictor(line)
    if time is None:
        chosen = np.random.RandomState(seed).permutation(rows)[:how_many]
    else:
        chosen = _latest(dealt.sample.inputs[time], how_many)
    mask = np.zeros(len(line.table.frame), dtype=bool)
    mask[dealt.sample.positions[chosen]] = True
    mask[line.sample.excluded_for(BY_HAND)] = False
    if not mask.any():
        raise DataError("Every test row has been left out. Put some back, or hold out more rows.")
    try:
        train = line.refit(held_out=mask)
    except DataError as error:
        raise DataError(
            f"With {how_many:,} of {count(rows, 'row')} held out, the rest cannot be fitted. "
            f"Hold out fewer rows, or none. {error}"
        ) from None
    return _tested(train, np.flatnonzero(mask), by_time=time is not None)


def time_predictor(line: Fit) -> str | None:
    """The first x that is time."""
    names = (term.column for term in line.curves)
    return next((name for name in names if role_of(line.table, name) == "time"), None)


def _latest(times: Floats, how_many: int) -> Positions:
    """The positions of the latest times. In a tie, the row further down counts as later."""
    first = np.partition(times, -how_many)[-how_many]
    after, tied = np.flatnonzero(times > first), np.flatnonzero(times == first)
    return np.concatenate([after, tied[len(after) - how_many :]])


def _tested(train: Fit, positions: Positions, *, by_time: bool) -> Split:
    frame, notes = train.table.frame, []
    inputs = prediction.table_inputs(train, positions)
    known = np.ones(len(positions), dtype=bool)
    for name in train.sample.levels:
        unseen = np.isnan(inputs[name])
        if unseen.any():
            levels = listing(f"“{level}”" for level in frame[name].iloc[positions[unseen]].unique())
            notes.append(
                f"{count(int(unseen.sum()), 'test row')} cannot be scored, because no training "
                f"row has {levels} as its {name}."
            )
            known &= ~unseen
    if not known.any():
        raise DataError(f"{' '.join(notes)} That leaves none. Hold out other rows, or none.")
    positions, inputs = positions[known], {name: each[known] for name, each in inputs.items()}

    actual = frame[train.choices.y].iloc[positions].to_numpy(dtype=float)
    predicted = prediction.estimates(train, inputs)
    misses = actual - predicted
    if not np.abs(misses).max() < LARGEST_MISS:
        raise DataError(
            f"The {train.choices.title} grows too large to score on the test rows. "
            "Choose another shape."
        )
    explained = None
    if len(actual) < FEWEST_TEST_ROWS:
        notes.append(
            f"With only {count(len(actual), 'test row')}, there are too few for an R², and the "
            "typical miss is mostly luck."
        )
    elif actual.min() == actual.max():
        notes.append(f"Every test row has the same {train.choices.y}, so they have no R².")
    else:
        explained = r_squared(actual, misses)
    scores = HeldOutScores(
        len(actual), root_mean_square(misses), float(np.abs(misses).mean()), explained
    )
    columns = {"actual": actual, "predicted": predicted, "residual": misses}
    rows = pd.DataFrame(columns, index=frame.index[positions])
    return Split(train, rows, scores, by_time, tuple(notes), inputs)
