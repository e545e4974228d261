from datetime import date, timedelta


def test_it_opens_on_a_seasonal_example(app):
    assert "season that repeats every 12 months" in app.go("forecast").text
    assert "Marks" in app.go("fit").text


def test_without_a_time_column_it_offers_row_order(app):
    app.example("Penguins").go("forecast")
    assert "has no time column" in app.text
    assert "for row" in app.press("Use the order of the rows").text


def test_an_end_before_the_history_ends_can_be_taken_back(app):
    app.example("Oil prices, 2001 to 2010").go("forecast").type("Or until", "2005")
    assert "already runs to 2010" in app.text
    assert "for 2012" in app.type("Or until", "2012").text


def test_repeats_and_empty_periods_can_be_changed(app):
    months = [1, 2, 3, 5, 6, 7, 8, 9, 9]
    app.upload("Month,Sales\n" + "".join(f"2024-{month:02}-01,10\n" for month in months))
    app.go("forecast").choose("Method", "Same as last time")
    assert "last value of Sales, 20" in app.choose("Rows in the same", "Add them up").text
    assert "last value of Sales, 10" in app.choose("Rows in the same", "Average them").text
    app.find("toggle", "Show the plain straight line").set_value(True)
    assert "straight line gives 10 " in app.choose("An empty", "Is missing").text
    assert "straight line gives 10 " not in app.choose("An empty", "Counts as zero").text


def test_days_roll_up_to_months_without_the_incomplete_last_one(app):
    days = (date(2024, 1, 1) + timedelta(day) for day in range(250))
    app.upload("Day,Sales\n" + "".join(f"{day},{1 + day.day % 2}\n" for day in days)).go("forecast")
    app.find("menu_button", "Roll up").click("Sum for each month")
    assert app.run().test.dataframe[0].value.index[0] == "Sep 2024"
    assert "incomplete" in app.text


def test_a_roll_up_keeps_the_assumed_step_and_fit_hears_of_the_unfinished_month(app):
    days = (date(2024, 1, 1) + timedelta(day) for day in range(250))
    app.upload("Day,Sales\n" + "".join(f"{day},{1 + day.day % 2}\n" for day in days)).go("forecast")
    app.unfold("section What if the future is different?").type("Step up", "5")
    app.find("menu_button", "Roll up").click("Sum for each month")
    assert "steps by +5%" in app.run().text
    assert "You left out row 9" in app.go("fit").press("Leave out the last month").text


def two_shops(y):
    sizes = {"A": 100, "B": 20}
    rows = (f"{2010 + n},{shop},{size + n}" for n in range(12) for shop, size in sizes.items())
    return "\n".join([f"Year,Shop,{y}", *rows])


def test_each_shop_has_its_own_forecast_and_they_add_up(app):
    app.upload(two_shops("Sales")).go("forecast").type("Or until", "2022")
    assert "All together: expect Sales of about 144" in app.choose("Forecast for each", "Shop").text
    assert "Shop B: expect Sales of about 32" in app.choose("Chart of", "B").text
    assert "Expect Sales of about 144" in app.choose("Forecast for each", "All rows together").text


def test_a_second_file_opens_on_its_total_and_not_on_the_last_files_shop(app):
    app.upload(two_shops("Sales")).go("forecast").choose("Forecast for each", "Shop")
    app.choose("Chart of", "B").upload(two_shops("Units sold"), "next.csv")
    assert "All together: expect Units sold" in app.choose("Forecast for each", "Shop").text


def test_it_asks_whether_rows_add_up_and_keeps_the_answer_when_another_choice_fails(app):
    app.upload(two_shops("Zq")).go("forecast")
    assert "be added up" in app.text and "Expect" not in app.text
    assert "Expect Zq of about 72" in app.press("Average them").type("Or until", "2022").text
    assert "already runs to 2021" in app.type("Or until", "2015").text


def test_an_unusual_last_month_can_be_counted_as_usual_and_judged_again(app):
    sales = [*(100 + n % 5 for n in range(35)), 1000]
    rows = (f"{2020 + n // 12}-{n % 12 + 1:02}-01,{each}" for n, each in enumerate(sales))
    app.upload("\n".join(["Month,Sales", *rows])).go("forecast")
    assert "Dec 2022 looks unusual" in app.text
    app.find("menu_button", "Count as usual").click("Dec 2022")
    assert "looks unusual" not in app.run().text
    assert "Dec 2022 looks unusual" in app.press("Judge 1 month again").text
