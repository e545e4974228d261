import numpy as np

from tests.analysis.test_explore import houses

HOUSES = houses().assign(Ln=lambda frame: np.log(frame.Price).round(4)).to_csv(index=False)
BUILDER = "section Build a model from several columns"


def test_the_page_names_the_leader_and_sets_apart_what_restates_y(app):
    text = app.upload(HOUSES).go("explore").text
    assert "Price goes most closely with Area" in text
    assert "Ln is Price as a logarithm" in text


def test_nothing_is_ticked_for_the_user_and_ticks_make_the_model(app):
    app.upload(HOUSES).go("explore").unfold(BUILDER)
    assert not any(box.value for box in app.test.checkbox)
    app.set("checkbox", "Age", True).set("checkbox", "View", True)
    assert app.visitor.desk.shown.choices.x == ("Age", "View")


def test_the_lists_of_x_follow_the_ranking(app):
    app.upload(HOUSES)
    assert app.find("selectbox", "Predict from").options == [
        "Area",
        "View",
        "Age",
        "Far",
        "Ln",
        "Price",
    ]
    assert app.find("multiselect", "More predictors").options == ["View", "Age", "Far", "Ln"]


def test_a_guessed_x_follows_y_and_a_chosen_one_stays(app):
    app.upload(
        "a,b,c,d\n"
        + "".join(f"{n % 7},{n % 5},{n % 7 * 3 + n % 2},{n % 5 * 4 + n % 3}\n" for n in range(40))
    )
    assert app.choose("What to predict", "c").visitor.desk.shown.choices.x == ("a",)
    assert app.choose("What to predict", "d").visitor.desk.shown.choices.x == ("b",)
    app.choose("Predict from", "a").choose("What to predict", "b")
    assert app.visitor.desk.shown.choices.x == ("a",)
