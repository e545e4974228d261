import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("path", ["/what-if", "/forecast"])
def test_a_page_opened_cold_shows_a_chart(tab, path):
    assert tab.open(path).traces("main_chart")


def test_the_oil_example_is_forecast_to_2018(tab):
    tab.open("/forecast").choose("Data on show", "Example: Oil prices, 2001 to 2010")
    tab.type("How many years ahead", 3).shows("for 2013").type("Or until", 2018)
    tab.shows("The plain straight line gives 75.22 for 2018")
    (straight,) = (each for each in tab.traces("main_chart") if each["name"] == "Straight line")
    assert (straight["x"][-1], straight["y"][-1]) == (2018, pytest.approx(75.22, abs=1e-9))
    tab.choose("Method", "Straight line").shows("70.07 to 80.37")


def test_a_season_is_carried_forward(tab):
    rows = [
        f"{2018 + n // 12}-{n % 12 + 1:02},{100 + n % 5 + 80 * (n % 12 == 6)}" for n in range(60)
    ]
    tab.open("/forecast").upload("visits.csv", "\n".join(["Month,Visits", *rows]))
    tab.shows("season that repeats every 12 months", "Track record", "same as last time")
    (ahead,) = (each for each in tab.traces("main_chart") if each["name"] == "Forecast")
    assert ahead["x"][ahead["y"].index(max(ahead["y"]))] == "2023-07-01"
    assert tab.click_text("Trend and season apart").traces("season_chart")


def test_folding_a_section_keeps_its_inputs_and_a_paste_replaces_an_upload(tab):
    tab.open("/what-if").upload("shop.csv", "Price,Units\n2,80\n4,60\n3,70\n6,40\n5,50")
    tab.click_text("Goal seek").type("Target Units", 75).click_text("Predict many at once")
    file = {"name": "plan.csv", "mimeType": "text/csv", "buffer": b"Item,Price\nTea,1.5\nJam,2.5"}
    tab.main.locator("input[type=file]").set_input_files(file)
    tab.shows("Using the rows of plan.csv")
    for title in ["Goal seek", "Predict many at once"] * 2:
        tab.click_text(title)
    tab.shows("when Price is 2.5", "Using the rows of plan.csv", "Tea")
    tab.type("Paste rows of inputs, with their names in the first line", "Item,Price\nBun,3\nPie,4")
    expect(tab.main.locator("table")).to_contain_text("Bun")
    expect(tab.main).not_to_contain_text("plan.csv")


def test_two_scenarios_are_compared(tab):
    rows = [
        f"{price},{ads},{50 - 4 * price + 2 * ads}" for price in (1, 2, 3) for ads in (0, 5, 10)
    ]
    tab.open("/what-if").upload("shop.csv", "\n".join(["Price,Ads,Sales", *rows]))
    tab.choose("Predict from", "Price")
    tab.click_text("Options").choose("More predictors", "Ads").page.keyboard.press("Escape")
    tab.type("Ads", 8).type("Name this scenario", "Louder").press("Save to compare")
    tab.type("Price", 3).type("Name this scenario", "Louder and dearer").press("Save to compare")
    cards = tab.page.locator(".st-key-scenarios")
    for text in ("Louder and dearer", "Difference: +6", "Difference: +2"):
        expect(cards).to_contain_text(text)
    bars = [each["y"] for each in tab.traces("contribution_chart")]
    assert bars == [pytest.approx([0, 6], abs=1e-9), pytest.approx([-4, 6], abs=1e-9)]
