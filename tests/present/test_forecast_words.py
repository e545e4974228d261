from pathlib import Path

import pandas as pd
import pytest

from lr_core.analysis.forecasting import forecast
from lr_core.present import forecast_words as words

DATA = Path(__file__).parents[2] / "data"


def example(name, **choices):
    frame = pd.read_csv(DATA / f"{name}.csv")
    time, y = frame.columns
    return forecast(frame, y, time, **choices)


def oil(**choices):
    return example("oil_prices", until=2018, **choices)


def test_the_headline_gives_the_last_period_with_its_range():
    assert words.headline(oil(method="line")) == (
        "Expect Price of about 75.22 for 2018; the 95% range is 70.07 to 80.37."
    )


def test_the_straight_lines_answer_is_given_beside_the_default():
    assert words.line_sentence(oil()) == "The plain straight line gives 75.22 for 2018."


def test_the_total_names_its_span_and_its_average():
    # The line runs from 61.78 in 2011 to 75.22 in 2018.
    text = words.total_sentence(oil(method="line"))
    assert text.startswith("Over the next 8 years, Price averages about 68.5; the 95% range")
    assert "548" not in text  # prices have no total


@pytest.mark.parametrize(
    ("method", "part"),
    [
        ("anchored", "smoothed latest level of Price and follows"),
        ("line", "+1.92 per year"),
        ("growth", "+3.85% per year"),
        ("same", "the last value of Price, 60."),
    ],
)
def test_each_method_explains_itself(method, part):
    assert part in words.method_sentence(oil(method=method))


def test_a_season_is_mentioned_only_when_there_is_one():
    assert "repeats every 12 months" in words.method_sentence(example("co2_monthly"))
    assert "season" not in words.method_sentence(oil())


def test_a_worse_record_says_so_first():
    text = words.record_words(example("brent_monthly", method="line", periods=1))
    assert text.worse
    assert "did worse than “same as last time”" in text.text.split(".")[0]


def test_a_good_record_gives_both_misses_and_how_often_the_range_held():
    frame = pd.DataFrame({"Year": range(2001, 2009), "Sales": [1.0, 2, 3, 4, 5, 6, 7, 11]})
    record = words.record_words(forecast(frame, "Sales", periods=1, method="line"))
    assert not record.worse
    assert "(RMSE) was 1.73, against 2.45 for “same as last time”" in record.text
    assert "95% range held in 67% of 3 trials" in record.text


def test_too_little_history_is_said_instead_of_a_record():
    frame = pd.DataFrame({"Year": range(2001, 2006), "Sales": [3.0, 1, 4, 1, 5]})
    assert "too little history" in words.record_words(forecast(frame, "Sales")).text


def test_a_what_if_is_labelled_as_the_users_assumption():
    ahead = oil(trend_change=-1, step=10, step_from=2017)
    assert words.what_if_sentence(ahead) == (
        "Your assumption, which does not come from the data: the trend changes by −1 per year and "
        "Price steps by +10 from 2017. Against the baseline, that makes +2 for 2018."
    )
    sales = pd.DataFrame({"Year": range(2001, 2011), "Sales": range(50, 60)})
    stepped = forecast(sales, "Sales", periods=3, step=10)
    assert words.what_if_sentence(stepped).endswith("+10 for 2013 and +30 in total.")
    assert words.headline(ahead).startswith("With your assumption")
    assert words.what_if_sentence(oil()) is None


@pytest.mark.parametrize(
    "times",
    [range(1990, 2020), range(1, 31), pd.date_range("1990", periods=30, freq="YS")],
    ids=["years", "numbered", "dates"],
)
@pytest.mark.parametrize("place", [15, 29])
def test_an_unusual_period_is_named_on_any_kind_of_time(times, place):
    sales = [100.0 + 3 * n + n % 3 + 900 * (n == place) for n in range(30)]
    ahead = forecast(pd.DataFrame({"When": times, "Sales": sales}), "Sales", "When")
    sentence = words.unusual_sentence(ahead)
    assert "looks unusual" in sentence
    assert ("starts a new level" in sentence) == (place == 29)
