import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from lr_core import fit
from lr_core.analysis.holdout import hold_out
from lr_core.analysis.verdict import Finding, diagnose, headline
from lr_core.wording import number

SHAPES = ["line", "polynomial", "logarithmic", "exponential", "power"]


def points(curve, rows=100, spread=lambda x: 1):
    x = np.linspace(1, 10, rows)
    return pd.DataFrame({"x": x, "y": curve(x) + spread(x) * noise(rows)})


def noise(rows, seed=0):
    return np.random.default_rng(seed).normal(size=rows)


def straight(rows=100):
    return points(lambda x: 20 + 2 * x, rows)


def simpson(rows=120):
    group, within = np.arange(rows) % 3, noise(rows, seed=1)
    x, y = 10 + 4 * group + within, 20 + 9 * group - 2 * within + noise(rows)
    return pd.DataFrame({"x": x, "y": y, "kind": np.array(list("abc"))[group]})


def codes(line):
    return [finding.code for finding in headline(diagnose(line))]


def finding(line, code):
    return next(each for each in diagnose(line) if each.code == code)


def only_warning(line, code):
    """The one finding shown, after checking that its offer, if it has changes, cures the fit."""
    assert codes(line) == [code]
    found = finding(line, code)
    if found.offer and found.offer.changes:
        assert codes(line.refit(**found.offer.changes)) == []
    return found


@pytest.mark.parametrize(
    ("name", "expected"),
    [("I", []), ("II", ["curved"]), ("III", ["influential_row"]), ("IV", ["influential_row"])],
)
def test_anscombes_quartet_is_told_apart(name, expected):
    quartet = pd.read_csv("data/anscombe.csv")
    assert codes(fit(quartet, f"y {name}", "x IV" if name == "IV" else "x")) == expected


def test_the_marks_file_is_clean():
    assert codes(fit(pd.read_csv("data/student_marks.csv"), "Marks", "Hours")) == []


def test_every_check_that_applies_reports_on_sound_data():
    frame = straight().assign(z=noise(100, seed=2), kind=list("ab") * 50)
    findings = diagnose(fit(frame, "y", ["x", "z"]))
    assert [each.level for each in findings] == ["fine"] * 9
    assert len({each.code for each in findings}) == 9


def test_six_rows_are_too_few_and_nothing_is_called_fine():
    line = fit(pd.DataFrame({"x": [1, 2, 3, 4, 3, 5], "y": [1, 3, 4, 3, 2, 5]}), "y", "x")
    assert {each.level for each in diagnose(line)} == {"unknown"}
    assert codes(line) == ["few_rows"]


def test_the_headline_holds_three_findings_with_warnings_first():
    few = Finding("few_rows", "unknown", "")
    warnings = [Finding(code, "warning", "") for code in "abcd"]
    assert headline([few, Finding("curved", "unknown", ""), warnings[0]]) == [warnings[0], few]
    assert headline([few, *warnings]) == warnings[:3]


def test_a_bend_over_the_years_is_curved_and_quotes_both_misses():
    frame = points(lambda x: (x - 5.5) ** 2).assign(Year=np.arange(1920, 2020))
    found = only_warning(fit(frame, "y", "Year"), "curved")
    assert found.offer.changes == {"shape": "polynomial", "degree": 2}
    before, after = (
        np.std(frame.y - np.polyval(np.polyfit(frame.x, frame.y, degree), frame.x))
        for degree in (1, 2)
    )
    assert f"from {number(before, 2)} to {number(after, 2)}" in found.message


def test_growth_with_misses_in_proportion_is_offered_the_exponential():
    frame = points(lambda x: np.exp(x / 2), spread=lambda x: 0.1 * np.exp(x / 2))
    assert only_warning(fit(frame, "y", "x"), "curved").offer.changes == {"shape": "exponential"}


def test_a_curve_through_straight_data_is_offered_the_line():
    line = fit(points(lambda x: 5 + 9 * x), "y", "x", shape="logarithmic")
    assert only_warning(line, "curved").offer.changes == {"shape": "line"}


def test_a_line_wrongly_forced_through_the_origin_is_offered_an_intercept():
    found = only_warning(fit(straight(), "y", "x", intercept=False), "curved")
    assert found.offer.changes == {"intercept": True}


def test_a_bend_that_no_shape_follows_is_offered_the_closest_and_says_so():
    frame = points(lambda x: 20 * (x > 5)).sample(frac=1, random_state=0)
    line = fit(frame, "y", "x")
    found = finding(line, "curved")
    assert "no shape here follows the whole bend" in found.message
    assert line.refit(**found.offer.changes).scores.rmse < 0.8 * line.scores.rmse


def test_a_fan_is_offered_weights():
    line = fit(points(lambda x: 3 * x - 9, spread=lambda x: x / 3), "y", "x")
    found = only_warning(line, "uneven_spread")
    assert found.offer.changes == {"weights": "1/x^2"}
    assert "too narrow for large values" in found.message


def test_needless_weights_are_offered_back():
    found = only_warning(fit(straight(), "y", "x", weights="1/x^2"), "uneven_spread")
    assert found.offer.changes == {"weights": None}


def test_weights_that_would_cost_a_row_give_way_to_estimated_ones():
    frame = points(lambda x: 3 * x - 9, spread=lambda x: x / 3)
    frame.loc[0] = 0, -9
    found = only_warning(fit(frame, "y", "x"), "uneven_spread")
    assert found.offer.changes == {"weights": "estimated"}


def test_an_offer_that_costs_a_row_says_so():
    frame = simpson()
    frame.loc[0, "kind"] = None
    assert "leaves out 1 row" in only_warning(fit(frame, "y", "x"), "group_reversal").offer.label


def test_a_wild_row_is_named_with_the_slope_without_it():
    frame = straight().set_axis(np.arange(2, 102))
    frame.loc[97, "y"] = 150
    found = only_warning(fit(frame, "y", "x", leave_out=[5]), "influential_row")
    assert (found.rows, found.offer.changes) == ((97,), {"leave_out": (5, 97)})
    rest = frame.drop([5, 97])
    assert f"slope would be {number(np.polyfit(rest.x, rest.y, 1)[0])}," in found.message


def test_several_missing_value_codes_go_in_one_click():
    frame = straight()
    frame.loc[[7, 40, 81], "y"] = -999
    assert only_warning(fit(frame, "y", "x"), "influential_row").rows == (7, 40, 81)


@pytest.mark.parametrize(("column", "value"), [("y", 1e4), ("x", 1e3), ("x", 1e9)])
def test_one_row_is_found_among_many(column, value):
    frame = straight(100_000)
    frame.loc[54_321, column] = value
    assert only_warning(fit(frame, "y", "x"), "influential_row").rows == (54_321,)


def test_a_far_row_on_the_line_is_no_fault():
    frame = straight()
    frame.loc[50] = 1000, 2020
    assert codes(fit(frame, "y", "x")) == []


def test_a_row_alone_in_its_category_is_no_fault():
    frame = straight().assign(kind=["rare", *"abc" * 33])
    assert codes(fit(frame, "y", ["x", "kind"])) == []


def test_a_label_that_several_rows_share_is_not_offered_for_leaving_out():
    frame = straight()
    frame.loc[30, "y"] = 500
    line = fit(frame.set_axis(np.arange(100) // 2), "y", "x")
    assert only_warning(line, "influential_row").offer is None


def test_a_season_in_shuffled_dates_opens_the_forecast():
    frame = straight(120).assign(Month=pd.date_range("2010", periods=120, freq="MS"))
    frame["y"] += 3 * np.sin(np.arange(120) * np.pi / 6)
    line = fit(frame.sample(frac=1, random_state=0), "y", "Month")
    assert only_warning(line, "time_dependence").offer.page == "forecast"


def test_streaks_that_follow_a_category_are_offered_that_category():
    frame = straight().sample(frac=1, random_state=0).assign(lab=np.repeat(["a", "b"], 50))
    frame["y"] += 3 * (frame.lab == "b")
    found = only_warning(fit(frame, "y", "x"), "time_dependence")
    assert found.offer.changes == {"x": ("x", "lab")}


@pytest.mark.parametrize("order", [["y"], ["x", "y"]])
def test_a_file_sorted_by_y_has_no_streaks(order):
    frame = pd.DataFrame({"x": np.arange(200) % 8})
    frame["y"] = (0.5 * frame.x + 2 * noise(200)).round()
    assert codes(fit(frame.sort_values(order), "y", "x")) == []


def test_near_duplicates_are_named_and_all_but_one_dropped():
    frame = straight().assign(other=noise(100, seed=1))
    frame["twin"], frame["triplet"] = (frame.x + noise(100, seed) / 20 for seed in (2, 3))
    found = only_warning(fit(frame, "y", ["x", "other", "twin", "triplet"]), "collinear")
    assert found.message.startswith("x, twin and triplet move together")
    assert len(found.offer.changes["x"]) == 2
    assert "other" in found.offer.changes["x"]


@pytest.mark.parametrize("rows", [120, 30_000])
def test_a_reversal_names_its_column_and_is_cured_by_it(rows):
    frame = simpson(rows).assign(unrelated=list("pq") * (rows // 2))
    found = only_warning(fit(frame, "y", "x"), "group_reversal")
    assert found.offer.changes == {"x": ("x", "kind")}
    assert "opposite sign" in found.message


def test_the_slope_within_groups_is_statsmodels():
    frame = simpson().assign(w=np.linspace(1, 2, 120))
    within = smf.wls("y ~ x + kind", frame, weights=frame.w).fit().params["x"]
    line = fit(frame, "y", "x", weights="w")
    assert f": {number(within, 2)}, against" in finding(line, "group_reversal").message


@pytest.mark.parametrize("intercept", [True, False])
def test_noise_has_no_relationship(intercept):
    line = fit(points(lambda x: 0 * x), "y", "x", intercept=intercept)
    assert only_warning(line, "no_relationship").offer.page == "explore"


def test_a_constant_y_has_nothing_to_explain():
    found = only_warning(fit(straight().assign(y=0.1), "y", "x"), "no_relationship")
    assert "same in every row" in found.message


def test_many_rows_do_not_flag_a_trifle():
    frame = points(lambda x: 2 * x + 0.02 * x**2, 200_000, spread=lambda x: 1 + x / 40)
    frame["y"] += 0.1 * np.roll(noise(200_000), 1)
    frame.loc[1000, "y"] += 12
    assert codes(fit(frame, "y", "x")) == []


@pytest.mark.parametrize("scale", [1e-40, 1e40])
def test_the_unit_does_not_change_the_verdict(scale):
    assert codes(fit(points(lambda x: x**2) * scale, "y", "x")) == ["curved"]
    assert codes(fit(straight() * scale, "y", "x")) == []


def test_rounding_error_in_a_perfect_fit_is_no_fault():
    assert codes(fit(points(lambda x: 1e6 + 0.1 * x, spread=lambda x: 0), "y", "x")) == []


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("weights", [None, "1/x", "w", "estimated"])
@pytest.mark.parametrize("intercept", [True, False])
def test_every_model_gets_a_readable_verdict_whose_offers_work(shape, weights, intercept):
    frame = simpson().assign(w=np.linspace(1, 2, 120)).rename(index="row {}".format)
    options = {"shape": shape, "weights": weights, "intercept": intercept}
    lines = [fit(frame, "y", x, **options) for x in ("x", ["x", "w", "kind"])]
    lines += [
        fit(frame, "y", "x", by="kind", **options),
        fit(frame, "y", ["x", "w"], by="kind", parallel=True, **options),
        hold_out(lines[0]).train,
        fit(frame[: 2 + (shape == "polynomial")], "y", "x", **options),
    ]
    for line in lines:
        for each in diagnose(line):
            assert each.message.endswith(".")
            assert "not known" not in each.message
            if each.offer and each.offer.changes:
                assert line.refit(**each.offer.changes).choices != line.choices
