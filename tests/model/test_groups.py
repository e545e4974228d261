import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

from lr_core import DataError, Scenario, compare_scenarios, fit, goal_seek
from lr_core.present import equation

FORMULAS = {
    "line": ("y", "x"),
    "polynomial": ("y", "(x + I(x**2))"),
    "logarithmic": ("y", "np.log(x)"),
    "exponential": ("np.log(y)", "x"),
    "power": ("np.log(y)", "np.log(x)"),
}


def three_groups(rows=90):
    random = np.random.default_rng(0)
    x, code = random.uniform(1, 10, rows), np.arange(rows) % 3
    y = 20 + 3 * code + np.array([1, 1.1, 2.5])[code] * x + random.normal(0, 1, rows)
    z, w = random.normal(size=rows), random.uniform(1, 3, rows)
    return pd.DataFrame({"x": x, "z": z, "g": np.array(list("BAC"))[code], "y": y, "w": w})


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize("shape", FORMULAS)
def test_separate_lines_equal_statsmodels(shape, weights):
    frame, (y, x) = three_groups(), FORMULAS[shape]
    line = fit(frame, "y", "x", by="g", shape=shape, weights=weights)
    each = frame.w if weights else 1.0
    full, parallel = (smf.wls(f"{y} ~ g {joint} {x}", frame, weights=each).fit() for joint in "*+")
    assert line.slopes_differ == approx(full.compare_f_test(parallel)[1], rel=1e-6)
    assert line.refit(parallel=True).slopes_differ == approx(line.slopes_differ)
    assert sorted(line.coefficients.estimate) == approx(sorted(full.params), rel=1e-6)
    assert sorted(line.coefficients.std_error) == approx(sorted(full.bse), rel=1e-6)

    new = pd.DataFrame({"x": [2.0, 5, 12], "g": list("ABC"), "w": 2.0})
    theirs = full.get_prediction(new, weights=new.w if weights else None).summary_frame()
    theirs = theirs[["mean", "obs_ci_lower", "obs_ci_upper", "mean_ci_lower", "mean_ci_upper"]]
    theirs = np.exp(theirs) if "log" in y else theirs
    assert line.predict(new).iloc[:, :5].to_numpy() == approx(theirs.to_numpy(), rel=1e-6)
    if shape != "polynomial":
        own = smf.wls(f"{y} ~ 0 + g + g:{x}", frame, weights=each).fit()
        expected = np.c_[own.params[:3], own.params[3:], own.conf_int()[3:]]
        assert line.groups.iloc[:, 1:].to_numpy() == approx(expected, rel=1e-6)
    assert line.groups.n.to_dict() == {"A": 30, "B": 30, "C": 30}


@pytest.mark.parametrize(
    ("choices", "formula"),
    [({"x": ["x", "z"]}, "y ~ g * (x + z)"), ({"x": "x", "intercept": False}, "y ~ 0 + g:x")],
)
def test_several_predictors_and_lines_through_the_origin(choices, formula):
    frame = three_groups()
    line, theirs = fit(frame, "y", by="g", **choices), smf.ols(formula, frame).fit()
    assert line.rows.predicted.to_numpy() == approx(theirs.fittedvalues.to_numpy())
    assert line.shares.sum() == approx(theirs.rsquared)


def test_numbered_groups_are_sorted_as_numbers():
    frame = three_groups().assign(g=np.array([10.0, 4, 6])[np.arange(90) % 3])
    line = fit(frame, "y", "x", by="g")
    assert line.groups.index.tolist() == [4, 6, 10]
    assert line.predict({"x": 0, "g": 6}).estimate[0] == approx(line.groups.intercept[6])


def test_a_group_with_too_few_rows_is_named_and_does_not_stop_the_rest():
    frame = three_groups()
    more = pd.DataFrame({"x": [3.0, 4, 4], "g": list("DEE"), "y": 1.0}, index=[90, 91, 92])
    line = fit(pd.concat([frame, more]), "y", "x", by="g")
    pd.testing.assert_frame_equal(line.groups, fit(frame, "y", "x", by="g").groups)
    assert line.left_out[90] == "g is D, which has too few rows for a line of its own"
    assert line.sample.small_groups == {"D": 1, "E": 2}


@pytest.mark.parametrize("shape", FORMULAS)
def test_the_equation_and_goal_seek_follow_each_groups_line(shape):
    line = fit(three_groups(), "y", "x", by="g", shape=shape)
    expected = line.predict({"x": 4, "g": "C"}).estimate[0]
    sum_text = equation(line).splitlines()[-1].removeprefix("C: y = ").replace("^", "**")
    assert eval(sum_text, {"x": 4, "ln": np.log, "exp": np.exp}) == approx(expected, rel=1e-3)
    assert goal_seek(line, "x", expected, {"g": "C"})[0].case["x"] == approx(4)


def test_a_change_of_x_in_one_group_is_all_due_to_x():
    line = fit(three_groups(), "y", "x", by="g")
    (outcome,) = compare_scenarios(line, [Scenario("More", {"x": 6})], {"x": 5, "g": "C"}).outcomes
    assert outcome.contributions == approx({"x": line.groups.slope["C"], "g": 0})


@pytest.mark.parametrize(
    ("choices", "cause"),
    [({"by": "y"}, "both y and"), ({"by": "z"}, "at most"), ({"by": "w", "x": "g"}, "at most")],
)
def test_groups_that_cannot_be_used_name_the_cause(choices, cause):
    with pytest.raises(DataError, match=cause):
        fit(three_groups(300), **{"y": "y", "x": "x"} | choices)


@pytest.mark.parametrize(
    "spread",
    [lambda x: 5.5 - x / 2, lambda x: 0.05 * x**1.5 + 0.01, lambda x: 0.5 + (x - 5) ** 2 / 8],
    ids=["shrinks", "grows", "narrow in the middle"],
)
def test_estimated_weights_make_ranges_hold_all_along(spread):
    held = []
    for seed in range(12):
        random = np.random.default_rng(seed)
        x = random.uniform(0, 10, 2200)
        frame = pd.DataFrame({"x": x, "y": 5 + 2 * x + random.normal(0, spread(x))})
        new = frame[200:]
        ranges = fit(frame[:200], "y", "x", weights="estimated").predict(new)
        held.append(new.y.between(ranges.low, ranges.high).groupby(new.x // 2.5).mean())
    assert np.mean(held, axis=0) == approx([0.95] * 4, abs=0.025)


@pytest.mark.parametrize("shop", [-1, -1.0, "-1", "−1"])
def test_a_negative_group_number_is_known_however_it_is_typed(shop):
    rows = pd.DataFrame({"x": [1, 2, 3, 4] * 2, "Shop": [-1.0] * 4 + [1.0] * 4})
    line = fit(rows.assign(y=[2, 4, 6, 8, 5, 3, 4, 1]), "y", "x", by="Shop")
    assert line.predict({"x": [5], "Shop": [shop]}).estimate.item() == approx(10)
