from datetime import date, timedelta

import pytest

SECTION = "section Prices, promotions and holidays"


@pytest.fixture
def coffee(app):
    return app.example("Coffee, with a price rise").go("forecast").unfold(SECTION)


def work(app):
    return app.visitor.desk.shown


def test_the_example_shows_a_price_rise_against_the_baseline(coffee):
    assert "Price +5% from" in coffee.text
    assert "revenue" in coffee.text.lower()
    run = work(coffee).forecast_run
    # The figures were made with sales in proportion to the price to the power of −1.4.
    ratio = run.ahead.future["estimate"] / run.baseline.future["estimate"]
    assert ratio.iloc[[0, -1]].tolist() == pytest.approx([1, 1.05**-1.4], abs=0.015)


def test_a_change_added_twice_counts_once_and_can_be_undone(coffee):
    coffee.press("Remove").press("Add to the plan")
    assert "Type the change to Price first" in coffee.text
    coffee.type("Percent", "-2,5").press("Add to the plan").press("Add to the plan")
    assert work(coffee).forecast.plan["Price"].tolist() == pytest.approx([7.8] * 26)
    assert not work(coffee.press("Undo")).forecast_run.follows_plan


def test_plans_are_saved_renamed_and_loaded(coffee):
    coffee.type("Name this plan", "*Dear*").press("Save to compare").press("Save to compare")
    coffee.press("Remove").choose("Driver", "Promotion").choose("Becomes", "yes")
    coffee.press("Add to the plan").type("Name this plan", "*Dear*").press("Save to compare")
    assert [each.name for each in work(coffee).plans] == ["*Dear*", "*Dear* 2"]
    assert "Spring" in coffee.type("New name", "Spring").press("Load").text
    assert work(coffee).forecast.plan["Price"].iloc[-1] == pytest.approx(8.4)


def test_without_its_driver_a_plan_is_set_aside(coffee):
    coffee.press("Save to compare").set("multiselect", "What drives", [])
    assert coffee.text.count("“Price” is not a driver now") == 2


def test_holidays_that_do_not_help_are_not_kept(app):
    days = (date(2024, 7, 8) + timedelta(day) for day in range(54))  # none is a holiday
    app.upload("Day,Sales\n" + "".join(f"{day},{50 + day.day % 5}\n" for day in days))
    app.go("forecast").unfold(SECTION).choose("Public holidays", "United States")
    assert "Holidays (United States) were not kept" in app.text


def test_monthly_data_are_offered_no_holidays(app):
    rows = (f"{2020 + n // 12}-{n % 12 + 1:02}-01,{2 + n % 3},{90 - n % 7}" for n in range(30))
    app.upload("\n".join(["Month,Price,Sales", *rows]))
    app.go("forecast").unfold(SECTION).find("multiselect", "What drives")
    assert "Public holidays" not in [box.label for box in app.test.selectbox]
