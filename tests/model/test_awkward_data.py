from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lr_core import DataError, fit, read_table

RISING = [1.0, 2, 3, 4, 5, 6]
NOISY = [2.0, 5, 5, 9, 9, 13]


@pytest.mark.parametrize(
    ("columns", "choices", "cause"),
    [
        ({"x": [4] * 6}, {}, "“x” is constant"),
        ({"x": [0.3, 0.1 + 0.2] * 3}, {}, "“x” is constant"),
        ({"x": [1] + [np.nan] * 5}, {}, r"Too few rows.*x is blank \(5 rows\)"),
        ({"y": list("abcdef")}, {}, "“y” holds text"),
        ({"x": list("abcdef")}, {}, "6 different values in 6 rows"),
        ({}, {"x": "z"}, "no column called “z”"),
        ({}, {"x": "y"}, "both x and y"),
        ({}, {"shape": "wiggle"}, "no shape “wiggle”"),
        ({}, {"shape": "polynomial", "degree": 11}, "from 1 to 10"),
        ({}, {"shape": "polynomial", "degree": 6}, "at least 7"),
        ({"x": [1, 2] * 3}, {"shape": "polynomial"}, "too few different values"),
        ({"f": np.array(RISING) * 1.8 + 32}, {"x": ["x", "f"]}, "“f” repeats “x”"),
        (
            {"a": [3, 1, 4, 1, 5, 9], "s": [4, 3, 7, 5, 10, 15]},
            {"x": ["x", "a", "s"]},
            "“s” repeats “x” and “a”",
        ),
        ({"x": pd.date_range("2020", periods=6)}, {"shape": "power"}, "dates in “x”"),
        ({"x": np.array(RISING) * 1e200}, {}, "too large"),
        ({"y": np.array(NOISY) * 1e-200}, {}, "too small"),
    ],
)
def test_what_cannot_be_fitted_is_refused_with_its_cause(columns, choices, cause):
    with pytest.raises(DataError, match=cause):
        fit(pd.DataFrame({"x": RISING, "y": NOISY} | columns), **{"y": "y", "x": "x"} | choices)


@pytest.mark.parametrize(
    ("x", "y", "slope", "r_squared"),
    [
        (RISING, [0.1] * 6, 0, 0),
        (RISING, [0.1 * x for x in RISING], 0.1, 1),
        ([1, 3], [2, 8], 3, 1),
    ],
    ids=["constant y", "perfect fit", "two points"],
)
def test_degenerate_fits_have_no_nan(x, y, slope, r_squared):
    line = fit(pd.DataFrame({"x": x, "y": y}), y="y", x="x")
    assert (line.slope, line.scores.r_squared, line.scores.rmse) == approx(
        (slope, r_squared, 0), abs=1e-14
    )
    shown = [
        line.coefficients,
        line.rows,
        line.predict({"x": [2]}),
        line.scores,
        line.scores.f_p_value,
    ]
    assert "nan" not in str(shown).lower()


def test_two_points_promise_no_range():
    answer = fit(pd.DataFrame({"x": [1, 3], "y": [2, 8]}), "y", "x").predict({"x": 2}).iloc[0]
    assert (answer.low, answer.high) == (-np.inf, np.inf)


def test_every_row_is_used_or_listed_by_its_number_in_the_file():
    table = read_table(b"x,y\n1,2\n2,\n,5\n4,abs\n0,1\n5,9\n6,12\n7,15\n8,15\n9,20\n10,19\n")
    line = fit(table, y="y", x="x", weights="1/x", leave_out=[8])
    assert list(line.rows.index) == [2, 7, 9, 10, 11, 12]
    reasons = line.left_out.to_dict()
    assert "abs" in reasons.pop(5)
    assert reasons == {
        3: "y is blank",
        4: "x is blank",
        6: "x is zero or negative, so it has no 1/x weight",
        8: "Left out by you",
    }


def test_rows_that_a_logarithm_cannot_take_are_listed():
    line = fit(
        pd.DataFrame({"x": [0, 1, 2, 4, 8], "y": [1, 3, 12, -1, 192]}), "y", "x", shape="power"
    )
    assert list(line.left_out.index) == [0, 3]
    assert list(line.coefficients.estimate) == approx([np.log(3), 2], abs=1e-12)
    with pytest.raises(DataError, match="above zero"):
        line.predict({"x": [0]})


@pytest.mark.parametrize("column", ["x", "y"])
@pytest.mark.parametrize("gap", [np.nan, np.inf])
def test_one_blank_among_many_rows_is_found(column, gap):
    frame = pd.DataFrame({"x": np.arange(60_000.0)}).assign(y=lambda rows: 2 * rows.x)
    frame.loc[43_210, column] = gap
    line = fit(frame, y="y", x="x")
    assert (list(line.left_out.index), line.slope) == ([43_210], approx(2, abs=1e-12))


def test_a_data_frame_may_hold_any_of_pandas_types():
    frame = pd.DataFrame(
        {
            "n": pd.array([1, 2, None, 4, 5, 6, 7, 9], "Int64"),
            "size": pd.Categorical(list("SLSLSLSL"), categories=["S", "L", "M"]),
            "paid": [True, True, False, False, True, False, False, True],
        },
        index=list("aabbccdd"),
    )
    frame["y"] = 1 + 2 * frame.n.fillna(0) + 3 * (frame["size"] == "S") + 4 * frame.paid
    line = fit(frame, y="y", x=["n", "size", "paid"])
    expected = {"Intercept": 1, "n": 2, "size: S": 3, "paid: True": 4}
    assert line.coefficients.estimate.to_dict() == approx(expected, abs=1e-12)
    assert line.predict({"n": 1, "size": "s", "paid": False}).estimate[0] == approx(6, abs=1e-12)
    with pytest.raises(DataError, match="No fitted row has “M”"):
        line.predict({"n": 1, "size": "M", "paid": False})


def test_changing_the_data_frame_later_leaves_the_fit_alone():
    frame = pd.DataFrame({"x": RISING, "y": NOISY})
    line = fit(frame, y="y", x="x")
    frame.loc[0, "y"] = 1000
    assert list(line.rows.actual) == NOISY


DAYS = pd.date_range("2024-01-01", periods=6)


@pytest.mark.parametrize(
    "x",
    [
        pd.Series([0, 1, 2, 3, 4, 5], dtype=object),
        [Decimal(n) for n in range(6)],
        pd.to_timedelta(range(6), "D"),
        DAYS.date,
        DAYS.to_period("D"),
        pd.Series(DAYS).astype("date32[pyarrow]"),
    ],
)
def test_numbers_and_dates_in_pandas_other_types_are_not_taken_for_categories(x):
    assert fit(pd.DataFrame({"x": x, "y": [0, 2, 4, 6, 8, 10]}), "y", "x").slope == approx(
        2, abs=1e-12
    )


def test_a_plain_date_is_read_in_the_columns_own_time_zone():
    line = fit(pd.DataFrame({"x": DAYS.tz_localize("Asia/Tokyo"), "y": RISING}), "y", "x")
    for when in ("2024-01-03", "2024-01-02T15:00Z"):
        assert line.predict({"x": when}).estimate[0] == approx(3, abs=1e-12)
