import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

from lr_core import fit
from lr_core.analysis.shapes import compare_shapes


def points(curve, rows=200, noise=0.02, seed=0):
    random = np.random.default_rng(seed)
    x = random.uniform(1, 10, rows)
    return pd.DataFrame({"x": x, "y": curve(x) + noise * random.normal(size=rows)})


def problems(contest):
    return {entry.title: entry.problem for entry in contest.entries if entry.problem}


@pytest.mark.parametrize(
    ("curve", "title"),
    [
        (lambda x: 3 + 2 * x, "straight line"),
        (lambda x: 1 + (x - 5) ** 2, "polynomial of degree 2"),
        (lambda x: 90 + (x - 5) ** 3, "polynomial of degree 3"),
        (lambda x: 1 + 4 * np.log(x), "logarithmic curve"),
        (lambda x: 20 * np.exp(-0.2 * x), "exponential curve"),
        (lambda x: 9 / x**0.5, "power curve"),
    ],
)
def test_the_true_shape_is_recommended(curve, title):
    contest = compare_shapes(fit(points(curve), "y", "x"))
    assert contest.best.title == title
    assert title in contest.message


def test_every_score_matches_numpy_on_scikit_learns_split():
    frame = points(lambda x: 5 + x**1.5, noise=1)
    train, test = train_test_split(frame, test_size=0.3, random_state=4)

    def misses(degree, of_x=np.positive, of_y=np.positive, back=np.positive):
        model = np.polyfit(of_x(train.x), of_y(train.y), degree)
        residuals = (part.y - back(np.polyval(model, of_x(part.x))) for part in (train, test))
        return [np.sqrt(np.mean(each**2)) for each in residuals]

    expected = [misses(degree) for degree in range(1, 6)]
    expected += [misses(1, np.log), misses(1, of_y=np.log, back=np.exp)]
    expected += [misses(1, np.log, np.log, np.exp)]
    contest = compare_shapes(fit(frame, "y", "x", shape="power"), share=0.3, seed=4)
    found = [[entry.train_rmse, entry.test_rmse] for entry in contest.entries]
    assert np.array(found) == pytest.approx(np.array(expected), rel=1e-8)


@pytest.mark.parametrize("rows", [25, 100])
def test_luck_seldom_beats_a_true_line(rows):
    lines = (fit(points(lambda x: 9 + 2 * x, rows, 2, seed), "y", "x") for seed in range(100))
    assert sum(compare_shapes(line).best.title == "straight line" for line in lines) >= 92


def test_rounding_error_does_not_beat_a_perfect_line():
    contest = compare_shapes(fit(points(lambda x: 0.3 + 0.1 * x, noise=0), "y", "x"))
    assert contest.best.title == "straight line"


@pytest.mark.parametrize("row", [0, 5], ids=["a training row", "a test row"])
def test_a_shape_that_would_lose_a_row_is_not_scored(row):
    frame = points(lambda x: x, rows=25)
    frame.loc[row, "y"] = 0
    found = problems(compare_shapes(fit(frame, "y", "x")))
    assert list(found) == ["exponential curve", "power curve"]
    assert "y is zero or negative" in found["power curve"]


def test_dates_have_no_logarithm():
    frame = points(lambda x: x, rows=30).assign(day=pd.date_range("2020", periods=30))
    found = problems(compare_shapes(fit(frame, "y", "day")))
    assert list(found) == ["logarithmic curve", "power curve"]


def test_three_values_of_x_allow_no_cubic():
    frame = points(lambda x: x, rows=30).assign(x=[1, 2, 3] * 10)
    assert list(problems(compare_shapes(fit(frame, "y", "x")))) == [
        f"polynomial of degree {degree}" for degree in (3, 4, 5)
    ]


def test_two_test_rows_decide_nothing():
    contest = compare_shapes(fit(points(lambda x: x**2, rows=9), "y", "x"))
    assert contest.best.title == "straight line"
    assert "too few" in contest.message
