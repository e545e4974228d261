"""The verdict on groups, on several wild rows, and on uneven spread."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from lr_core import fit
from lr_core.analysis.holdout import hold_out
from lr_core.analysis.shapes import compare_shapes
from lr_core.analysis.verdict import slopes
from lr_core.analysis.verdict.evidence import drivers
from lr_core.wording import number
from tests.analysis.test_verdict import codes, finding, noise, only_warning, points, straight


def lines(tilts=(0, 1), rows=120):
    frame, group = straight(rows), np.arange(rows) % len(tilts)
    frame["y"] += np.array(tilts)[group] * frame.x + 3 * group
    return frame.assign(kind=np.array(list("abcdef"))[group])


@pytest.mark.parametrize("rows", [120, 30_000])
@pytest.mark.parametrize(
    "model", [{"x": "x"}, {"x": ["x", "kind"]}, {"x": "x", "by": "kind", "parallel": True}]
)
def test_groups_with_their_own_slopes_are_offered_their_own_lines(model, rows):
    found = only_warning(fit(lines(rows=rows), "y", **model), "slopes_differ")
    assert found.offer.changes == {"by": "kind", "parallel": False}


def test_the_slopes_and_their_misses_are_statsmodels():
    frame = lines((0, 0.5, 1.5)).assign(w=np.linspace(1, 2, 120))
    theirs = smf.wls("y ~ 0 + kind + kind:x", frame, weights=frame.w).fit()
    line = fit(frame, "y", "x", weights="w")
    found = slopes.find_difference(line, drivers(line), ["kind"])
    assert (found.columns, found.spare_rows) == (2, theirs.df_resid)
    expected = [*theirs.params[["kind[a]:x", "kind[c]:x"]], theirs.scale**0.5]
    assert [found.low.slope, found.high.slope, found.sigma] == pytest.approx(expected)
    assert f"{number(expected[1])} for c" in finding(line, "slopes_differ").message


def test_a_sure_but_trifling_difference_is_no_fault():
    line = fit(lines((0, 0.1), 30_000), "y", ["x", "kind"])
    assert line.slopes_differ < 1e-20
    assert codes(line) == []


def test_groups_that_each_have_one_x_have_no_slopes():
    frame = pd.DataFrame({"x": np.tile([0.1, 0.7, 1.3], 30), "kind": list("abc") * 30})
    assert codes(fit(frame.assign(y=9 * frame.x + noise(90)), "y", "x")) == []


def test_groups_along_one_bend_are_a_bend():
    frame = points(lambda x: x**2).assign(kind=np.repeat(list("ab"), 50))
    only_warning(fit(frame, "y", "x"), "curved")


def test_a_small_group_with_its_own_slope_is_not_offered_for_leaving_out():
    frame = straight().assign(kind=["rare" if row % 13 == 5 else "usual" for row in range(100)])
    frame["y"] += (frame.kind == "rare") * (10 + 4 * frame.x)
    only_warning(fit(frame, "y", "x"), "slopes_differ")


def test_gaps_between_groups_are_no_credit_to_x():
    assert codes(fit(lines((-2, -2)), "y", "x", by="kind")) == ["no_relationship"]


def test_a_group_of_two_rows_is_no_fault_and_hides_no_typo():
    frame = lines()
    frame.loc[[3, 90], "kind"] = "rare"
    assert codes(fit(frame, "y", "x", by="kind")) == []
    frame.loc[50, "y"] = 400
    assert only_warning(fit(frame, "y", "x", by="kind"), "influential_row").rows == (50,)


def test_numbered_groups_can_be_checked_held_out_and_compared():
    frame = lines(rows=30_000).assign(kind=np.arange(30_000) % 2)
    line = fit(frame, "y", "x", by="kind", parallel=True)
    line = line.refit(**only_warning(line, "slopes_differ").offer.changes)
    assert hold_out(line).test_scores.rmse == pytest.approx(1, abs=0.05)
    assert compare_shapes(line).best.changes == {"shape": "line"}


@pytest.mark.parametrize("weights", [None, "estimated"])
@pytest.mark.parametrize(("rows", "wild"), [(20, 2), (100, 10), (20_000, 1500)])
@pytest.mark.parametrize("column", ["x", "y"])
def test_typos_do_not_hide_each_other(column, rows, wild, weights):
    frame, typos = straight(rows), np.arange(wild) * (rows // wild) + 3
    frame.loc[typos, column] = 550 + noise(wild)
    found = only_warning(fit(frame, "y", "x", weights=weights), "influential_row")
    assert found.rows == tuple(typos)


def test_the_few_rows_that_are_not_zero_are_not_all_called_wild():
    frame = straight().assign(y=0.0)
    frame.loc[5::12, "y"] = np.arange(20, 28)
    assert len(finding(fit(frame, "y", "x"), "influential_row").rows) < 4


def test_a_typo_does_not_take_a_far_milder_row_with_it():
    frame = straight(1000)
    frame.loc[[10, 500], "y"] += [5000, 7]
    assert only_warning(fit(frame, "y", "x"), "influential_row").rows == (10,)


def test_a_long_tail_is_not_offered_for_leaving_out():
    frame = straight(2000)
    frame["y"] += np.exp(1.5 * noise(2000, seed=3))
    assert len(finding(fit(frame, "y", "x"), "influential_row").rows) <= 10


def test_a_fan_explains_a_far_replicate_but_not_a_typo():
    x = np.repeat([1.0, 5, 25, 100, 500], 2)
    shares = np.array([3, -2, 1, -4, 2, -3, -1, 1, 6, -1]) / 100
    frame = pd.DataFrame({"x": x, "y": 40 * x * (1 + shares)})
    assert only_warning(fit(frame, "y", "x"), "uneven_spread").offer.changes == {"weights": "1/x^2"}
    frame.loc[9, "y"] *= 10
    assert finding(fit(frame, "y", "x"), "influential_row").level == "warning"


def test_estimated_weights_do_not_hide_a_typo():
    frame = points(lambda x: 3 * x, spread=lambda x: 5.5 - x / 2)
    frame.loc[70, "y"] += 60
    line = fit(frame, "y", "x")
    assert codes(line) == ["influential_row", "uneven_spread"]
    assert finding(line.refit(weights="estimated"), "influential_row").rows == (70,)


def test_a_second_warning_offers_both_changes():
    frame = points(lambda x: 0.25 * (x - 5) ** 2 - 9, 300, spread=lambda x: 5.5 - x / 2)
    line = fit(frame, "y", "x")
    assert codes(line) == ["curved", "uneven_spread"]
    assert codes(line.refit(**finding(line, "uneven_spread").offer.changes)) == []
