"""Real monthly series from statsmodels' data sets, forecast a year ahead from many origins."""

import numpy as np
import pandas as pd
import pytest
from statsmodels.datasets import co2, elnino
from statsmodels.tsa.holtwinters import ExponentialSmoothing

from lr_core import forecast

KNOWN, AHEAD = 144, 12
SERIES = {
    "carbon dioxide": lambda: co2.load_pandas().data["co2"].resample("MS").mean().interpolate(),
    "sea temperature": lambda: elnino.load_pandas().data.set_index("YEAR").stack(),
}


@pytest.mark.filterwarnings("ignore::statsmodels.tools.sm_exceptions.ConvergenceWarning")
@pytest.mark.parametrize("name", SERIES)
def test_the_forecast_keeps_up_with_holt_winters_and_beats_last_year(name):
    values, misses = SERIES[name]().to_numpy(), []
    months = pd.date_range("2001", periods=KNOWN, freq="MS")
    for end in range(len(values) - AHEAD, KNOWN, -48):
        past, actual = values[end - KNOWN : end], values[end : end + AHEAD]
        ours = forecast(pd.DataFrame({"Month": months, "y": past}), "y", periods=AHEAD)
        peer = ExponentialSmoothing(past, "add", True, "add", seasonal_periods=12).fit()
        guesses = (ours.future["estimate"], peer.forecast(AHEAD), past[-12:])
        misses.append([np.abs(guess - actual).mean() for guess in guesses])
    own, holt_winters, last_year = np.mean(misses, axis=0)
    assert own < 1.05 * holt_winters
    assert own < last_year
