import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

from lr_core import (
    DataError,
    Scenario,
    Shift,
    change_every_row,
    compare_scenarios,
    fit,
    goal_seek,
    read_table,
)
from lr_core.analysis.cases import answer
from lr_core.present.case_words import goal_sentence

SALES = read_table("data/ice_cream.csv").frame.rename(columns={"Cones sold": "Cones"})
X = ["Temperature", "Price", "Holiday"]
BASE = {"Temperature": 20, "Price": 3, "Holiday": "no"}
DEARER = Scenario("Dearer", {"Price": 3.5, "Holiday": "yes"})


def figures(difference):
    return [difference.estimate, difference.low, difference.high]


def contrast(oracle, weights):
    test = oracle.t_test(pd.Series(weights).reindex(oracle.params.index, fill_value=0).to_numpy())
    return [test.effect[0], *test.conf_int()[0]]


def test_a_difference_is_a_contrast_of_the_coefficients():
    oracle = smf.ols(
        "Cones ~ Temperature + I(Temperature**2) + Price + I(Price**2) + Holiday", SALES
    ).fit()
    (outcome,) = compare_scenarios(
        fit(SALES, "Cones", X, shape="polynomial"), [DEARER], BASE
    ).outcomes
    expected = contrast(oracle, {"Price": 0.5, "I(Price ** 2)": 3.25, "Holiday[T.yes]": 1})
    assert figures(outcome.difference) == approx(expected, rel=1e-7)
    holiday = oracle.params["Holiday[T.yes]"]
    parts = {"Temperature": 0, "Price": expected[0] - holiday, "Holiday": holiday}
    assert outcome.contributions == approx(parts, rel=1e-7)


def test_on_ln_y_the_contrast_bounds_the_ratio():
    oracle = smf.ols("np.log(Cones) ~ Holiday + Temperature + Price", SALES).fit()
    start = np.exp(oracle.predict(pd.DataFrame([BASE]))[0])
    expected = start * np.expm1(contrast(oracle, {"Price": 0.5, "Holiday[T.yes]": 1}))
    line = fit(SALES, "Cones", X, shape="exponential")
    (outcome,) = compare_scenarios(line, [DEARER], BASE).outcomes
    assert figures(outcome.difference) == approx(expected, rel=1e-7)
    assert sum(outcome.contributions.values()) == approx(expected[0], rel=1e-7)


def test_a_change_on_every_row_moves_the_total():
    oracle = smf.ols("Cones ~ Temperature + Price + Holiday", SALES).fit()
    change = change_every_row(fit(SALES, "Cones", X), Shift("Price", 5))
    expected = contrast(oracle, {"Price": 0.05 * SALES.Price.sum()})
    assert figures(change.difference) == approx(expected, rel=1e-7)
    assert change.difference.percent == approx(100 * expected[0] / SALES.Cones.sum(), rel=1e-7)
    assert change.rows_outside == (SALES.Price * 1.05 > SALES.Price.max()).sum()


@pytest.mark.parametrize(
    ("scatter", "options"),
    [
        ("even", {}),
        ("by shop", {"by": "Shop"}),
        ("by shop", {"by": "Shop", "weights": "Trust"}),
        ("by shop", {"by": "Shop", "weights": "estimated"}),
    ],
)
def test_on_ln_y_a_total_is_a_mean_and_its_range_holds_the_true_change(scatter, options):
    random = np.random.default_rng(0)
    price, is_big = random.uniform(1, 10, 200), np.arange(200) % 2 == 1
    spread = np.where(is_big & (scatter == "by shop"), 0.4, 0.9)
    power = np.where(is_big & ("by" in options), -2, -1.2)
    medians = np.exp(5 + power * np.log(price))
    means = medians * np.exp(spread**2 / 2)
    truth = means @ (1.1**power - 1)
    frame = pd.DataFrame({"Price": price, "Shop": np.where(is_big, "b", "a"), "Trust": spread**-2})
    found = []
    for _ in range(200):
        frame["Sales"] = medians * np.exp(random.normal(0, spread))
        line = fit(frame, "Sales", "Price", shape="power", **options)
        found.append(change_every_row(line, Shift("Price", 10)).difference)
    assert np.mean([each.baseline for each in found]) == approx(means.sum(), rel=0.03)
    assert np.mean([each.estimate for each in found]) == approx(truth, rel=0.03)
    assert 0.9 <= np.mean([each.low <= truth <= each.high for each in found]) <= 0.99


def test_a_year_is_not_moved_by_a_percentage():
    line = fit(pd.DataFrame({"Year": [2001, 2002, 2003], "y": [1, 3, 5]}), "y", "Year")
    assert change_every_row(line, Shift("Year", 1, percent=False)).difference.estimate == approx(6)
    with pytest.raises(DataError, match="move it by years"):
        change_every_row(line, Shift("Year", 5))


def test_a_goal_sets_an_impossible_value_apart_from_a_possible_one():
    x = np.arange(7.0)
    arch = fit(pd.DataFrame({"x": x, "y": 9 - (x - 3) ** 2}), "y", "x", shape="polynomial")
    said = goal_sentence(arch, "x", -7, goal_seek(arch, "x", -7))
    assert "when x is 7. The model also gives" in said
    assert "x is 0 or 6." in goal_sentence(arch, "x", 0, goal_seek(arch, "x", 0))


def test_an_input_that_the_model_lacks_is_refused():
    with pytest.raises(DataError, match="“Rain” is not an input"):
        compare_scenarios(fit(SALES, "Cones", X), [Scenario("Wet", {"Rain": 1})])


@pytest.mark.parametrize(("target", "expected"), [(5, [1, 5]), (-7, [-1, 7]), (10, [])])
def test_goal_seek_finds_every_value_or_none(target, expected):
    x = np.arange(7.0)
    arch = fit(pd.DataFrame({"x": x, "y": 9 - (x - 3) ** 2}), "y", "x", shape="polynomial")
    assert [each.case["x"] for each in goal_seek(arch, "x", target)] == approx(expected, abs=1e-9)


def test_ordinary_inputs_in_a_combination_never_seen_are_flagged():
    random = np.random.default_rng(0)
    height = np.linspace(150, 200, 60)
    people = pd.DataFrame(
        {"height": height, "span": height + random.normal(0, 2, 60), "y": random.normal(size=60)}
    )
    line = fit(people, "y", ["height", "span"])
    odd, usual = (
        answer(line, {"height": 155, "span": 195}),
        answer(line, {"height": 190, "span": 191}),
    )
    assert (odd.outside, odd.unseen_combination, usual.unseen_combination) == ((), True, False)


@pytest.mark.parametrize(
    ("name", "y", "x", "bound"),
    [
        ("Marks", [20, 41, 58, 80], 12, 100),
        ("Marks", [20, 41, 58, 80], 4.5, None),
        ("Share", [0.2, 0.41, 0.58, 0.8], 12, 1),
        ("Price", [43, 47, 52, 58], 30, None),
        ("Price", [43, 47, 52, 58], -30, 0),
        ("Weight", [20, 41, 68, 90], 12, None),
        ("Profit", [-5, 2, 8, 20], -30, None),
    ],
)
def test_an_answer_past_what_y_can_be_is_called_out(name, y, x, bound):
    line = fit(pd.DataFrame({"x": [1, 2, 3, 4], name: y}), name, "x")
    assert answer(line, {"x": x}).passed_bound == bound


def test_goal_seek_holds_the_other_inputs_as_given_and_prints_enough_digits():
    x, z = np.arange(20.0), np.arange(20) % 7
    line = fit(pd.DataFrame({"x": 1e6 + x / 10, "z": z, "y": x + 3 * z}), "y", ["x", "z"])
    found = goal_seek(line, "x", 30, {"z": np.int64(5)})
    assert goal_sentence(line, "x", 30, found) == "Expect y of 30 when x is 1000001.5."


def test_a_power_that_is_only_rounding_error_adds_no_answers():
    line = fit(
        pd.DataFrame({"x": np.arange(20) / 7, "y": np.arange(20) * 2 / 7}),
        "y",
        "x",
        shape="polynomial",
        degree=3,
    )
    assert [each.case["x"] for each in goal_seek(line, "x", 4)] == approx([2], abs=1e-9)


def test_an_answer_past_any_number_is_refused():
    with pytest.raises(DataError, match="past any number"):
        answer(fit(SALES, "Cones", "Temperature", shape="exponential"), {"Temperature": 1e9})
