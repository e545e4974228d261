"""A forecast by period, for reading."""

import pandas as pd

from lr_core.analysis.forecasting import Forecast
from lr_core.wording import listing, percent, with_range


def baseline_estimates(ahead: Forecast, unplanned: Forecast | None) -> pd.Series | None:
    """By period, the forecast with neither plan nor assumption. None if `ahead` has neither."""
    return (unplanned or ahead).baseline["estimate"] if unplanned or ahead.what_if else None


def changes_made(ahead: Forecast, unplanned: Forecast | None) -> str:
    """Such as "your plan and assumption". Empty for the baseline itself."""
    made = ["plan"] * (unplanned is not None) + ["assumption"] * (ahead.what_if is not None)
    return f"your {listing(made)}" if made else ""


def period_table(ahead: Forecast, with_line: bool, unplanned: Forecast | None) -> pd.DataFrame:
    baseline, changes = baseline_estimates(ahead, unplanned), changes_made(ahead, unplanned)
    future, level = ahead.future, percent(ahead.level)
    figures = {
        f"With {changes}" if changes else "Forecast": future["estimate"],
        f"{level} low": future["low"],
        f"{level} high": future["high"],
        **({} if baseline is None else {"Baseline": baseline}),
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
