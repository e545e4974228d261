"""A forecast by period, for reading."""

import pandas as pd

from lr_core.analysis.forecasting import Forecast
from lr_core.wording import number, percent, with_range


def period_table(ahead: Forecast) -> pd.DataFrame:
    level = percent(ahead.level)
    table = pd.DataFrame(
        [with_range(*row) for row in ahead.future[["estimate", "low", "high"]].to_numpy()],
        index=[ahead.clock.label(period) for period in ahead.periods],
        columns=[
            "With your assumption" if ahead.what_if else "Forecast",
            f"{level} low",
            f"{level} high",
        ],
    )
    if ahead.what_if:
        table["Baseline"] = [with_range(*row)[0] for row in ahead.baseline.to_numpy()]
    table["Straight line"] = [number(value, 4) for value in ahead.line.iloc[-len(table) :]]
    return table
