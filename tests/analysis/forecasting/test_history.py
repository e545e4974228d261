import numpy as np
import pandas as pd
import pytest

from lr_core import DataError
from lr_core.analysis.forecasting import forecast
from lr_core.table.steps import KeepRange, Summarise, prepare
from lr_core.table.table import as_table


def yearly(years, values, y="Sales", **choices):
    return forecast(pd.DataFrame({"Year": years, y: values}), y, "Year", **choices)


def summarised(step, first, last, period, *later_steps):
    frame = pd.DataFrame({"Date": pd.date_range(first, last, freq=step), "Sales": 2.5})
    table = prepare(as_table(frame), [Summarise("Date", "sum", period), *later_steps])
    return forecast(table, "Sales")


def test_rows_in_any_order_give_the_same_forecast_and_a_note():
    frame = pd.DataFrame({"Year": range(2001, 2021), "Sales": np.sqrt(np.arange(20.0))})
    ordered, shuffled = (
        forecast(each, "Sales") for each in (frame, frame.sample(20, random_state=0))
    )
    assert shuffled.future.equals(ordered.future)
    assert shuffled.notes == ("The rows were put in order of Year.",)


@pytest.mark.parametrize(
    ("y", "asked", "value", "word"),
    [
        ("Sales", None, 6, "summed"),
        ("Sales", "mean", 3, "averaged"),
        ("Unit price", None, 3, "averaged"),
        ("Total price", None, 6, "summed"),
        ("Brent", None, 3, "averaged"),
        ("Brent", "sum", 6, "summed"),
    ],
)
def test_repeats_are_summed_or_averaged_and_reported(y, asked, value, word):
    ahead = yearly([2001, 2002, 2002, 2003, 2004, 2005], [1.0, 2, 4, 5, 6, 7], y, repeats=asked)
    assert ahead.history[2002] == value
    assert ahead.notes == (f"Repeated rows in 1 year (2002) are {word}.",)


def test_a_gap_is_missing_unless_the_user_says_zero():
    given = [2001, 2002, 2004, 2005], [1.0, 2, 4, 5]
    missing, zero = yearly(*given, periods=1), yearly(*given, empty="zero")
    assert np.isnan(missing.history[2003])
    assert missing.future["estimate"].item() == pytest.approx(6)
    assert "(2003). An empty year counts as missing." in missing.notes[0]
    assert (zero.history[2003], zero.empty) == (0, "zero")


def test_in_a_log_of_sales_an_empty_period_is_zero_but_a_blank_is_not():
    years = [2001, 2001, 2002, 2004, 2004, 2004, 2005, 2006, 2006]
    ahead = yearly(years, [1, 1, 1, 1, 1, 1, np.nan, 1, 1])
    assert ahead.history.fillna(-1).tolist() == [2, 1, 0, 3, -1, 2]


def test_a_period_that_every_shop_skipped_is_missing():
    ahead = yearly(np.repeat([2001, 2002, 2004, 2005], 3), np.ones(12))
    assert (ahead.repeats, ahead.empty) == ("sum", "missing")


def test_rows_without_a_time_or_value_are_listed():
    ahead = yearly([2001, np.nan, 2002, 2003, 2004, 2005], [1, 9, 2, 3, np.nan, np.inf], periods=1)
    assert ahead.periods.tolist() == [2004]
    assert ahead.notes == ("Left out 1 row with no value for Year (row 1).",)
    ahead = yearly([2001, np.nan, 2002, 2003, 2004, 2005], [1, 9, 2, np.inf, np.nan, 5], periods=1)
    assert ahead.notes == (
        "Left out 1 row with no value for Year (row 1).",
        "Left out 2 rows with no value for Sales (rows 3 and 4).",
    )


@pytest.mark.parametrize(
    ("step", "last", "period", "kept", "left_out"),
    [
        ("D", "2021-06-10", "month", "2021-05-01", True),
        ("D", "2021-06-28", "month", "2021-05-01", True),
        ("D", "2021-06-30", "month", "2021-06-01", False),
        ("B", "2021-07-30", "month", "2021-07-01", False),  # a Friday, and the 31st is a Saturday
        ("B", "2021-07-28", "month", "2021-06-01", True),
        ("D", "2021-06-12", "week", "2021-05-31", True),
        ("B", "2021-06-11", "week", "2021-06-07", False),
        ("MS", "2021-05-01", "quarter", "2021-01-01", True),
        ("MS", "2021-06-01", "quarter", "2021-04-01", False),
        ("h", "2018-02-03 11:00", "day", "2018-02-02", True),
    ],
)
def test_an_incomplete_last_period_is_left_out(step, last, period, kept, left_out):
    ahead = summarised(step, "2018-01-01", last, period)
    assert ahead.history.index[-1] == pd.Timestamp(kept)
    assert any("incomplete" in note for note in ahead.notes) == left_out


def test_an_incomplete_first_sum_is_left_out():
    ahead = summarised("D", "2020-01-20", "2020-12-31", "month")
    left_out, short = ahead.notes
    assert left_out == "The first month (Jan 2020) is incomplete, and is left out."
    assert short.startswith("A history of 11 months is too short to show a pattern")
    assert ahead.history.iloc[0] == 29 * 2.5


def test_a_summary_cut_short_by_a_filter_loses_nothing_more():
    cut = KeepRange("Date", high=pd.Timestamp("2020-09-01"))
    assert len(summarised("D", "2020-01-01", "2020-12-10", "month", cut).history) == 9


@pytest.mark.parametrize(
    ("values", "cause"),
    [(list("abc"), "Only numbers"), ([np.nan] * 3, "3 different"), ([1e200, 1, 2], "unit")],
)
def test_unusable_values_name_their_cause(values, cause):
    with pytest.raises(DataError, match=cause):
        yearly([2001, 2002, 2003], values)


@pytest.mark.parametrize(("y", "expected"), [("Kurs", 20), ("Sales", 240)])
def test_only_a_flow_is_summed_and_a_year_short_of_rows_is_left_out(y, expected):
    years = [2000 + month // 12 for month in range(12 * 6 + 3)]
    ahead = forecast(pd.DataFrame({"Year": years, y: 20.0}), y, "Year", 1)
    assert ahead.future.estimate.to_dict() == {2006: pytest.approx(expected, rel=1e-9)}
    assert "incomplete" in " ".join(ahead.notes)


def test_a_mistyped_year_far_from_the_rest_still_gives_a_forecast():
    frame = pd.DataFrame({"t": [12, 2021, 2022], "y": [5, 6, 5.0]})
    assert list(forecast(frame, "y", "t", 2, empty="zero").future.index) == [2023, 2024]
