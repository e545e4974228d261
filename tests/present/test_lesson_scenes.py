import json
import re
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lr_core import DataError, read_table
from lr_core.analysis.lessons import SEEDLINGS, SIX_POINTS, by_degree, points_of
from lr_core.analysis.working import work_out
from lr_core.present import lesson_scenes as scenes
from lr_core.present import lesson_working
from lr_core.present.lesson_drawing import rows_shown, x_scale
from lr_core.table.table import as_table

DATA = Path(__file__).parents[2] / "data"
X, Y = SEEDLINGS.x, SEEDLINGS.y
AWKWARD = {
    "years": (X + 2000, Y),
    "months": (pd.date_range("2020-01-01", periods=15, freq="MS"), Y),
    "seconds": (pd.date_range("2020-01-01 09:30", periods=15, freq="s"), Y),
    "timestamps": (X + 1.7e9, Y),
    "tiny": (X * 1e-30, Y * 1e-40),
    "huge": (X * 1e30, -Y * 1e40),
    "far from zero": (-X, Y / 1000 + 1e6),
    "perfect": (X / 10, 0.3 * X),
}


def points(x, y):
    return points_of(as_table(pd.DataFrame({"When": x, "Sales": y})), "When", "Sales")


def straight_drawings(rows):
    return [
        scenes.by_eye(rows, scenes.flat_handles(rows), squares=True),
        scenes.through_the_means(rows),
        scenes.pulled(rows, rows.places),
    ]


def assert_drawable(drawing):
    json.dumps(asdict(drawing), allow_nan=False)
    for panel in drawing.panels:
        for axis, scale in enumerate((panel.across, panel.up)):
            low, high = scale.span
            assert 2 <= len(scale.ticks) == len({label for _, label in scale.ticks}) <= 9
            assert all(low <= place[axis] <= high for dots in panel.dots for place in dots.places)


@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_values_fit_their_axes_with_distinct_ticks(kind):
    rows = points(*AWKWARD[kind])
    curves = scenes.overfitted(rows, by_degree(rows, 0), beyond=True)
    for drawing in (*straight_drawings(rows), scenes.two_totals(rows), curves):
        assert_drawable(drawing)


@pytest.mark.parametrize(("x", "y"), [([1, 2], [3, 5]), (X, [0.1] * 15), (X, [0] * 15)])
def test_two_rows_and_a_constant_y_have_a_line_that_misses_nothing(x, y):
    rows = points(x, y)
    for drawing in straight_drawings(rows):
        assert_drawable(drawing)
    assert lesson_working.steps(work_out(rows))[3][-1] == "0"
    assert scenes.how_close(rows, scenes.best_handles(rows)).startswith("You found it")


def test_a_constant_y_has_no_r_squared():
    rows = points(X, [4] * 15)
    assert lesson_working.steps(work_out(rows))[-1][-1].startswith("none")
    with pytest.raises(DataError, match="“Sales” is the same in every row"):
        scenes.two_totals(rows)


@pytest.mark.parametrize("kind", AWKWARD)
def test_each_formula_as_printed_gives_its_printed_result(kind):
    work = work_out(points(*AWKWARD[kind]))
    formulas = lesson_working.steps(work)[:2] + lesson_working.three_ways(work)[:2]
    # Fifteen digits cannot hold the squares of timestamps.
    formulas += lesson_working.three_ways(work)[2:] * (kind != "timestamps")
    signs = str.maketrans({"−": "-", "×": "*", "÷": "/", "²": "**2"})
    for name, _, numbers, result in formulas:
        slack = 1e-3 * float(max(work.y) - min(work.y)) if name == "Intercept" else 0
        expected = pytest.approx(float(result.translate(signs)), rel=1e-3, abs=slack)
        assert eval(numbers.translate(signs)) == expected


def test_the_table_shows_a_row_as_it_is_worked_by_hand():
    oil = points_of(read_table(DATA / "oil_prices.csv"), "Year", "Price")
    cells = re.findall(r"<td>([^<]+)</td>", lesson_working.table_html(work_out(oil)))
    assert cells[:8] == ["2001", "43.1", "−4.5", "−8.12", "36.54", "20.25", "42.58", "0.270"]


def test_years_and_dates_are_labelled_as_such():
    def labels(kind):
        return [label for _, label in x_scale(points(*AWKWARD[kind]), 0.01).ticks]

    assert labels("years") == ["2005", "2010", "2015"]
    assert labels("months")[:2] == ["2020-01", "2020-04"]


def test_a_sample_is_labelled():
    x = np.r_[np.arange(2000.0), np.nan]
    assert rows_shown(points(x, x)) == "A sample: 50 of your 2,000 rows (1 more left out)"


def test_a_guess_is_compared_with_the_best_total():
    assert "10: 2.8 times the best line's 3.6" in scenes.how_close(SIX_POINTS, [(0, 3), (6, 3)])
    assert "4: 11% above the best line's 3.6" in scenes.how_close(SIX_POINTS, [(0, 0), (6, 6)])


def test_anscombes_sets_share_their_r_squared():
    panels = scenes.anscombe(read_table(DATA / "anscombe.csv")).panels
    assert [panel.readings[0].value for panel in panels] == ["0.67"] * 4
    assert len({panel.dots for panel in panels}) == 4


@pytest.mark.parametrize("places", [[], [(1, 1)], [(1, 1), (1, 2)]])
def test_too_few_points_leave_no_line_and_say_so(places):
    (panel,) = scenes.pulled(SIX_POINTS, places).panels
    assert [stroke.dashed for stroke in panel.strokes] == [True]
    assert "needs two points" in panel.readings[0].label


def test_overfitting_is_claimed_only_where_the_test_miss_has_climbed():
    assert "lowest at degree 1" in scenes.how_they_part(by_degree(SEEDLINGS, 0))
    bent = points(X, (X - 8) ** 2 + Y / 10)
    assert "no harm" in scenes.how_they_part(by_degree(bent, 0)[:2])


@pytest.mark.parametrize("seed", range(20))
def test_a_calculator_gives_every_printed_digit(seed):
    random = np.random.default_rng(seed)
    x = random.normal(164, 9, 14).round(1)
    work = work_out(points(x, (8 + 0.95 * x + random.normal(0, 3, 14)).round(1)))
    signs = str.maketrans({"−": "-", "×": "*", "÷": "/", "²": "**2", "√": "sqrt"})
    for _, _, numbers, result in lesson_working.steps(work, -17.5) + lesson_working.three_ways(
        work
    ):
        calculated = eval(numbers.translate(signs), {"sqrt": np.sqrt})
        decimals = len(result.partition(".")[2])
        assert round(calculated, decimals) == float(result.translate(signs))
