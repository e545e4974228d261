import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lr_core import fit
from lr_core.present import equation
from lr_core.present.formula import equation_key

SHAPES = [
    {"shape": "line"},
    {"shape": "logarithmic"},
    {"shape": "exponential"},
    {"shape": "power"},
    *({"shape": "polynomial", "degree": degree} for degree in (2, 3, 6, 10)),
]
SPANS = {
    "ordinary": (1, 10),
    "years": (1990, 2024),
    "near 1e-7": (1e-7, 9e-7),
    "close to 1e-7": (1e-7, 1.001e-7),
    "near 1e6": (1e6, 9e6),
    "close to 1e6": (1e6, 1e6 + 30),
}


def as_printed(text, values):
    """Types the equation into Python, with each name replaced by a variable."""
    _, right = text.split(" = ")
    known = {"exp": np.exp, "ln": np.log}
    for place, (name, value) in enumerate(values.items()):
        right = right.replace(name, f"v{place}")
        known[f"v{place}"] = np.asarray(value, dtype=float)
    return eval(right.replace("^", "**"), known)


def rising(span, seed=0, noise=0.05, rows=40):
    random = np.random.default_rng(seed)
    along = np.linspace(0, 1, rows)
    y = 20 * np.exp(1.5 * along + random.normal(0, noise, rows))
    return pd.DataFrame({"X": span[0] + along * (span[1] - span[0]), "Y": y})


def assert_gives_the_predictions(line, values):
    worst = np.abs(as_printed(equation(line), values) - line.rows["predicted"]).max()
    assert worst <= line.rows["actual"].std() / 1000, equation(line)


@pytest.mark.parametrize("span", SPANS.values(), ids=SPANS)
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_the_printed_equation_gives_the_predictions(shape, span):
    frame = rising(span)
    assert_gives_the_predictions(fit(frame, "Y", "X", **shape), {"X": frame["X"]})


@pytest.mark.parametrize("span", SPANS.values(), ids=SPANS)
@pytest.mark.parametrize("shape", SHAPES[:5], ids=str)
def test_the_printed_equation_gives_the_predictions_through_the_origin(shape, span):
    frame = rising(span)
    line = fit(frame, "Y", "X", intercept=False, **shape)
    assert_gives_the_predictions(line, {"X": frame["X"]})


@given(
    shape=st.sampled_from(SHAPES),
    start=st.integers(-9, 9),
    width=st.integers(-5, 2),
    size=st.integers(-40, 40),
    offset=st.sampled_from([0, 1e3, 1e8]),
    noise=st.sampled_from([0, 1e-6, 0.05, 2]),
    direction=st.sampled_from([1, -1]),
)
def test_the_printed_equation_holds_at_any_scale(
    shape, start, width, size, offset, noise, direction
):
    frame = rising((10.0**start, 10.0**start * (1 + 10.0**width)), noise=noise)
    frame["Y"] = (frame["Y"].to_numpy()[::direction] + offset) * 10.0**size
    assert_gives_the_predictions(fit(frame, "Y", "X", **shape), {"X": frame["X"]})


@pytest.mark.parametrize("shape", ["line", "polynomial", "exponential"])
def test_dates_and_categories_are_spelled_out_in_brackets(shape):
    days = np.arange(40) * 30.0
    frame = rising((0, 1)).assign(
        When=pd.Timestamp("2020-01-04") + pd.to_timedelta(days, unit="D"), Shop=["a", "b"] * 20
    )
    line = fit(frame, "Y", ["When", "Shop"], shape=shape)
    values = {"days since 4 Jan 2020": days, "Shop is b": frame["Shop"] == "b"}
    assert_gives_the_predictions(line, values)
    assert "When is counted in days since 4 Jan 2020" in equation_key(line)


def test_the_marks_equation_is_short():
    line = fit(pd.read_csv("data/student_marks.csv"), "Marks", "Hours")
    assert equation(line) == "Marks = 11.028 + 8.7326 * Hours"


def test_a_line_over_years_keeps_its_plain_form():
    prices = [43.1, 45.2, 43.7, 48.9, 50.3, 52.2, 54.1, 56.0, 57.9, 59.9]
    frame = pd.DataFrame({"Year": np.arange(2001, 2011), "Price": prices})
    slope, intercept = np.polyfit(frame["Year"], frame["Price"], 1)
    words = equation(fit(frame, "Price", "Year")).split()
    assert words[:2] + words[3::2] == ["Price", "=", "+", "*"]
    assert [float(words[2]), float(words[4])] == pytest.approx([intercept, slope], rel=1e-6)
    assert max(map(len, words)) <= 11


def test_a_perfect_fit_shows_no_rounding_noise():
    x = np.arange(1, 8) / 10
    assert equation(fit(pd.DataFrame({"x": x, "y": 2 * x}), "y", "x")) == "y = 2 * x"


def test_growth_over_years_is_written_around_a_year():
    years = np.arange(2000, 2021)
    frame = pd.DataFrame({"Year": years, "Users": 5 * np.exp(math.log(2) * (years - 2010))})
    text = equation(fit(frame, "Users", "Year", shape="exponential"))
    assert text.startswith("Users = 5 * exp(0.693")
    assert text.endswith("* (Year - 2010))")


def test_a_name_that_is_itself_a_sum_is_bracketed():
    frame = pd.DataFrame({"Cost − Tax": [1, 2, 3], "y": [3, 5, 7]})
    assert equation(fit(frame, "y", "Cost − Tax")) == "y = 1 + 2 * (Cost − Tax)"
