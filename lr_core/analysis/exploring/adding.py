"""What each column adds to a model, on rows that the model has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lr_core.analysis.exploring.excerpt import excerpt_of, spread_over
from lr_core.errors import DataError
from lr_core.model.choices import Choices
from lr_core.model.fit import Fit, fit_choices
from lr_core.model.scores import r_squared
from lr_core.table.table import Table

MOST_ROWS = 5000


@dataclass(frozen=True)
class Additions:
    """Shares of y's variation. None stands for a model that cannot be fitted."""

    model: float | None
    # For a column in the model, what it adds to the others; for any other, what it would add.
    by_column: dict[str, float | None]


def additions(table: Table, y: str, chosen: Sequence[str], others: Sequence[str]) -> Additions:
    """What each column adds to the leave-one-out R² of a straight-line model."""
    positions = excerpt_of(table, y).positions
    names = list(dict.fromkeys([*chosen, *others]))
    some = Table(table.frame[[y, *names]].take(positions[spread_over(len(positions), MOST_ROWS)]))

    def added(name: str) -> float | None:
        rest = [each for each in chosen if each != name]
        if (whole := _fitted(some, y, [*rest, name])) is None:
            return None
        # Both models are judged on the rows that the larger one can use.
        unused = ~np.isin(np.arange(len(some.frame)), whole.sample.positions)
        without = _fitted(some, y, rest, unused) if rest else None
        return _held_out_share(whole) - max(_held_out_share(without) if without else 0, 0)

    model = _fitted(some, y, chosen) if chosen else None
    share = None if model is None else _held_out_share(model)
    return Additions(share, {name: added(name) for name in names})


def _fitted(table: Table, y: str, x: Sequence[str], unused: np.ndarray | None = None) -> Fit | None:
    try:
        return fit_choices(table, Choices(y, tuple(x)), unused)
    except DataError:
        return None


def _held_out_share(line: Fit) -> float:
    """Leave-one-out R². A row that the others cannot predict (leverage 1) is given y's mean."""
    y, room = line.sample.y, 1 - line.leverage
    misses = np.where(room > 1e-8, line.residuals / np.maximum(room, 1e-8), y - y.mean())
    return r_squared(y, misses)
