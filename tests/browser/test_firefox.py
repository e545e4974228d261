"""What depends most on the browser, in Firefox: files, the pointer and the clipboard."""

import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from tests.browser.firefox import FirefoxTab, german_firefox

DOSES, YIELDS = [1.5, 2.5, 4.0, 5.5, 7.25], [1204.5, 1310.25, 1398.75, 1560.5, 1671.25]
FIRST_ROW_PX = 53
GERMAN_CELLS = (
    "Dosis\tErtrag\r\n1,5\t1.204,50\r\n2,5\t1.310,25\r\n4\t1.398,75\r\n"
    "5,5\t1.560,50\r\n7,25\t1.671,25\r\n"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("firefox")


@pytest.fixture(scope="module")
def firefox(program, folder):
    with german_firefox(program("firefox-esr", "firefox"), folder) as browser:
        yield browser


@pytest.fixture
def tab(firefox, address, server_log):
    logged = len(server_log.read_text())
    yield FirefoxTab(firefox, address)
    assert "Traceback" not in server_log.read_text()[logged:]


def test_a_dragged_handle_follows_the_pointer_and_changes_the_total(tab):
    handle = tab.open("/learn?lesson=1").find("[aria-label^='Left handle']")
    readings, top = tab.find(".lesson-readings").text, handle.rect["y"]
    tab.drag(handle, down=50)
    assert handle.rect["y"] == pytest.approx(top + 50, abs=1.5)
    assert tab.find(".lesson-readings").text != readings
    tab.press("Show the best line").shows("Your total was")


def test_an_uploaded_file_is_drawn_and_its_export_is_downloaded(tab, folder, tmp_path):
    file, export = tmp_path / "trial.csv", folder / "Yield-by-Dose.csv"
    pd.DataFrame({"Dose": DOSES, "Yield": YIELDS}).to_csv(file, index=False)
    tab.open().find("[data-testid=stSidebar] input[type=file]").send_keys(str(file))
    assert tab.shows("Yield").points("fit_chart", "Dose") == [DOSES, YIELDS]

    tab.press("Export").press("Table (CSV)")
    tab.until(lambda: export.exists() and export.stat().st_size)
    assert list(pd.read_csv(export)["Yield"]) == YIELDS


def test_merged_dots_are_painted(tab, firefox, tmp_path):
    x, y = np.random.default_rng(0).random((2, 500))
    pd.DataFrame({"Across": x, "Up": y}).to_csv(tmp_path / "crowd.csv", index=False)
    tab.open().find("[data-testid=stSidebar] input[type=file]").send_keys(f"{tmp_path}/crowd.csv")
    tab.shows("Across").points("fit_chart", "Across")
    png = firefox.screenshot(tab.find(".st-key-fit_chart .bestfit-chart"), format="binary")
    red, _, blue = np.array(Image.open(io.BytesIO(png)).convert("RGB"), int).T
    assert np.count_nonzero(blue - red > 40) > 8 * len(x)  # a dot covers about 28 pixels


def test_german_cells_keep_their_values_in_the_paste_box_and_in_the_grid(tab):
    locale = tab.open().evaluate("return [navigator.language, (1204.5).toLocaleString()]")
    assert locale == ["de-DE", "1.204,5"]
    tab.press("Paste or type data").find("[data-testid=stDialog] textarea").click()
    tab.paste(GERMAN_CELLS).press("Use pasted data")
    assert tab.shows("Ertrag").points("fit_chart", "Dosis") == [DOSES, YIELDS]

    grid = tab.press("Data").find("[data-testid=stMain] [data-testid=stDataFrame]")
    tab.find("[data-testid=glide-cell-1-0]")
    tab.mouse_at(grid, FIRST_ROW_PX - grid.rect["height"] / 2).click().perform()
    tab.settle().paste("1,75\t1.291,38\r\n").shows("Set Dosis in row 2 to 1.75")
    tab.shows("Set Ertrag in row 2 to 1291.38")
