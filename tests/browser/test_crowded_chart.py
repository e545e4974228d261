"""Charts with so many dots that they are merged into a few paths."""

import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

ROWS = 900
# Alone above the crowd, in row 452 of the file.
LONE = 450


@pytest.fixture(params=["numbers", "times"])
def crowd(request, tab):
    hours = pd.date_range("2024-01-01", periods=ROWS, freq="h")
    x = np.arange(ROWS) * 1e-7 if request.param == "numbers" else hours.astype(str)
    y = np.random.default_rng(0).normal(size=ROWS).round(3)
    y[LONE] = 9
    tab.open().upload("crowd.csv", pd.DataFrame({"x": x, "y": y}).to_csv(index=False))
    return tab, x[LONE]


def is_blue(tab, spot):
    picture = Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")
    red, _, blue = picture.getpixel(tuple(map(int, spot)))
    return blue - red > 40


def test_each_dot_is_seen_named_saved_and_picked(crowd):
    tab, x = crowd
    chart = tab.chart("fit_chart")
    assert chart.locator(".point").count() < 5
    assert is_blue(tab, tab.spot("fit_chart", x, 9))
    assert not is_blue(tab, tab.spot("fit_chart", x, 7))

    tab.page.mouse.move(*tab.spot("fit_chart", x, 9))
    expect(chart.locator(".hovertext")).to_contain_text("Row 452")
    with tab.page.expect_download() as saved:
        chart.locator('[data-title="Download as SVG"]').click()
    assert saved.value.path().read_text().count('class="point ') == ROWS

    tab.page.mouse.click(*tab.spot("fit_chart", x, 9))
    tab.shows("You left out row 452")
