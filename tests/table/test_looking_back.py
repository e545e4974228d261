import numpy as np
import pandas as pd
import pytest

from lr_core import DataError
from lr_core.table.steps import Change, Edit, Lag, prepare
from lr_core.table.table import as_table

NAN = np.nan
BEATS = {
    "months": pd.date_range("2020-01-01", periods=40, freq="MS"),
    "month ends": pd.date_range("2020-01-31", periods=40, freq="ME"),
    "last working days": pd.date_range("2020-01-31", periods=40, freq="BME"),
    "quarters": pd.date_range("2020-01-01", periods=40, freq="QS"),
    "weeks": pd.date_range("2020-01-03", periods=40, freq="7D"),
    "working days": pd.bdate_range("2020-01-01", periods=40),
    "hours": pd.date_range("2020-03-28", periods=40, freq="h", tz="Europe/London"),
    "years": np.arange(1980, 2020),
    "every fifth year": np.arange(1800, 2000, 5),
}


def made(step, **columns):
    return prepare(as_table(pd.DataFrame(columns)), [step]).frame[step.name].to_numpy()


@pytest.mark.parametrize("beat", BEATS)
@pytest.mark.parametrize("periods", [1, 3])
def test_looking_back_minds_gaps_groups_and_order(beat, periods):
    whole = pd.DataFrame({"t": BEATS[beat]}).merge(pd.DataFrame({"g": ["A", "B"]}), how="cross")
    whole["v"] = np.random.default_rng(1).uniform(1, 9, 80)
    whole.loc[[10, 11, 30, 47], "v"] = NAN
    groups, rows = whole.groupby("g")["v"], whole.dropna().sample(frac=1, random_state=2)
    steps = [
        Lag("lag", "v", periods, time="t", by="g"),
        Change("rise", "v", periods, time="t", by="g"),
        Change("growth", "v", periods, time="t", by="g", percent=True),
    ]
    frame = prepare(as_table(rows), steps).frame
    expected = groups.shift(periods), groups.diff(periods), 100 * groups.pct_change(periods)
    for step, values in zip(steps, expected, strict=True):
        np.testing.assert_allclose(frame[step.name], values[rows.index], rtol=1e-9)


@pytest.mark.parametrize("beat", ["months", "month ends", "weeks", "years"])
def test_a_series_that_is_mostly_gaps_still_goes_by_its_periods(beat):
    found = made(Lag("b", "v", time="t"), t=BEATS[beat][[0, 2, 3, 7, 10, 15]], v=range(6))
    np.testing.assert_array_equal(found, [NAN, NAN, 1, NAN, NAN, NAN])


def test_with_no_time_the_rows_are_in_order():
    found = made(Lag("b", "v", by="g"), v=[1, 2, 3, 4, 5], g=["A", "B", "A", None, "B"])
    np.testing.assert_array_equal(found, [NAN, NAN, 1, NAN, 2])


def test_groups_may_report_on_different_days():
    mondays = pd.date_range("2024-01-01", periods=20, freq="7D")
    days = mondays.append(mondays + pd.Timedelta(days=1))
    found = made(Change("c", "v", time="t", by="g"), t=days, g=[*"A" * 20, *"B" * 20], v=range(40))
    np.testing.assert_array_equal(found, [NAN, *[1] * 19] * 2)


def test_times_with_no_beat_go_by_the_row_before_and_say_so():
    frame = pd.DataFrame({"t": [0, 0.25, 0.6, 1.7, 4.1, 24], "v": [1, 2, 4, 7, 11, 16]})
    table = prepare(as_table(frame), [Change("c", "v", time="t")])
    np.testing.assert_array_equal(table.frame["c"], [NAN, 1, 2, 3, 4, 5])
    assert "no regular beat" in table.notes[0]


def test_a_rise_is_positive_from_below_zero_and_has_no_percent_from_zero():
    found = made(Change("c", "v", percent=True), v=[-10, -5, 0, 4, 5])
    np.testing.assert_array_equal(found, [NAN, 50, 100, NAN, 25])


def test_a_correction_reaches_the_change():
    table = as_table(pd.DataFrame({"v": [1.0, 20, 4]}))
    assert prepare(table, [Change("c", "v"), Edit(1, "v", 2)]).frame["c"].tolist()[1:] == [1, 2]


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (Lag("b", "v", time="t"), "by="),
        (Lag("b", "v", time="t", by="one"), "summarise"),
        (Lag("b", "v", 0), "from 1 up"),
        (Lag("b", "v", 10**30), "No row has another"),
        (Lag("v", "v"), "name of its own"),
        (Lag("b", "v", time="one"), "cannot serve as time"),
        (Change("b", "one"), "from numbers"),
    ],
)
def test_what_cannot_be_done_names_its_cause(step, words):
    with pytest.raises(DataError, match=words):
        made(step, t=[2001, 2001, 2002], v=[1, 2, 3], one=["A"] * 3)
