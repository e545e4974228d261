"""The groups of a forecast side by side, as a table and in a sentence."""

import numpy as np
import pandas as pd

from lr_core.analysis.forecasting import Forecast
from lr_core.wording import count, number, percent


def named_forecasts(ahead: Forecast) -> dict[str, Forecast]:
    """The total, under a name that no group has, and then the groups."""
    name = "Total" if ahead.repeats == "sum" else "Average"
    while name in ahead.groups or name in ahead.groups_left_out:
        name += " of all"
    return {name: ahead, **ahead.groups}


def outlook_table(ahead: Forecast) -> pd.DataFrame:
    """In numbers, the total first. A y that does not add up gets averages over the periods."""
    periods, level = len(ahead.periods), f"{number(100 * ahead.level, 6)}%"
    span = ahead.clock.span(periods)
    divisor, kind = (1, "") if ahead.adds_up else (periods, ", average")
    rows = {}
    for name, each in named_forecasts(ahead).items():
        estimate, low, high = (figure / divisor for figure in each.total)
        before, record = _recent_total(each) / divisor, each.track_record
        change = 100 * (estimate / before - 1) if before > 0 else np.nan
        misses = record.typical_miss, record.same_miss
        rows[name] = [estimate, low, high, before, change, *misses, 100 * record.held]
    headings = [
        f"Next {span}{kind}",
        f"{level} low",
        f"{level} high",
        f"Last {span}{kind}",
        "Change (%)",
        "Typical miss",
        "Miss of “same as last time”",
        "Range held (%)",
    ]
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name=ahead.by), headings)


def groups_sentence(ahead: Forecast) -> str:
    """Empty if there are no groups."""
    if not ahead.groups:
        return ""
    totals = {name: group.total.estimate for name, group in ahead.groups.items()}
    top, summed = max(totals, key=totals.__getitem__), ahead.repeats == "sum"
    text = f"{ahead.y} is forecast for each {ahead.by} ({count(len(totals), 'group')}) and "
    text += "added up" if summed else "averaged"
    if len(totals) > 1:
        text += f"; the {'largest' if summed else 'highest'} is “{top}”"
        if summed and min(totals.values()) >= 0 < totals[top]:
            text += f", with {percent(totals[top] / sum(totals.values()))} of the total"
    if ahead.groups_left_out:
        text += f"; that leaves out {count(len(ahead.groups_left_out), 'other group')}"
    return f"{text}."


def _recent_total(ahead: Forecast) -> float:
    """The sum of the latest periods, as many as are forecast. NaN if any is missing."""
    values, periods = ahead.history.to_numpy(), len(ahead.periods)
    return float(values[-periods:].sum()) if len(values) >= periods else np.nan
