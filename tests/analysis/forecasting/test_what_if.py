import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lr_core import DataError
from lr_core.analysis.forecasting import forecast

SALES = pd.DataFrame(
    {"Year": range(2001, 2021), "Sales": 100 + np.random.default_rng(0).normal(size=20).cumsum()}
)


def four_years(**assumed):
    return forecast(SALES, "Sales", periods=4, **assumed)


@pytest.mark.parametrize(
    ("assumed", "added"),
    [
        ({"trend_change": 2}, [2, 4, 6, 8]),
        ({"step": -5}, [-5, -5, -5, -5]),
        ({"step": 10, "step_from": 2023}, [0, 0, 10, 10]),
        ({"trend_change": 1, "step": 10, "step_from": 2024}, [1, 2, 3, 14]),
    ],
)
def test_an_amount_moves_the_estimate_the_range_and_the_total(assumed, added):
    ahead, plain = four_years(**assumed), four_years()
    assert ahead.baseline.equals(plain.future)
    assert (ahead.future - plain.future).to_numpy() == approx(np.tile(added, (3, 1)).T)
    assert np.subtract(ahead.total, plain.total) == approx([sum(added)] * 3)
    assert ahead.track_record.trials.equals(plain.track_record.trials)


def test_a_percentage_scales_the_estimate_the_range_and_the_total():
    ahead = four_years(step_percent=5)
    assert ahead.future.to_numpy() == approx(1.05 * ahead.baseline.to_numpy())
    assert list(ahead.total) == approx(1.05 * np.array(ahead.baseline_total))


def test_an_assumption_takes_nothing_below_zero():
    ahead = four_years(step=-500)
    assert not ahead.future.to_numpy().any()
    assert ahead.total == (0, 0, 0)


def test_a_step_from_a_saturday_starts_on_monday():
    frame = pd.DataFrame({"Date": pd.bdate_range("2024-01-01", periods=22), "Sales": 5.0})
    ahead = forecast(frame, "Sales", periods=5, step=1, step_from="2024-02-03")
    assert ahead.what_if.step_from == pd.Timestamp("2024-02-05")
    assert ahead.future["estimate"].tolist() == approx([5, 5, 5, 6, 6])


@pytest.mark.parametrize(
    ("assumed", "cause"),
    [
        ({"step": 1, "step_from": 2019}, "from 2021 to 2024"),
        ({"step": 1, "step_from": 2025}, "from 2021 to 2024"),
        ({"step": np.nan}, "must be a number"),
        ({"step_percent": -150}, "more than 100%"),
    ],
)
def test_an_impossible_assumption_is_refused(assumed, cause):
    with pytest.raises(DataError, match=cause):
        four_years(**assumed)
