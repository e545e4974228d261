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


def test_a_change_on_every_row_is_taken_over_by_the_forecast(shop):
    shop.unfold("section Change an input on every row")
    assert "changes from 720 by −24" in shop.text
    assert "Units steps by −3.33%" in shop.press("Forecast with").text


def test_pasted_rows_are_predicted(shop):
    shop.unfold("section Predict many at once").set("text_area", "Paste rows", "price\n3\n9")
    found = shop.test.dataframe[-1].value
    assert list(found.estimate) == pytest.approx([70, 10], abs=1e-9)


def test_a_warning_of_the_verdict_is_repeated(app):
    assert "bend" in app.example("Anscombe's quartet").go("what_if").text
