import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lr_core.analysis.forecasting import METHODS, forecast
from lr_core.analysis.forecasting.history import history_of
from lr_core.analysis.forecasting.track_record import misses_by_more, track_record
from lr_core.table.table import as_table

FORETOLD = ["estimate", "low", "high", "same"]


def monthly(values):
    dates = pd.date_range("2001-01-01", periods=len(values), freq="MS")
    return pd.DataFrame({"Month": dates, "Value": values})


def falling_with_a_season():
    t = np.arange(96)
    noise = np.random.default_rng(0).lognormal(0, 0.2, 96)
    return (100 - t) * (1 + 0.4 * np.sin(t * np.pi / 6)) * noise


@pytest.mark.parametrize(
    "spoil",
    [lambda later: later * 1000, lambda later: -later, lambda later: later * 0],
    ids=["larger", "negative", "zero"],
)
@pytest.mark.parametrize("method", ["anchored", "line", "same"])
def test_changing_later_values_leaves_earlier_forecasts_as_they_were(method, spoil):
    values = falling_with_a_season()
    changed = np.r_[values[:80], spoil(values[80:])]
    before, after = (
        forecast(monthly(each), "Value", periods=12, method=method).track_record.trials[FORETOLD]
        for each in (values, changed)
    )
    early = before.index.get_level_values("origin") < monthly(values)["Month"][80]
    assert early.sum() > 50
    assert before[early].equals(after[early])
    assert not before[~early].equals(after[~early])


@pytest.mark.parametrize("method", METHODS)
def test_each_trial_is_the_forecast_that_the_rows_known_then_would_give(method):
    frame = monthly(falling_with_a_season()).drop([20, 60, 61])
    record = forecast(frame, "Value", periods=6, level=0.8, method=method).track_record
    assert record.origins == 9
    for origin, trials in record.trials.groupby("origin"):
        then = forecast(frame[frame["Month"] <= origin], "Value", None, 6, 0.8, method=method)
        expected = then.future.loc[trials.index.get_level_values("period")]
        assert trials[["estimate", "low", "high"]].to_numpy() == approx(expected.to_numpy())


def test_the_figures_are_those_of_the_trials():
    # From 5, 6 and 7 known values the line says 6, 7 and 8; what came was 6, 7 and 11.
    record = forecast(
        monthly([1.0, 2, 3, 4, 5, 6, 7, 11]), "Value", None, 1, method="line"
    ).track_record
    assert (record.count, record.origins, record.worse) == (3, 3, False)
    assert record.typical_miss == approx(np.sqrt(9 / 3))
    assert record.same_miss == approx(np.sqrt((1 + 1 + 16) / 3))
    assert record.held == approx(2 / 3)


def test_a_line_through_brent_does_worse_than_same_as_last_time():
    frame = pd.read_csv("data/brent_monthly.csv")
    line, anchored = (
        forecast(frame, "Price", "Month", 1, method=method).track_record
        for method in ("line", "anchored")
    )
    assert line.worse
    assert anchored.typical_miss < line.typical_miss / 2


def test_seven_values_are_too_few_for_a_record():
    record = forecast(monthly([3.0, 1, 4, 1, 5, 9, 2]), "Value").track_record
    assert (record.enough, record.count, record.worse) == (False, 0, False)
    assert np.isnan(record.typical_miss)


def test_values_too_far_apart_to_be_checked_give_no_record():
    frame = monthly(np.arange(40.0)).iloc[[0, 1, 2, 3, 4, 5, 9, 14, 20, 27, 35]]
    assert not forecast(frame, "Value", periods=1).track_record.enough
    assert forecast(frame, "Value", periods=8).track_record.enough


@pytest.mark.parametrize("count", [24, 30, 40])
def test_the_record_starts_once_the_season_can_be_seen(count):
    noise = np.random.default_rng(0).normal(size=count)
    frame = monthly(100 + 40 * np.sin(np.arange(count) * np.pi / 6) + noise)
    assert forecast(frame, "Value", periods=6).track_record.typical_miss < 4


@pytest.mark.parametrize(("factor", "is_above"), [(0.01, True), (0.999, True), (1.001, False)])
def test_the_short_cut_agrees_with_the_whole_record(factor, is_above):
    values = falling_with_a_season()
    values[[70, 85]] = np.nan
    history, reruns = history_of(as_table(monthly(values)), "Value", "Month", None, None, ()), []

    def rerun(known, ahead):
        reruns.append(known)
        return METHODS["same"].run(values[:known], ahead, None, None)

    whole = track_record(history, rerun, 6, 0.95, brief=True)
    limit = factor * whole.typical_miss
    assert misses_by_more(history, rerun, 6, limit, np.ones(len(values))) == is_above
    assert (len(reruns) == whole.origins + 1) == (factor < 0.5)
