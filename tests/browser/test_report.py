"""The exported report, opened from disk with no app running."""

import struct

import pytest
from playwright.sync_api import expect

from lr_core import fit, forecast
from lr_core.present import report_html
from tests.present.exports.samples import monthly, sales

MARKUP = "<img src=x onerror=alert(1)> $a$ </script>"


@pytest.fixture
def open_report(chromium, tmp_path):
    """Fails the test on a script error, a refused load or any request but the file itself."""
    path, faults = tmp_path / "report.html", []
    context = chromium.new_context(offline=True)
    page = context.new_page()

    def watch(request):
        if not request.url.startswith((path.as_uri(), "data:", "blob:")):
            faults.append(request.url)

    page.on("request", watch)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda said: said.type == "error" and faults.append(said.text))

    def show(result, **options):
        path.write_text(report_html(result, **options), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield show
    context.close()
    assert faults == []


def test_the_charts_are_live_and_show_the_users_text_as_typed(open_report):
    frame = sales().rename(columns={"Spend": MARKUP})
    page = open_report(fit(frame, "Sales", MARKUP), label="Buyer", with_labels=True)
    chart = page.locator(".chart").first
    expect(page.locator("h1")).to_contain_text(MARKUP)
    expect(chart.locator(".xtitle")).to_have_text(MARKUP)
    expect(chart.locator(".point")).to_have_count(30)
    chart.locator(".point").first.hover(force=True)
    expect(chart.locator(".hovertext")).to_contain_text("Person A0q")


def test_a_chart_saves_at_the_size_of_a_slide(open_report):
    page = open_report(fit(sales(5000), "Sales", "Spend"))
    chart, files = page.locator(".chart").first, {}
    expect(chart.locator(".heatmaplayer image")).to_have_count(1)
    chart.hover()
    for kind in ("PNG", "SVG"):
        with page.expect_download() as saving:
            chart.get_by_label(f"Download as {kind}").click()
        files[saving.value.suggested_filename] = saving.value.path().read_bytes()
    assert struct.unpack(">II", files["Sales-by-Spend.png"][16:24]) == (2560, 1440)
    assert b">Spend<" in files["Sales-by-Spend.svg"]


def test_a_forecast_fits_the_width_of_a_printed_page(open_report):
    page = open_report(forecast(monthly(), "Price", "Month", step=5))
    expect(page.locator(".legend")).to_contain_text("Your assumption")
    # A4 less its margins, in pixels.
    page.set_viewport_size({"width": 672, "height": 1000})
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") <= 672
    expect(page.locator(".modebar")).to_be_hidden()
