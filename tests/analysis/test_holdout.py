import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error, r2_score, root_mean_squared_error
from sklearn.model_selection import train_test_split

from lr_core import DataError, fit
from lr_core.analysis.holdout import hold_out


def scatter(rows):
    random = np.random.default_rng(1)
    x = random.uniform(1, 10, rows)
    return pd.DataFrame({"x": x, "y": 5 + 2 * x + random.normal(size=rows)})


def test_the_default_split_of_the_marks_gives_scikit_learns_values():
    split = hold_out(fit(pd.read_csv("data/student_marks.csv"), "Marks", "Hours"))
    assert list(split.test_rows.index) == [2, 10, 13, 24, 26, 28]
    assert split.train.slope == pytest.approx(8.89332872, abs=1e-8)
    assert split.train.intercept == pytest.approx(10.69507897, abs=1e-8)
    assert split.test_scores.r_squared == pytest.approx(0.83910361, abs=1e-8)
    assert split.test_scores.rmse == pytest.approx(5.51447342, abs=1e-8)
    assert (split.by_time, split.notes) == (False, ())


@pytest.mark.parametrize(("rows", "share", "seed"), [(33, 0.2, 0), (102, 0.3, 42), (72, 0.1, 7)])
def test_rows_and_scores_are_scikit_learns_on_the_usable_rows(rows, share, seed):
    frame = scatter(rows)
    frame.loc[[3, 8], "y"] = np.nan
    train, test = train_test_split(frame.dropna(), test_size=share, random_state=seed)
    predicted = LinearRegression().fit(train[["x"]], train.y).predict(test[["x"]])

    split = hold_out(fit(frame, "y", "x"), share, seed)
    assert list(split.test_rows.index) == sorted(test.index)
    assert list(split.train.rows.index) == sorted(train.index)
    scores = split.test_scores
    expected = [
        f(test.y, predicted) for f in (root_mean_squared_error, mean_absolute_error, r2_score)
    ]
    assert [scores.rmse, scores.mae, scores.r_squared] == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize(
    "times", [np.arange(1990, 2020), pd.date_range("2020", periods=30, freq="MS")]
)
def test_the_latest_rows_are_held_out_whatever_the_order_of_the_file(times):
    frame = scatter(30).assign(Year=times).sample(frac=1, random_state=0)
    split = hold_out(fit(frame, "y", ["x", "Year"]))
    assert split.by_time
    assert sorted(split.test_rows.index) == list(range(24, 30))


def test_rows_that_share_a_time_are_split_by_their_place_in_the_file():
    frame = scatter(20).assign(Year=np.tile([2001, 2002, 2003, 2004], 5))
    assert list(hold_out(fit(frame, "y", "Year"), 0.1).test_rows.index) == [15, 19]


def test_a_log_shape_is_scored_in_the_unit_of_y():
    frame = scatter(40)
    split = hold_out(fit(frame, "y", "x", shape="exponential"))
    train, test = frame.drop(split.test_rows.index), frame.loc[split.test_rows.index]
    predicted = np.exp(np.polyval(np.polyfit(train.x, np.log(train.y), 1), test.x))
    assert split.test_rows["residual"].to_numpy() == pytest.approx(test.y - predicted, rel=1e-9)


def test_splitting_a_training_fit_starts_again_from_all_rows():
    split = hold_out(fit(scatter(50), "y", "x"))
    assert hold_out(split.train).test_rows.equals(split.test_rows)


def test_two_test_rows_get_no_r_squared_and_a_note():
    split = hold_out(fit(scatter(8), "y", "x"))
    assert split.test_scores.r_squared is None
    assert "only 2 test rows" in split.notes[0]


def test_test_rows_with_one_value_of_y_get_no_r_squared():
    split = hold_out(fit(scatter(30).assign(y=4.0), "y", "x"))
    assert split.test_scores.r_squared is None
    assert "same y" in split.notes[0]


def test_a_test_row_of_a_level_that_training_lacks_is_named_and_not_scored():
    frame = scatter(25).assign(kind=list("ab" * 12 + "a"))
    frame.loc[5, "kind"] = "rare"
    split = hold_out(fit(frame, "y", ["x", "kind"]))
    assert list(split.test_rows.index) == [2, 11, 16, 19]
    assert "“rare”" in split.notes[0]


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        (20, {"share": 0}, "between 0 and 1"),
        (20, {"share": 20}, "between 0 and 1"),
        (20, {"seed": -1}, "whole number"),
        (20, {"seed": 0.5}, "whole number"),
        (2, {}, "Hold out fewer rows"),
    ],
)
def test_an_impossible_split_names_its_cause(rows, options, cause):
    with pytest.raises(DataError, match=cause):
        hold_out(fit(scatter(rows), "y", "x"), **options)


def test_a_curve_that_overflows_on_the_test_rows_is_refused():
    frame = pd.DataFrame({"Day": [*range(1, 10), 5000], "y": 2.0 ** np.arange(10)})
    with pytest.raises(DataError, match="too large to score"):
        hold_out(fit(frame, "y", "Day", shape="exponential"))


def test_leaving_out_a_test_row_keeps_the_training_rows():
    line = fit(pd.DataFrame({"x": range(30), "y": [n * n % 17 for n in range(30)]}), "y", "x")
    split = hold_out(line)
    again = hold_out(line.refit(leave_out=[split.test_rows.index[0]]))
    assert list(again.train.rows.index) == list(split.train.rows.index)
    assert list(again.test_rows.index) == list(split.test_rows.index[1:])
