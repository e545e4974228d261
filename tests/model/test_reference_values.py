"""Figures worked out elsewhere: by hand, by R's `lm`, and by NIST."""

import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lr_core import fit, read_table

SIX_POINTS = pd.DataFrame({"x": [1, 2, 3, 4, 3, 5], "y": [1, 3, 4, 3, 2, 5]})


def test_six_points_give_the_line_worked_by_hand():
    line = fit(SIX_POINTS, y="y", x="x")
    assert (line.intercept, line.slope) == approx((0.6, 0.8), abs=1e-12)
    assert list(line.rows.predicted) == approx([1.4, 2.2, 3.0, 3.8, 3.0, 4.6], abs=1e-12)
    assert line.scores.rmse == approx(0.7745967, abs=5e-8)
    assert line.scores.mae == approx((0.4 + 0.8 + 1 + 0.8 + 1 + 0.4) / 6, abs=1e-12)
    assert line.scores.residual_std_error == approx(0.9486833, abs=5e-8)
    assert (line.scores.r_squared, line.correlation) == approx((0.64, 0.8), abs=1e-12)


def test_oil_in_2018_is_outside_the_data():
    line = fit(read_table("data/oil_prices.csv"), y="Price", x="Year")
    assert (line.slope, line.intercept) == approx((1.92, -3799.34), abs=1e-9)
    inside, beyond = line.predict({"Year": [2010, 2018]}).itertuples()
    assert (beyond.estimate, beyond.low, beyond.high) == approx((75.22, 70.066, 80.374), abs=5e-4)
    assert (inside.outside_data, beyond.outside_data) == (False, True)


def test_student_scores_match_r(shared):
    line = fit(read_table(shared / "reference/student_scores.csv"), y="Scores", x="Hours")
    assert (line.intercept, line.slope) == approx((2.483673405, 9.775803391), abs=5e-10)
    assert (line.scores.r_squared, line.scores.rmse) == approx(
        (0.9529481969, 5.374265579), abs=5e-10
    )
    expected = [36.69898527, 24.79403431, 48.60393623]
    assert list(line.predict({"Hours": 3.5}).iloc[0, :3]) == approx(expected, abs=5e-9)


def test_advertising_matches_the_textbook(shared):
    table = read_table(shared / "reference/islr_advertising.csv")
    line = fit(table, y="Sales", x=["TV", "Radio", "Newspaper"])
    expected = [2.938889369, 0.045764645, 0.188530017, -0.001037493]
    assert list(line.coefficients.estimate) == approx(expected, abs=5e-10)
    assert line.scores.r_squared == approx(0.8972106, abs=5e-8)
    assert line.scores.residual_std_error == approx(1.6855104, abs=5e-8)
    assert line.scores.f_statistic == approx(570.27, abs=5e-3)


def correct_digits(path):
    lines = path.read_text().splitlines()
    certified = np.array(
        [float(row.split()[1]) for row in lines[:60] if re.match(r"\s+B\d+ ", row)]
    )
    frame = pd.DataFrame(np.loadtxt(lines[60:])).rename(columns=str)
    choices = {}
    if path.stem.startswith("NoInt"):
        choices = {"intercept": False}
    elif frame.shape[1] == 2:
        choices = {"shape": "polynomial", "degree": len(certified) - 1}
    found = fit(frame, y="0", x=list(frame.columns[1:]), **choices).coefficients.estimate
    return -np.log10(max(np.abs(found / certified - 1).max(), 1e-15))


def test_nist_sets_keep_their_digits(shared):
    digits = [correct_digits(path) for path in (shared / "reference/nist").glob("*.dat")]
    assert len(digits) == 11
    assert min(digits) >= 7
    assert np.mean(digits) >= 11.5


@pytest.mark.parametrize("rows", [50, 40_000])
def test_epoch_seconds_give_the_exact_slope_to_nine_digits(rows):
    x = 1_700_000_000 + np.arange(rows)
    y = 3 * np.arange(rows) + np.random.default_rng(1).integers(-50, 50, rows)
    xs, ys = x.tolist(), y.tolist()
    products = rows * sum(a * b for a, b in zip(xs, ys, strict=True)) - sum(xs) * sum(ys)
    exact = Fraction(products, rows * sum(a * a for a in xs) - sum(xs) ** 2)
    assert fit(pd.DataFrame({"t": x, "y": y}), y="y", x="t").slope == approx(
        float(exact), rel=1e-11
    )
