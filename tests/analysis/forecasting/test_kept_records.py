import numpy as np
import pandas as pd
import pytest

from lr_core import forecast
from lr_core.table.table import as_table

DAYS = pd.date_range("2023-01-01", periods=150)
ASKED = {"y": "Sales", "time": "Day", "periods": 7, "repeats": "sum", "drivers": "Price"}


def shops():
    random = np.random.default_rng(0)
    price = random.uniform(3, 5, 2 * len(DAYS))
    sales = 900 / price * random.lognormal(0, 0.1, len(price))
    return pd.DataFrame(
        {"Day": DAYS.repeat(2), "Shop": ["a", "b"] * len(DAYS), "Price": price, "Sales": sales}
    )


@pytest.mark.parametrize("by", [None, "Shop"])
@pytest.mark.parametrize(
    ("change", "is_reused"),
    [
        ({"plan": pd.DataFrame({"Price": [9.0] * 7})}, True),
        ({"step_percent": 10}, True),
        ({"periods": 8}, False),
        ({"level": 0.5}, False),
        ({"method": "line"}, False),
        ({"leave_out": [250]}, False),
        ({"drivers": ()}, False),
        ({"holidays": "US"}, False),
    ],
)
def test_a_second_forecast_of_a_table_equals_a_first(by, change, is_reused):
    table = as_table(shops())
    first = forecast(table, by=by, **ASKED)
    second, fresh = (forecast(data, by=by, **ASKED | change) for data in (table, shops()))
    assert second.future.equals(fresh.future)
    assert second.track_record.trials.equals(fresh.track_record.trials)
    before, after = (each.groups.get("b", each).track_record for each in (first, second))
    assert (before is after) == is_reused


def test_groups_share_one_allowance_of_reruns(monkeypatch):
    monkeypatch.setattr("lr_core.analysis.forecasting.track_record.MOST_VALUES_RERUN", 2400)
    ahead = forecast(shops(), "Sales", "Day", 7, by="Shop")
    assert [each.track_record.origins for each in (ahead, *ahead.groups.values())] == [8] * 3
