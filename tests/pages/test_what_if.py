import pytest

SHOP = "Week,Price,Units\n" + "".join(
    f"{week},{price},{100 - 10 * price}\n"
    for week, price in enumerate([2, 4, 3, 5, 2, 6, 4, 3, 5, 6, 4, 4], 1)
)


@pytest.fixture
def shop(app):
    return (
        app.upload(SHOP)
        .choose("Predict from", "Price")
        .choose("What to predict", "Units")
        .go("what_if")
    )


def test_the_prediction_follows_the_input(shop):
    assert "When Price is 4, expect Units of about 60" in shop.text
    assert "about 45" in shop.type("Price", "5.5").text
    assert "not promises of cause" in shop.text


def test_goal_seek(shop):
    shop.unfold("section Goal seek").type("Target", "75")
    assert "Expect Units of 75 when Price is 2.5" in shop.text


def test_a_change_on_every_row_moves_the_total(shop):
    shop.unfold("section Change an input on every row")
    assert "changes from 720 by −24" in shop.text


def test_a_year_is_moved_by_years_and_never_by_a_percentage(app):
    app.example("Oil prices, 2001 to 2010").go("what_if")
    assert "Year +1 on all" in app.unfold("section Change an input on every row").text
    assert app.find("selectbox", "Measured in").options == ["units"]


def test_goal_seek_says_when_only_a_negative_price_would_do(shop):
    shop.unfold("section Goal seek").type("Target", "120")
    assert "looks impossible gives Units of 120: Price would have to be" in shop.text


def test_a_link_opens_the_forecast_with_the_inputs_as_drivers(shop):
    assert shop.press("with a plan for Price").visitor.desk.shown.outlook.drivers == ("Price",)
    labels = [each.label for each in shop.example("Student marks").go("what_if").test.button]
    assert not any("with a plan" in label for label in labels)


def saved(app):
    return {each.name: dict(each.inputs)["Price"] for each in app.visitor.desk.shown.scenarios}


def test_a_scenario_is_renamed_in_place_and_takes_no_name_twice(shop):
    shop.press("Save to compare").type("Price", "5").press("Save to compare")
    assert list(saved(shop.type("New name", " Usual "))) == ["Usual", "Scenario 2"]
    assert list(saved(shop.type("New name", ""))) == ["Usual", "Scenario 2"]
    assert saved(shop.type("New name", "Scenario 2")) == {"Scenario 2 (again)": 4, "Scenario 2": 5}


def test_a_scenario_is_loaded_back_into_the_inputs(shop):
    shop.type("Price", "5").press("Save to compare").type("Price", "2")
    shop.test.button("load scenario Scenario 1").click()
    assert shop.run().find("text_input", "Price").value == "5"


def test_the_baseline_takes_the_value_just_typed_and_is_reset(shop):
    shop.type("Price", "5").press("Save to compare").find("text_input", "Price").set_value("2")
    assert "**Difference:** −30" in shop.press("Make this the baseline").text
    assert "**Difference:** −10" in shop.press("Reset to typical values").text


def test_a_disabled_save_says_why(shop):
    for price in range(12):
        assert "Remove one to save another" not in shop.text
        shop.type("Price", str(price)).press("Save to compare")
    assert shop.find("button", "Save to compare").disabled
    assert "Remove one to save another" in shop.text


def test_pasted_rows_are_predicted(shop):
    shop.unfold("section Predict many at once").set("text_area", "Paste rows", "price\n3\n9")
    found = shop.test.dataframe[-1].value
    assert list(found["Units (estimate)"]) == pytest.approx([70, 10], abs=1e-9)


def test_pasted_rows_keep_their_columns_and_say_what_went_wrong(shop):
    rows = "Item;Price;low\nTea;3,5;1\nJam;4,5;2\nBun;n/a;3\nPie;2,5;4"
    shop.unfold("section Predict many at once").set("text_area", "Paste rows", rows)
    found, failed = (each.value for each in shop.test.dataframe)
    assert list(found) == [
        *("Item", "Price", "low"),
        *("Units (estimate)", "Units (95% low)", "Units (95% high)", "Note"),
    ]
    assert list(failed.index) == [4]
    assert "n/a" in failed.Reason[4]
    assert "1 row could not be predicted" in shop.text
    assert "decimal" in shop.text


def test_a_column_called_row_does_not_clash_with_the_row_numbers(shop):
    shop.unfold("section Predict many at once").set("text_area", "Paste", "Row,Price\nA,3\nB,5")
    found = shop.test.dataframe[-1].value
    assert (found.index.name, list(found.Row)) == ("Row in the file", ["A", "B"])


def test_a_warning_of_the_verdict_is_repeated(app):
    assert "bend" in app.example("Anscombe's quartet").go("what_if").text
