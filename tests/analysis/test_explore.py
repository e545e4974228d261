import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from lr_core import DataError, Workspace, diagnose, explore
from lr_core.analysis.exploring.adding import additions
from lr_core.table.table import Table


def houses(rows=400, seed=0):
    random = np.random.default_rng(seed)
    area, age, far = random.uniform(50, 250, (3, rows)).round()
    view = random.choice(["yes", "no"], rows)
    price = 300 + 2 * area - 0.6 * age + 60 * (view == "yes") + random.normal(0, 30, rows)
    return pd.DataFrame(
        {"Far": far, "Age": age, "View": view, "Area": area, "Price": price.round()}
    )


def test_numbers_and_categories_are_ranked_by_adjusted_r_squared():
    frame = houses()
    frame.loc[::5, "Area"] = np.nan
    ranked = explore(frame, "Price")
    for name in ("Area", "Age", "View"):
        assert ranked.straight[name] == approx(smf.ols(f"Price ~ {name}", frame).fit().rsquared_adj)
    assert (ranked.index[0], ranked.index[-1]) == ("Area", "Far")
    assert ranked.clear.tolist() == [True, True, True, False]
    assert ranked.direction[["Area", "Age", "View"]].tolist() == [1, -1, 0]
    assert ranked.blank["Area"] == approx(0.2)


def test_a_bend_and_a_date_count():
    x = np.linspace(-3, 3, 200)
    frame = pd.DataFrame({"Day": pd.date_range("2024", periods=200), "x": x[::-1], "y": x**2})
    ranked = explore(frame.assign(y=frame.y + np.random.default_rng(0).normal(0, 0.3, 200)), "y")
    assert (ranked.explains > 0.9).all()
    assert (ranked.straight < 0.01).all()
    assert ranked.direction.tolist() == [0, 0]


def test_a_category_gains_nothing_from_many_levels():
    frame = houses(200).assign(Street=np.arange(200) % 90, Name=np.arange(200))
    ranked = explore(frame.astype({"Street": str, "Name": str}), "Price")
    assert ranked.explains[["Street", "Name"]].tolist() == [0, 0]


@pytest.mark.parametrize("draw", ["normal", "lognormal", "standard_cauchy"])
def test_the_best_of_many_noises_is_seldom_clear(draw):
    tables = (getattr(np.random.default_rng(seed), draw)(size=(40, 31)) for seed in range(200))
    assert np.mean([explore(pd.DataFrame(each), 30).clear.any() for each in tables]) <= 0.08


def test_columns_that_restate_y_are_named():
    frame = houses()
    price, fees = frame.Price, np.random.default_rng(1).uniform(0, 200, (2, 400)).round()
    frame = frame.assign(
        ln=np.log(price).round(3),
        Euros=(price * 0.917).round(),
        Squared=frame.Area**2,
        Doubled=frame.Area * 2,
        Tax=fees[0],
        Fee=fees[1],
        Paid=price + fees.sum(axis=0),
        Insured=price * (1 + frame.Far / 500),
        Factor=1 + frame.Far / 500,
    )
    ranked = explore(frame, "Price")
    assert ranked.restates_as[ranked.restates].to_dict() == {
        "ln": "as a logarithm",
        "Euros": "in another unit",
        "Paid": "inside a total",
        "Insured": "inside a product",
    }


def test_a_close_calibration_and_the_parts_of_y_restate_nothing():
    x, (a, b) = np.arange(1.0, 21), np.random.default_rng(0).normal(0, 1, (2, 20)).round(3)
    assert not explore(pd.DataFrame({"x": x, "a": a, "y": 5 * x + b / 5}), "y").restates.any()
    assert not explore(pd.DataFrame({"a": a, "b": b, "y": a + b}), "y").restates.any()


def test_a_long_table_is_ranked_from_rows_all_along_it():
    frame = houses(300_000).sort_values("Price")
    exact = frame.Area.corr(frame.Price) ** 2
    assert explore(frame, "Price").explains["Area"] == approx(exact, abs=0.01)


def test_empty_constant_and_huge_columns_explain_what_they_should():
    frame = houses(30).assign(Empty=np.nan, Same=7.0, Words=None)
    ranked = explore(frame.assign(Area=frame.Area * 1e300), "Price")
    assert ranked.explains[["Empty", "Same", "Words"]].tolist() == [0, 0, 0]
    assert ranked.index[0] == "Area"
    with pytest.raises(DataError, match="column of numbers"):
        explore(frame, "View")


def test_what_a_column_adds_is_measured_on_held_out_rows():
    frame = houses(60)

    def held_out(*x):
        guesses = cross_val_predict(
            LinearRegression(), frame[list(x)], frame.Price, cv=LeaveOneOut()
        )
        return r2_score(frame.Price, guesses)

    found = additions(Table(frame), "Price", ["Area", "Age"], ["Far"])
    assert found.model == approx(held_out("Area", "Age"))
    assert found.by_column["Age"] == approx(found.model - held_out("Area"))
    assert found.by_column["Far"] == approx(held_out("Area", "Age", "Far") - found.model)


def test_the_verdict_on_a_guessed_x_allows_for_the_columns_tried():
    def passes(seed):
        noise = pd.DataFrame(np.random.default_rng(seed).normal(size=(40, 21))).add_prefix("v")
        line = Workspace.of(noise.to_csv(index=False).encode(), y="v20").line
        return ("no_relationship", "fine") in {(each.code, each.level) for each in diagnose(line)}

    assert np.mean([passes(seed) for seed in range(60)]) <= 0.1
