import base64
import json

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from lr_core import Scenario, compare_scenarios, fit, forecast, hold_out, read_table
from lr_core.analysis.cases import answer, typical_case
from lr_core.present.charts.canvas import Window
from lr_core.present.charts.fit_charts import (
    effect_chart,
    fit_chart,
    qq_chart,
    residual_chart,
    what_if_chart,
)
from lr_core.present.charts.forecast_charts import forecast_chart, season_chart, trend_chart
from lr_core.present.charts.scenario_charts import contribution_chart
from lr_core.present.charts.scene import Scene
from lr_core.present.charts.share_chart import share_chart


def unpacked(array):
    return np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"])


def rows_drawn(chart):
    dots = [trace for trace in chart.figure["data"] if "customdata" in trace]
    return set(np.concatenate([unpacked(trace["customdata"]) for trace in dots]))


@pytest.fixture(scope="module")
def crowd():
    x, noise = np.random.default_rng(0).normal(size=(2, 200_000))
    noise[77_777] = 9
    return pd.DataFrame({"x": x, "y": x + noise})


def test_many_rows_become_density_with_the_extreme_ones(crowd):
    chart = fit_chart(Scene(fit(crowd, "y", "x")))
    assert chart.figure["data"][0]["type"] == "heatmap"
    assert 77_777 in rows_drawn(chart)
    assert "All 200,000 rows are fitted" in chart.caption
    assert len(json.dumps(chart.figure)) < 50_000


def test_zooming_in_reveals_each_row(crowd):
    chart = fit_chart(Scene(fit(crowd, "y", "x")), Window((0, 0.1), (0, 0.2)))
    assert rows_drawn(chart) == set(crowd.query("0 <= x <= 0.1 and 0 <= y <= 0.2").index)


def test_the_qq_plot_has_rs_coordinates():
    """R's qqnorm(rstandard(lm(y ~ x))) on the six points, worked from its formulas."""
    line = fit(pd.DataFrame({"x": [1, 2, 3, 4, 3, 5], "y": [1, 3, 4, 3, 2, 5]}), "y", "x")
    dots = qq_chart(line).figure["data"][1]
    assert unpacked(dots["x"])[0] == pytest.approx(-1.2815516, abs=1e-7)
    assert unpacked(dots["y"])[0] == pytest.approx(-1 / np.sqrt(0.9 * 5 / 6), abs=1e-12)


@pytest.mark.parametrize(
    "x", [["Week"], ["Holiday"], ["Price", "Holiday"], ["Price", "Week", "Holiday"]]
)
def test_every_chart_of_a_fit_is_a_valid_plotly_figure(x):
    whole = fit(read_table("data/ice_cream.csv"), "Cones sold", x, leave_out=[5])
    line = hold_out(whole).train
    marked = answer(line, typical_case(line))
    scene = Scene(line, "Holiday", line.refit(leave_out=()), marked, (7,))
    charts = [fit_chart(scene), residual_chart(scene), qq_chart(line), share_chart(line)]
    for factor in line.design.factors:
        charts += [effect_chart(line, factor), what_if_chart(line, factor, marked)]
    charts.append(contribution_chart(line, compare_scenarios(line, [Scenario("Same", {})])))
    assert all(go.Figure(json.loads(json.dumps(chart.figure))).data for chart in charts)
    assert rows_drawn(charts[0]) == set(whole.table.frame.index)


def test_every_chart_of_a_forecast_is_a_valid_plotly_figure():
    ahead = forecast(read_table("data/co2_monthly.csv"), "CO2", step=3)
    figures = [
        go.Figure(draw(ahead).figure) for draw in (forecast_chart, trend_chart, season_chart)
    ]
    names = {trace.name for trace in figures[0].data}
    assert {"Baseline", "Your assumption"} <= names and "Straight line" not in names
    assert "Straight line" in {
        trace["name"] for trace in forecast_chart(ahead, True).figure["data"]
    }


def test_thousands_are_separated_on_an_axis_that_can_reach_10_000_but_not_in_years():
    frame = pd.DataFrame({"Built": [2018, 2019, 2020, 2021], "Cost": [6000, 7500, 8100, 9900]})
    layout = fit_chart(Scene(fit(frame, "Cost", "Built"))).figure["layout"]
    assert layout["yaxis"]["separatethousands"]
    # Without a format, Plotly would write the half years as 2,018.5.
    assert "separatethousands" not in layout["xaxis"] and "," not in layout["xaxis"]["tickformat"]
