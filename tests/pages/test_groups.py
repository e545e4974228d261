from tests.present.test_groups import MANY, TWO


def shops(app, frame=TWO):
    app.upload(frame.to_csv(index=False))
    return app.choose("What to predict", "y").choose("Predict from", "x")


def switch(app, kind):
    return app.set("button_group", "Kind of lines", kind)


def test_a_table_without_groups_gets_no_new_control(app):
    assert "Separate lines for" not in [box.label for box in app.test.selectbox]
    assert not app.test.button_group


def test_one_click_moves_between_the_kinds_of_lines(app):
    assert "West: y = 51 - 3 * x" in shops(app).choose("Separate lines for", "Shop").text
    assert "share one slope" in switch(app, "parallel").text
    assert "one shared line, whatever the Shop" in switch(app, "one").text
    assert "with parallel lines for each Shop" in app.press("Undo").text


def test_a_category_added_as_a_predictor_says_that_its_lines_are_parallel(app):
    shops(app).set("multiselect", "More predictors", ["Shop"])
    assert "with parallel lines for each Shop" in app.text
    assert "y = 50.5 - 0.5 * x" in switch(app, "one").text
    assert "East rises while West does not" in switch(app, "separate").text


def test_what_if_and_goal_seek_follow_a_numbered_groups_own_line(app):
    shops(app, MANY).choose("Separate lines for", "Shop").go("what_if")
    assert "of about 66.0" in app.choose("Shop", "108").type("x", "4").text
    assert "when x is 6" in app.unfold("section Goal seek").type("Target y", "70").text


def test_weights_can_be_estimated_and_an_exponential_offers_no_origin(app):
    app.unfold("options").choose("Weights", "Estimated from the misses")
    assert app.visitor.desk.shown.line.scatter is not None
    app.choose("Shape", "Exponential curve")
    assert "Through the origin" not in [toggle.label for toggle in app.test.toggle]
