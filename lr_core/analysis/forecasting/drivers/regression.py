"""The effects of drivers and holidays on a series whose level wanders.

Each value of y and of every column is measured from its own smoothed level so far, and one is
regressed on the other. As smoothing looks only back, it is done once for all the origins of a
track record, and still no origin sees a later value.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from lr_core.analysis.forecasting.smoothing import fading_sums
from lr_core.numerics.arrays import Flags, Floats, Positions
from lr_core.table.time.clocks import Cycles

# The share of each new value that a level takes up: from a long average to the last few values.
PACES = (0.02, 0.15, 0.6)
# Before its logarithm is taken, y is raised to this share of its level.
FLOOR = 0.05
# A cycle up to this long has a column for each slot. A longer one has a few waves.
LONGEST_SLOTTED = 53
WAVES = 3
# Ridge penalties: one that leaves a coefficient free, and one that shrinks it to zero.
LOOSE, TIGHT = 1e-3, 1e9
# An effect must explain this many times what chance would, or it shrinks to nothing.
HURDLE = 2.0
# Slowly moving series correlate by chance, so a slow driver's hurdle is up to this much higher.
SLOWEST = 3.0
ROUNDS = 3
# A miss of more than this many standard deviations counts as only that large.
OUTLYING = 2.5
FEWEST_SPARE = 4
# Effects are percentages unless amounts are likelier by e to this power.
FAVOUR_FOR_LOG = 2.0

Kind = Literal["driver", "bend", "holiday", "season", "trend"]


@dataclass(frozen=True, eq=False)
class Regressor:
    """Design columns whose coefficients are shrunk together, once `needs` periods are known."""

    columns: Floats
    kind: Kind
    needs: int = 0


@dataclass(frozen=True, eq=False)
class Estimate:
    """For the columns of the drivers and holidays. With `log`, effects are on ln y."""

    coefficients: Floats
    # Without shrinking the drivers, which would make an effect that it removed look certain.
    covariance: Floats
    log: bool
    # Each column's smoothed level at the end. The forecast's own level already allows for it.
    levels: Floats
    degrees_of_freedom: int
    # The typical miss one period ahead, on the scale of the effects.
    sigma: float = 0.0
    # Past misses are too small by this factor, because the effects were fitted to them.
    flattery: float = 1.0


def waves(places: Positions, cycle: float, most: int) -> Floats:
    """Sines and cosines of one to `most` turns a cycle."""
    turns = np.arange(1, min(most, int(cycle / 2)) + 1)
    angles = 2 * np.pi / cycle * np.outer(turns, places)
    return np.vstack([np.cos(angles), np.sin(angles[2 * turns < cycle])])


class Regression:
    """Holds the periods `places`. `blocks` run over all periods."""

    def __init__(
        self,
        values: Floats,
        places: Positions,
        blocks: list[Regressor],
        cycles: Cycles,
        may_add: bool,
    ) -> None:
        self._places, self._width = places, sum(len(block.columns) for block in blocks)
        blocks = [Regressor(block.columns[:, places], block.kind) for block in blocks]
        blocks += _calendar_blocks(places, cycles)
        sizes = [len(block.columns) for block in blocks]
        self._block = np.repeat(np.arange(len(blocks)), sizes)
        self._kind = np.repeat([block.kind for block in blocks], sizes)
        self._needs = np.repeat([block.needs for block in blocks], sizes)
        self._y, self._may_add = values[places], may_add
        self._unit = np.abs(self._y[self._y != 0][:1]).sum() or 1.0
        y = self._y / self._unit
        floor = FLOOR * _smoothed(np.abs(y), PACES[1])
        floor = np.where(floor > 0, floor, FLOOR)
        logs = np.log(np.maximum(y, floor))
        # Zeros have no true logarithm, so fitting them must not favour the log scale.
        self._log_sizes = np.where(y > floor, logs, np.log(floor / FLOOR))
        both = np.vstack([*(block.columns for block in blocks), y, logs])
        # Subtracting the first value keeps a column exactly zero for as long as it is constant.
        moved = both - both[:, :1]
        # By pace and period: each column, then y and ln y, less its level one period before.
        self._both, self._news = both.T, np.zeros((len(PACES), *both.T.shape))
        for news, pace in zip(self._news, PACES, strict=True):
            news[1:] = (moved[:, 1:] - _smoothed(moved, pace)[:, :-1]).T
        self._summed = 0
        self._products = np.zeros((len(PACES), self._both.shape[1], self._both.shape[1]))

    def estimate(self, known: int, *, holidays: bool) -> Estimate:
        """From the first `known` periods alone."""
        rows = int(np.searchsorted(self._places, known))
        products = self._products_of(rows)
        used = np.flatnonzero((self._needs <= known) & ((self._kind != "holiday") | holidays))
        used = used[products[0, used, used] > 0]
        coefficients, covariance = np.zeros(self._width), np.zeros((self._width, self._width))
        if rows - 1 - np.count_nonzero(self._kind[used] != "holiday") < FEWEST_SPARE:
            return Estimate(coefficients, covariance, not self._may_add, coefficients, 0)
        both = np.append(used, [-2, -1])
        products = products[:, both][:, :, both]
        pace, log, loose = self._form(products, rows)

        news, target = self._news[pace, :rows], -1 if log else -2
        weights = np.zeros(news.shape[1])
        weights[used], weights[target] = -loose, 1
        misses = np.abs(news @ weights)
        limit = OUTLYING * np.sqrt(np.pi / 2) * misses.mean() + 1e-300
        wild = misses > limit
        excess = news[wild][:, both] * np.sqrt(1 - (limit / misses[wild]) ** 2)[:, None]
        tamed = products[pace] - excess.T @ excess

        # A column that moves slowly strays much further from a slow level than from a quick one.
        slowness = np.sqrt(products[0].diagonal() / (products[-1].diagonal() + 1e-300))[:-2]
        steers = np.isin(self._kind[used], ("driver", "bend"))
        hurdles = HURDLE * np.where(steers, np.clip(slowness, 1, SLOWEST), 1)
        shrunk, doubt, earned = self._shrunk(tamed, target, used, rows - 1, hurdles)
        spare = max(int(rows - 1 - earned.sum()), 1)
        unit, own = 1.0 if log else self._unit, used[used < self._width]
        coefficients[own] = unit * shrunk[: len(own)]
        covariance[own[:, None], own] = unit**2 * doubt[: len(own), : len(own)]
        last, fresh = self._both[rows - 1, : self._width], news[-1, : self._width]
        levels, sigma = last - (1 - PACES[pace]) * fresh, unit * limit / OUTLYING
        flattery = np.sqrt(
            1 + earned[: len(own)].sum() / max(rows - 1 - earned[: len(own)].sum(), 1)
        )
        return Estimate(coefficients, covariance, log, levels, spare, sigma, flattery)

    def _products_of(self, rows: int) -> Floats:
        """Origins come in order, so each adds only its new rows to the cross-products."""
        # The whole history is summed afresh, so that its rounding is the same after any origins.
        if rows < self._summed or rows == len(self._places):
            self._summed, self._products = 0, np.zeros_like(self._products)
        new = self._news[:, self._summed : rows]
        self._products += new.transpose(0, 2, 1) @ new
        self._summed = rows
        return self._products

    def _form(self, products: Floats, rows: int) -> tuple[int, bool, Floats]:
        """The likeliest pace and scale, and their coefficients before any shrinking."""
        along = products[:, :-2, -2:]
        fits = np.linalg.solve(products[:, :-2, :-2] + LOOSE * np.eye(along.shape[1]), along)
        squares = products[:, [-2, -1], [-2, -1]] - (fits * along).sum(axis=1)
        costs = (rows - 1) / 2 * np.log(np.maximum(squares, 1e-24))
        costs[:, 1] += self._log_sizes[1:rows].sum() - FAVOUR_FOR_LOG  # puts both in y's unit
        if self._y[:rows].min() < 0:
            costs[:, 1] = np.inf
        elif not self._may_add:
            costs[:, 0] = np.inf
        pace, scale = divmod(int(costs.argmin()), 2)
        return pace, bool(scale), fits[pace, :, scale]

    def _shrunk(
        self, products: Floats, target: int, used: Positions, rows: int, hurdles: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Ridge regression in which each block's penalty comes from its own evidence (MacKay).

        Gives the coefficients, their covariance, and the share of each that the data decided.
        """
        square, along, block = products[:-2, :-2], products[:-2, target], self._block[used]
        free: Flags = self._kind[used] == "trend"
        penalties = np.full(len(used), LOOSE)
        for _ in range(ROUNDS):
            inverse = np.linalg.inv(square + np.diag(penalties))
            fit = inverse @ along
            earned = 1 - penalties * inverse.diagonal()
            spare = max(rows - earned.sum(), 1)
            variance = max(products[target, target] - fit @ (2 * along - square @ fit), 0) / spare
            evidence = np.bincount(block, fit**2)[block] + 1e-100
            penalties = hurdles * variance * np.bincount(block, earned)[block] / evidence
            penalties = np.where(free, 1e-9, np.clip(penalties, 1e-9, TIGHT))
        unshrunk = np.where(self._kind[used] == "driver", LOOSE, penalties)
        doubt = variance * np.linalg.inv(square + np.diag(unshrunk))
        return np.linalg.solve(square + np.diag(penalties), along), doubt, earned


def _calendar_blocks(places: Positions, cycles: Cycles) -> list[Regressor]:
    """The trend and the seasons, so that a driver gets no credit for them."""
    blocks = [Regressor(places[None].astype(float), "trend")]
    for cycle in cycles.lengths if cycles.chance >= 0.01 else ():
        columns = waves(places, cycle, LONGEST_SLOTTED if cycle <= LONGEST_SLOTTED else WAVES)
        blocks.append(Regressor(columns, "season", needs=2 * round(cycle)))
    return blocks


def _smoothed(values: Floats, pace: float) -> Floats:
    """The exponentially weighted mean so far, along the last axis."""
    keep = np.array(1 - pace)
    return fading_sums(values, keep) / fading_sums(np.ones(values.shape[-1]), keep)
