import numpy as np
import pandas as pd
import pytest


def test_monthly_petrol_is_fitted_on_last_months_change_in_daily_oil(tab):
    days = pd.bdate_range("2020-01-01", "2023-12-31")
    oil = pd.Series(70 + np.random.default_rng(3).normal(size=len(days)).cumsum(), days).round(2)
    oil = oil[days.day <= 12]  # so that the dates can be read two ways
    rise = oil.resample("MS").mean().diff().shift()
    petrol = (150 + 2 * rise.fillna(0) + np.sin(range(48))).round(1).rename_axis("Month")
    tab.open().upload("petrol.csv", petrol.to_frame("Petrol").to_csv(date_format="%Y-%m"))
    tab.go("Data").click_text("Filter, summarise").click_text("Join a file")
    content = oil.rename_axis("Date").to_frame("Oil").to_csv(date_format="%d/%m/%Y").encode()
    file = {"name": "oil.csv", "mimeType": "text/csv", "buffer": content}
    tab.main.locator("input[type=file]").set_input_files(file)
    tab.shows("oil.csv has")
    tab.main.get_by_test_id("stRadio").get_by_text("2 Jan 2020").click()
    tab.settle()
    tab.choose("Several rows match", "mean")
    tab.press("Apply").shows("48 of 48 rows matched oil.csv, by calendar month")
    tab.click_text("Change or lag").choose("Of", "Oil").press("Apply")
    tab.choose("Work out the", "earlier value").choose("Of", "Oil change").press("Apply")
    tab.go("Fit")
    box = tab.page.locator(".st-key-pick_x").get_by_role("combobox")
    box.fill("Oil change before")
    tab.page.get_by_role("option", name="Oil change before").click()
    tab.settle()
    points = next(each for each in tab.traces("fit_chart") if len(each["x"]) == 46)
    assert points["x"] == pytest.approx(rise.iloc[2:].tolist(), abs=1e-4)
    assert points["y"] == pytest.approx(petrol.iloc[2:].tolist(), abs=1e-4)
