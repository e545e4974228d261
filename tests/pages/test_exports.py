"""What leaves the app, against what the screen says."""

import html
import io
import os
import re
import subprocess
import sys
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from lr_core import fit, forecast, present, read_table
from lr_core.table.steps import Join, Lag, Summarise, prepare
from lr_core.table.table import as_table
from lr_core.workspace import Source
from pages.parts import export
from tests.pages.conftest import unescaped
from tests.present.exports.samples import monthly, sales

STANDARDS = (
    "Sample,Conc,Abs\nS0,0,0.002\nS1,1,0.16\nS2,2,0.21\nS3,5,0.49\nS4,10,1.02\nS5,20,1.97\n"
    "Well,,0.3\nDrain,,2.6\n"
)
# These guide the visitor round the page and its charts, and state no result.
GUIDANCE = re.compile(
    r"Predict$|R² is the share|Each standard|\w+ against |Each row's |An even band|\w+ so far, "
    r"|This is an example|To see your own|Double-click|This plan$|On the line|The star is"
    r"|Each predictor's share|Predictors that overlap|Expected \w+ for each|How much of each"
    r"|The drivers' values ahead|Normal Q-Q|Dots near the line"
)
# A card's inputs and its difference, which the files give as a row of a table.
CARD = re.compile(r"Difference:|\w+ is [\d.]+$")
DRIVERS = "section Prices, promotions and holidays"


@pytest.fixture
def files(monkeypatch):
    """What each button of Export would build, by the file's ending."""
    builds = {}

    def download(label, name, contents, build, rows):
        builds[Path(name).suffix] = lambda: build(None)

    monkeypatch.setattr(export, "download", download)
    return builds


def plain_fit(app):
    app.upload(sales()[["Spend", "Sales"]].to_csv(index=False))
    app.find("text_input", "Spend").set_value("40")


def held_out(app):
    plain_fit(app)
    app.run().unfold("options").set("toggle", "Hold out rows", True)


def groups(app):
    app.upload(sales()[["Spend", "Shop", "Sales"]].to_csv(index=False))
    app.choose("Separate lines for", "Shop").type("Spend", "4")


def calibration(app):
    app.upload(STANDARDS).unfold("section Read x from a measured y").type("Conc", "4")
    app.set("text_area", "Readings", "0.25\n0.77")


def default_prediction(app):
    app.upload(sales()[["Spend", "Sales"]].to_csv(index=False))


def open_sections(app):
    plain_fit(app)
    app.run().unfold("section Compare shapes", "section Details")


def several_predictors(app):
    app.example("Ice cream sales").unfold("section Details")


def take_steps(app, *steps, x, y):
    app.visitor.proposals.append(lambda: app.visitor.desk.shown.with_steps(*steps).with_axes(x, y))
    app.run()


def unfinished_month(app):
    days = pd.date_range("2023-01-01", "2023-09-05")
    frame = pd.DataFrame({"Day": days, "Sales": sales(len(days))["Sales"].to_numpy()})
    app.upload(frame.to_csv(index=False))
    take_steps(app, Summarise("Day", "sum", "month"), x=["Day"], y="Sales")
    assert "is incomplete" in app.text


def joined_and_lagged(app):
    frame = driven_sales()
    app.upload(frame[["Month", "Sales"]].to_csv(index=False))
    other = read_table(frame[["Month", "Spend"]].to_csv(index=False).encode(), name="spend.csv")
    steps = (Join(other, on="Month", other_on="Month"), Lag("Before", "Sales", 1, time="Month"))
    take_steps(app, *steps, x=["Spend", "Before"], y="Sales")
    assert "1 row not used" in app.unfold("section Details").text


def scenarios_and_goal(app):
    default_prediction(app)
    app.go("what_if").type("Spend", "7").press("Save to compare")
    app.unfold("section Goal seek").type("Target Sales", "45")


def driven_sales(seed=0):
    frame = monthly()[["Month", "Price"]].assign(Spend=sales(48, seed)["Spend"].to_numpy())
    frame["Sales"] = frame.pop("Price") * (1 + seed) + 5 * frame["Spend"]
    return frame


def plan_for_spend(app, frame):
    app.upload(frame.to_csv(index=False)).go("forecast")
    app.unfold(DRIVERS).set("multiselect", "drives", ["Spend"])
    app.type("Percent", "10").press("Add to the plan")
    assert "Your plan: Spend" in app.text


def planned_forecast(app):
    plan_for_spend(app, driven_sales())


def saved_plans(app):
    planned_forecast(app)
    app.type("Name this plan", "More").press("Save to compare").press("Remove")
    app.type("Percent", "-30").press("Add to the plan")
    assert "Baseline" in app.text and "More" in app.text


def saved_plan_without_its_driver(app):
    planned_forecast(app)
    app.press("Save to compare").press("Remove").set("multiselect", "drives", [])
    assert "is not a driver now" in app.text


def one_group_of_a_forecast(app):
    shops = pd.concat(driven_sales(seed).assign(Shop=shop) for seed, shop in enumerate("AB"))
    shops.iloc[30, 2] *= 3
    app.upload(shops.to_csv(index=False)).go("forecast").choose("Forecast for each", "Shop")
    app.unfold(DRIVERS).set("multiselect", "drives", ["Spend"])
    app.type("Percent", "10").press("Add to the plan").choose("Chart of", "A")
    assert "Shop A: expect" in app.text and "looks unusual" in app.text


def holidays_not_kept(app):
    days = pd.date_range("2024-07-08", periods=54)
    app.upload(pd.DataFrame({"Day": days, "Sales": 50 + days.day % 5}).to_csv(index=False))
    app.go("forecast").unfold(DRIVERS).choose("Public holidays", "United States")
    assert "were not kept" in app.text


FITS = [default_prediction, held_out, groups, calibration, open_sections, several_predictors]
FITS += [unfinished_month, joined_and_lagged, scenarios_and_goal]
FORECASTS = [saved_plans, one_group_of_a_forecast, holidays_not_kept]
FORECASTS += [saved_plan_without_its_driver]


def sentences_on(page):
    kinds = ("title", "markdown", "caption", "code", "success", "info", "warning")
    texts = (unescaped(each.value) for kind in kinds for each in getattr(page, kind))
    parts = (part for text in texts for part in re.split(r"(?<=\.) |\n", text.replace("**", "")))
    parts = (part.removeprefix("- ").rstrip(". ") for part in parts)
    return [part for part in parts if part and not GUIDANCE.match(part)]


def figures_in(text):
    found = re.findall(r"-?\d[\d,]*\.?\d*(?:e-?\d+)?", str(text).replace("−", "-"))
    return [float(each.replace(",", "")) for each in found]


def report_text(report):
    body = re.sub(r"(?s)<(script|style).*?</\1>", "", report)
    return html.unescape(re.sub(r"<[^>]+>", " ", body))


def workbook_text(content):
    """Without the sheets of rows, where nearly any figure would find a match."""
    book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    sheets = (each for each in book if each.title not in ("Data", "Chart data", "Track record"))
    cells = (cell for sheet in sheets for row in sheet.values for cell in row)
    return " ".join(str(cell) for cell in cells if cell is not None)


@pytest.mark.parametrize("steps", [*FITS, *FORECASTS])
def test_the_report_and_the_workbook_say_what_the_screen_says(app, files, steps):
    steps(app)
    page = app.run().test.main
    said = sentences_on(page)
    cells = [each.value for each in page.metric] + [*filter(CARD.match, said)]
    said = [each for each in said if not CARD.match(each)]
    cells += [cell for each in page.dataframe for cell in each.value.to_numpy().flat]
    figures = [figure for cell in cells for figure in figures_in(unescaped(str(cell)))]
    assert len(said) > 3 and len(figures) > 3
    app.unfold("export")
    for text in (report_text(files[".html"]()), workbook_text(files[".xlsx"]())):
        assert [each for each in said if each not in text] == []
        written = pd.Series(figures_in(text))
        lost = [each for each in figures if (written - each).abs().min() > 0.005 * abs(each)]
        assert lost == []


def test_under_a_plan_every_table_of_periods_has_the_baseline(app, files):
    planned_forecast(app)
    on_screen = app.unfold("export").test.dataframe[-1].value
    unplanned = forecast(driven_sales(), "Sales", time="Month", drivers=["Spend"]).future
    for table in (
        on_screen,
        pd.read_csv(io.BytesIO(files[".csv"]())),
        pd.read_excel(io.BytesIO(files[".xlsx"]()), "Forecast", engine="openpyxl"),
    ):
        baseline = table["Baseline"].astype(float).to_numpy()
        assert baseline == pytest.approx(unplanned["estimate"].to_numpy(), abs=0.05)
        assert (table.filter(like="your plan").iloc[:, 0].astype(float) > baseline).all()


def test_the_report_has_the_trend_only_while_the_page_shows_it(app, files):
    app.upload(monthly().to_csv(index=False)).go("forecast").unfold("export")
    assert "The trend:" not in report_text(files[".html"]())
    app.unfold("section Trend and season apart")
    assert "The trend:" in report_text(files[".html"]())


def test_a_calibration_keeps_its_names_and_says_once_that_rows_are_few(app, files):
    calibration(app)
    app.unfold("export")
    report, book = report_text(files[".html"]()), workbook_text(files[".xlsx"]())
    for text in (report, book):
        assert "Drain" in text and "Conc (95% low)" in text
        assert text.count("6 rows are") == 1
    assert b"Drain" in files[".csv"]()
    app.set("checkbox", "Show each row's Sample", False).set("text_area", "Readings", "").run()
    assert not re.search("Drain|Pasted readings", report_text(files[".html"]()))


def test_blanks_in_x_alone_do_not_make_a_fit_a_calibration():
    lagged = prepare(as_table(monthly()), [Lag("Before", "Price", 1, time="Month")])
    loose = sales().assign(Trust=lambda frame: frame["Trust"].mask(frame.index == 5))
    for line in (fit(lagged, "Price", "Before"), fit(loose, "Sales", "Trust")):
        assert "read back" not in report_text(present.report_html(line))


def test_a_hold_outs_workbook_says_which_rows_each_score_is_of(app, files):
    held_out(app)
    shown = {each.label: each.value for each in app.unfold("export").test.metric}
    text = workbook_text(files[".xlsx"]())
    for side in ("Training", "Test"):
        assert f"{side} rows: Variation explained (R²) {shown[f'{side} R²']}" in text


def test_the_python_for_pasted_rows_runs_in_an_empty_folder(app, tmp_path):
    rows = 'Größe "a"\tSales\r\n1\t3,5\r\n2\t6,0\r\n3\t8,5\r\n'
    app.visitor.proposals.append(Source("Pasted data", rows.encode(), is_typed=True))
    app.run().unfold("export").choose("To copy", "Python")
    script = next(each.value for each in app.test.code if "read_table" in each.value)
    assert "pip install" in script
    (tmp_path / "copied.py").write_text(script, encoding="utf-8")
    installed = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "copied.py"], cwd=tmp_path, env=installed)
    assert re.search(r'Größe "a" +2\.5', printed.decode())


def test_its_own_workbooks_open_on_their_data():
    line, ahead = fit(sales(5), "Sales", "Spend"), forecast(monthly(), "Price", time="Month")
    for result, y, given in ((line, "Sales", sales(5)), (ahead, "Price", monthly())):
        assert list(read_table(present.workbook(result)).frame[y]) == list(given[y])
