"""How many periods to forecast."""

from numbers import Real

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting.history import History
from lr_core.errors import DataError
from lr_core.table.time.timeline import Moment, period_at
from lr_core.wording import DAYS_IN, cell

MOST_AHEAD = 10_000
USUAL_AHEAD = {"quarter": 8, "week": 13, "day": 28, "working day": 20, "hour": 48}


def periods_ahead(
    history: History, periods: int | None, until: Moment | None, planned: int = 0
) -> pd.Index:
    """`planned` is how far ahead the file gives the drivers, which is then the default."""
    clock = history.clock
    if periods is not None and until is not None:
        raise DataError("Give either a number of periods or an end date, not both.")
    if until is not None:
        periods = period_at(clock, until, end=True) - history.last
        if periods < 1:
            last = clock.label(clock.index(np.array([history.last]))[0])
            raise DataError(f"The history already runs to {last}. Choose a later end.")
    elif periods is None:
        periods = min(planned, MOST_AHEAD) or min(
            USUAL_AHEAD.get(clock.name, 12), len(history.values) // 2
        )
    elif not isinstance(periods, Real) or not periods >= 1 or periods % 1:
        raise DataError(f"The periods ahead must be a whole number from 1, not “{cell(periods)}”.")
    if periods > MOST_AHEAD:
        raise DataError(
            f"A forecast reaches at most {clock.span(MOST_AHEAD)} ahead, not {periods:,}. Choose "
            "a nearer end, or summarise the rows into longer periods."
        )
    # One period at a time first, because a far date could overflow before it was looked at.
    index = clock.index(history.last + np.array([0, 1]))
    if isinstance(index, pd.DatetimeIndex):
        years_a_period = (index[1] - index[0]).days / DAYS_IN["year"]
        if index[0].year + periods * years_a_period > 9999:
            raise DataError("Dates end with the year 9999. Forecast fewer periods.")
    return clock.index(history.last + np.arange(1, int(periods) + 1))
