"""A forecast by period, for reading."""

import pandas as pd

from lr_core.analysis.forecasting import Forecast
from lr_core.wording import percent, with_range


def period_table(ahead: Forecast, with_line: bool = True) -> pd.DataFrame:
    future, level = ahead.future, percent(ahead.level)
    figures = {
        "With your assumption" if ahead.what_if else "Forecast": future["estimate"],
        f"{level} low": future["low"],
        f"{level} high": future["high"],
        **({"Baseline": ahead.baseline["estimate"]} if ahead.what_if else {}),
        **({"Straight line": ahead.line.iloc[-len(future) :]} if with_line else {}),
    }
    # The same decimals all the way down.
    width = float((future["high"] - future["low"]).median())
    return pd.DataFrame(
        {
            name: [with_range(value, value, value, width)[0] for value in values]
            for name, values in figures.items()
        },
        index=[ahead.clock.label(period) for period in ahead.periods],
    )
