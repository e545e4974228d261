import io
import struct

import openpyxl
import pandas as pd
import pytest
from playwright.sync_api import expect


def save(tab, control):
    with tab.page.expect_download() as started:
        control.click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def export(tab, label):
    return save(tab, tab.page.get_by_role("button", name=label))


@pytest.mark.parametrize(
    ("path", "stem"),
    [("/", "Price-by-Year"), ("/what-if", "Price-by-Year"), ("/forecast", "Price-forecast")],
)
def test_each_page_downloads_each_file(tab, path, stem):
    tab.open(f"{path}?example=oil_prices").press("Export")
    (html, report), (xlsx, workbook), (csv, table) = (
        export(tab, label) for label in ("Report", "Workbook", "Table (CSV)")
    )
    assert [html, xlsx, csv] == [f"{stem}.{ending}" for ending in ("html", "xlsx", "csv")]
    assert b"Oil prices, 2001 to 2010" in report
    assert len(openpyxl.load_workbook(io.BytesIO(workbook)).sheetnames) > 1
    assert len(pd.read_csv(io.BytesIO(table))) >= 8


def test_saved_work_keeps_its_name_and_is_not_compressed_twice(tab):
    with tab.open("/?example=penguins").press("Export").page.expect_response("**/media/*") as sent:
        name, work = export(tab, "Save my work")
    assert name.endswith(".bestfit") and work.startswith(b"PK")
    assert "content-encoding" not in tab.page.request.get(sent.value.url).headers


def test_a_chart_is_saved_at_the_size_of_a_slide(tab):
    chart = tab.open().chart("fit_chart")
    chart.hover()
    name, png = save(tab, chart.locator('[data-title="Download as PNG"]'))
    assert (name, struct.unpack(">II", png[16:24])) == ("Marks-by-Hours.png", (2560, 1440))
    name, svg = save(tab, chart.locator('[data-title="Download as SVG"]'))
    assert (name, b">Hours<" in svg) == ("Marks-by-Hours.svg", True)


def test_a_long_export_shows_progress_and_holds_every_row(tab):
    rows = "".join(f"{n % 997},{n % 997 + n % 13}\n" for n in range(700_000))
    tab.open().upload("long.csv", f"a,b\n{rows}").press("Export")
    tab.page.get_by_role("button", name="Workbook").click()
    expect(tab.page.get_by_test_id("stProgress")).to_be_visible()
    assert export(tab, "Save: Workbook")[1].startswith(b"PK")
    tab.press("Table (CSV)")
    assert len(pd.read_csv(io.BytesIO(export(tab, "Save: Table")[1]))) == 700_000
