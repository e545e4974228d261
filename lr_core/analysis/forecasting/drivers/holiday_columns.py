"""A country's holidays as design columns."""

from functools import lru_cache

import numpy as np
import pandas as pd
from dateutil.easter import easter

from lr_core.analysis.forecasting.drivers.regression import Regressor
from lr_core.analysis.forecasting.history import History
from lr_core.errors import DataError
from lr_core.table.time.clocks import DAY, WEEK, Clock, TickClock


def has_holidays(clock: Clock) -> bool:
    """In longer periods a holiday is part of the season."""
    return isinstance(clock, TickClock) and clock.size in (DAY, WEEK)


def country_code(country: str) -> str:
    """Such as "US", or "GB-SCT" for a part of a country."""
    code = str(country).strip().upper()
    _holidays(code, 2000, 2000)
    return code


def holiday_blocks(code: str, history: History, ahead: int) -> list[Regressor]:
    """For the period before, of and after a holiday: what all holidays share, and each one's own.

    A holiday at a weekend has its own columns, since its effect differs from that on a weekday.
    """
    periods = history.clock.index(history.first + np.arange(len(history.values) + ahead))
    starts = pd.DatetimeIndex(periods).tz_localize(None).to_numpy().astype("datetime64[D]")
    days, names = _holidays(code, periods[0].year - 1, periods[-1].year + 1)
    length = 7 if history.clock.step[1] == "week" else 1
    blocks = []
    for shift in (0, -length, length):
        places = np.searchsorted(starts, days + shift, "right") - 1
        within = (places >= 0) & (days + shift < starts[places] + length)
        weekday = np.is_busday(days + shift) | (length > 1)
        for chosen in (within & weekday, within & ~weekday):
            if chosen.any():
                kinds, rows = np.unique(names[chosen], return_inverse=True)
                own = np.zeros((len(kinds), len(starts)))
                own[rows, places[chosen]] = 1
                blocks += [
                    Regressor(own.max(axis=0, keepdims=True), "holiday"),
                    Regressor(own, "holiday"),
                ]
    return blocks


@lru_cache(maxsize=32)
def _holidays(code: str, first: int, last: int) -> tuple[np.ndarray, np.ndarray]:
    """The days and their names. Easter Sunday moves trade even where it is no public holiday."""
    import holidays  # slow to import, and most forecasts do without it

    country, _, part = code.partition("-")
    years = range(max(first, 1), min(last, 9999) + 1)
    try:
        if not (country.isalpha() and len(country) in (2, 3)):
            raise NotImplementedError
        listed = holidays.country_holidays(country, subdiv=part or None, years=years)
    except NotImplementedError:
        raise DataError(
            f"No holidays are known for “{code}”. Give a country's two letters, such as US, GB or "
            "DE, or a part of one, such as GB-SCT."
        ) from None
    named = {easter(year): "Easter Sunday" for year in years}
    named |= {day: listed.get_list(day)[0] for day in listed}
    return np.array(list(named), "datetime64[D]"), np.array(list(named.values()))
