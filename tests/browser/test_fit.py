import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

LINE_AND_ODD_ONE = "Name,x,y\n" + "".join(
    f"pupil {x},{x},{40 if x == 12 else 2 * x + x % 2}\n" for x in range(1, 13)
)
AWKWARD = [
    "![](http://127.0.0.1:9/x)",
    "$a$ per $100",
    "<b>bold</b>",
    ":smile: a@b.co",
    "%{x} -> *y*",
    "=1+1",
]


def csv(**columns):
    rows = zip(*columns.values(), strict=True)
    return "\n".join([",".join(columns), *(",".join(map(str, row)) for row in rows)])


def dots(tab, key):
    return [trace for trace in tab.traces(key) if trace["rows"]]


def test_an_uploaded_file_gives_statsmodels_answers(tab):
    marks = pd.read_csv("data/student_marks.csv")
    tab.open().upload("scores.csv", csv(Study=marks.Hours, Scores=marks.Marks))
    tab.shows("8.7326 * Study", "4.42", "0.955").type("Study", 3.5)
    tab.shows("41.59", "and 51.18")


def test_a_prediction_is_marked_on_the_chart(tab):
    tab.open().choose("Data on show", "Example: Oil prices, 2001 to 2010").type("Year", 2018)
    tab.shows("75.22", "outside the data")
    star = tab.traces("fit_chart")[-1]
    assert (star["x"], star["y"]) == ([2018], [pytest.approx(75.22, abs=1e-9)])
    for key in ("fit_chart", "residual_chart"):
        expect(tab.chart(key).locator(".xtitle")).to_have_text("Year")


def test_a_point_is_named_on_hover_and_left_out_on_a_click(tab):
    tab.open().upload("odd.csv", LINE_AND_ODD_ONE)
    tab.click_text("Options").choose("Name each point by", "Name")
    tab.page.mouse.move(*tab.spot("fit_chart", 12, 40))
    expect(tab.chart("fit_chart").locator(".hovertext")).to_contain_text("pupil 12Row 13")

    tab.page.mouse.click(*tab.spot("fit_chart", 12, 40))
    tab.shows("You left out row 13", "y is about 2 higher").settle()
    assert {"Left out", "With every row"} <= {trace["name"] for trace in tab.traces("fit_chart")}
    tab.go("Data").shows("Left out by you: 1 row").press("Put back").shows("0 left out")


def test_a_lasso_leaves_out_several_rows(tab):
    tab.open().upload("odd.csv", LINE_AND_ODD_ONE).chart("fit_chart").hover()
    tab.chart("fit_chart").locator('[data-title="Lasso Select"]').click()
    tab.drag(*(tab.spot("fit_chart", x, y) for x, y in ((3.5, 2), (3.5, 20), (6.5, 20), (6.5, 2))))
    tab.shows("You left out rows 5, 6 and 7")


def test_a_bend_is_found_and_mended_in_one_click(tab):
    x = np.linspace(0, 10, 80)
    tab.open().upload(
        "bend.csv", csv(Dose=x, Effect=(x - 4) ** 2 + np.random.default_rng(1).normal(size=80))
    )
    verdict = tab.page.locator(".st-key-verdict")
    expect(verdict).to_contain_text("The points bend")
    verdict.get_by_role("button").click()
    expect(verdict).to_contain_text("Nothing wrong found")
    tab.shows("Dose^2")


def test_zooming_into_density_reveals_rows_and_survives_an_option(tab):
    x, noise = np.random.default_rng(0).normal(size=(2, 20_000)).round(5)
    tab.open().upload("crowd.csv", csv(a=x, b=x + noise)).shows("All 20,000 rows are fitted")
    assert tab.traces("fit_chart")[0]["type"] == "heatmap"
    tab.drag(tab.spot("fit_chart", 1.5, 0), tab.spot("fit_chart", 2.5, 3))
    expect(tab.page.locator(".st-key-fit_chart")).not_to_contain_text("density")

    def view():
        return (
            tab.settle()
            .chart("fit_chart")
            .evaluate("plot => [plot.layout.xaxis.range, plot.layout.yaxis.range]")
        )

    (left, right), (low, high) = zoomed = view()
    inside = (left <= x) & (x <= right) & (low <= x + noise) & (x + noise <= high)
    assert dots(tab, "fit_chart")[0]["rows"] == list(np.flatnonzero(inside) + 2)
    tab.click_text("Options").choose("Shape", "Polynomial").shows("a^2")
    assert view() == zoomed


@pytest.mark.parametrize(("x", "y"), list(zip(AWKWARD[::2], AWKWARD[1::2], strict=True)))
def test_awkward_names_appear_as_typed(tab, x, y):
    tab.open().upload("*a*.csv", csv(**{x: [1, 2, 3, 5], y: [2, 5, 6, 11]}))
    expect(tab.main.locator("h1")).to_contain_text(f"When {x} is 1 higher, {y} is about")
    expect(tab.chart("fit_chart").locator(".xtitle")).to_have_text(x)
    expect(tab.chart("fit_chart").locator(".ytitle")).to_have_text(y)
    tab.shows(f"Expected {y}", "*a*.csv").go("What if").shows(f"When {x} is 3, expect {y}")
    assert tab.main.locator("img, .katex, a[href^=mailto]").count() == 0
