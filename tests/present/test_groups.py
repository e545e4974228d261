"""A line for each group, in sentences, charts and files."""

import io
import json

import numpy as np
import openpyxl
import pandas as pd
import plotly.graph_objects as go
import pytest

from lr_core import fit, hold_out, present
from lr_core.analysis.cases import answer, typical_case
from lr_core.analysis.figure_choices import FigureChoices
from lr_core.model.choices import SHAPES
from lr_core.present import effects, group_words
from lr_core.present.charts.figure_for_print import fit_figure
from lr_core.present.charts.fit_charts import fit_chart
from lr_core.present.charts.scene import Scene
from tests.present.test_charts import rows_drawn, unpacked


def grouped(slopes, rows=8):
    """The misses are unrelated to x, so each group's slope is just the one given."""
    x = np.arange(1.0, rows + 1)
    misses = np.resize([0.5, -0.5, -0.5, 0.5], rows)
    parts = (
        pd.DataFrame({"x": x, "y": 50 + place + slope * x + misses, "Shop": name})
        for place, (name, slope) in enumerate(slopes.items())
    )
    return pd.concat(parts, ignore_index=True)


TWO = grouped({"East": 2, "West": -3})
MANY = grouped({100 + place: place / 4 for place in range(12)})


def test_the_headline_tells_both_slopes_of_two_and_the_ends_of_more():
    assert effects.headline(fit(TWO, "y", "x", by="Shop")) == (
        "When x is 1 higher, y is about 2 higher where Shop is East, and 3 lower for West."
    )
    three = fit(grouped({"A": 2, "B": 5, "C": -3}), "y", "x", by="Shop")
    assert "about 3 lower to 5 higher" in effects.headline(three)
    falling = fit(grouped({"A": -2, "B": -5, "C": -3}), "y", "x", by="Shop")
    assert "about 2 to 5 lower" in effects.headline(falling)


@pytest.mark.parametrize(
    ("slopes", "said"),
    [
        ((2, 5), "B rises faster than A"),
        ((-2, -5), "B falls faster than A"),
        ((2, -5), "A rises while B does not"),
        ((2, 2.01), "do not clearly differ"),
    ],
)
def test_the_sentence_says_whether_the_slopes_differ_and_which(slopes, said):
    line = fit(grouped(dict(zip("AB", slopes, strict=True))), "y", "x", by="Shop")
    assert said in group_words.slopes_sentence(line)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("choices", [{}, {"parallel": True}, {"intercept": False}])
def test_each_groups_equation_gives_its_predictions(shape, choices):
    line = fit(TWO, "y", "x", by="Shop", shape=shape, **choices)
    written = dict(text.split(": y = ") for text in present.equation(line).splitlines())
    assert list(written) == ["East", "West"]
    for shop, formula in written.items():
        value = eval(formula.replace("^", "**"), {"x": 3.5, "exp": np.exp, "ln": np.log})
        expected = line.predict({"x": 3.5, "Shop": shop})["estimate"][0]
        assert value == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    ("choices", "kind", "slopes"),
    [
        ({"x": "x", "by": "Shop"}, "separate lines", [2, -3]),
        ({"x": "x", "by": "Shop", "parallel": True}, "parallel lines", [-0.5, -0.5]),
        ({"x": ["x", "Shop"]}, "parallel lines", [-0.5, -0.5]),
        ({"x": "x"}, "one shared line", [-0.5]),
    ],
)
def test_the_chart_draws_the_lines_that_it_names(choices, kind, slopes):
    chart = fit_chart(Scene(fit(TWO, "y", **choices), coloured_by="Shop"))
    traces = chart.figure["data"]
    lines = [each for each in traces if each["mode"] == "lines" and "fill" not in each]
    drawn = [np.polyfit(unpacked(each["x"]), unpacked(each["y"]), 1)[0] for each in lines]
    assert drawn == pytest.approx(slopes)
    assert kind in chart.caption
    assert kind in chart.figure["layout"]["legend"]["title"]["text"].lower()
    assert [each["name"] for each in traces if "customdata" in each] == ["East", "West"]


def test_many_groups_get_a_small_chart_each_with_every_row():
    line = hold_out(fit(MANY, "y", "x", by="Shop", leave_out=[5])).train
    scene = Scene(line, None, line.refit(leave_out=()), answer(line, typical_case(line)), (7,))
    chart = fit_chart(scene)
    assert len({(each["xaxis"], each["yaxis"]) for each in chart.figure["data"]}) == 12
    assert rows_drawn(chart) == set(MANY.index)
    printed = fit_figure(scene, FigureChoices("fit", ("y", "x"))).figure
    assert all(go.Figure(json.loads(json.dumps(each))).data for each in (chart.figure, printed))


def test_every_export_carries_the_groups():
    frame = pd.concat(
        [TWO, pd.DataFrame({"x": [1], "y": [9], "Shop": ["Tiny"]})], ignore_index=True
    )
    line = fit(frame, "y", "x", by="Shop")
    report = present.report_html(line)
    for said in ("East rises while West does not", "Tiny (1 row)", "West: y = 51 - 3 * x"):
        assert said in report
    book = openpyxl.load_workbook(io.BytesIO(present.workbook(line)))
    slopes = [row[3] for row in book["Groups"].iter_rows(min_row=2, values_only=True)]
    assert slopes == pytest.approx([2, -3])
    assert {"East", "West, line"} <= {cell.value for cell in book["Chart data"][3]}
    assert list(pd.read_csv(io.BytesIO(present.results_csv(line)))["Shop"]) == list(frame["Shop"])
    assert "Shop in B2" in present.formula_inputs(line)
    assert "slopes of 2.0" in present.paper_sentence(line)
