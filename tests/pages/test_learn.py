from urllib.parse import parse_qsl

import pytest

OIL = {"example": "oil_prices", "data": "mine"}


def link(app):
    return dict(parse_qsl(app.unfold("copy_link").test.code[0].value.partition("?")[2]))


def lesson(open_app, **query):
    app = open_app(**query).go("learn")
    app.test.query_params.update(query)
    return app.run()


def formulas(app):
    return " ".join(each.proto.body for each in app.test.get("html"))


def test_a_link_made_on_a_file_warns_both_teacher_and_pupil(open_app):
    teacher = lesson(open_app).upload("Sun,Growth\n1,2\n2,5\n4,8\n5,9\n")
    query = link(teacher)
    assert "Your 4 rows" in teacher.text
    assert "does not travel" in teacher.text
    assert "Save the file" in teacher.test.get("download_button")[0].proto.label

    pupil = lesson(open_app, **query)
    assert "does not carry a file" in pupil.text
    assert "The example's 30 rows" in pupil.text
    assert pupil.find("button_group", "Points").options == ["Built-in", "Example"]
    assert "does not carry" not in pupil.upload("a,b\n1,2\n2,5\n4,8\n").text


def test_a_link_names_the_example_and_the_settings(open_app):
    app = lesson(open_app, lesson="5").set("button_group", "Points", "mine")
    app.set("slider", "Degree", 4).press("Reshuffle").set("toggle", "Look beyond", True)
    settings = {"lesson": "5", "data": "mine", "degree": "4", "shuffle": "1", "beyond": "1"}
    assert link(app) == {"example": "student_marks"} | settings
    assert "does not" not in app.text
    opened = lesson(open_app, **link(app))
    assert opened.unfold("copy_link").text == app.text
    assert opened.find("slider", "Degree").value == 4


def test_an_x_is_put_into_the_line(open_app):
    app = lesson(open_app, lesson="2", **OIL).set("toggle", "Count the years", True)
    assert "40.66 + 1.92 × 18 = <b>75.22</b>" in formulas(app.type("Try x", "18"))
    assert "× 18 = <b>75.22</b>" in formulas(lesson(open_app, **link(app)))


def test_a_lesson_waits_while_another_page_is_on_show(open_app):
    app = lesson(open_app, lesson="3", show="anscombe")
    for page in ("fit", "learn"):
        app.test.query_params.clear()
        app.go(page)
    assert "four stories" in app.text


@pytest.mark.parametrize(("number", "junk"), [("2", "nan"), ("5", "-1e999"), ("5", "two")])
def test_a_damaged_setting_is_ignored(open_app, number, junk):
    settings = dict.fromkeys(["at", "formulas", "degree", "shuffle", "beyond"], junk)
    assert lesson(open_app, lesson=number, **settings).text == lesson(open_app, lesson=number).text


@pytest.mark.parametrize(
    ("number", "kind", "label", "value"),
    [
        ("1", "toggle", "Show the squares", False),
        ("2", "button_group", "Formulas", "notations"),
        ("3", "button_group", "Show", "anscombe"),
    ],
)
def test_a_link_opens_the_same_view_of_a_lesson(open_app, number, kind, label, value):
    app = lesson(open_app, lesson=number).set(kind, label, value)
    assert lesson(open_app, **link(app)).find(kind, label).value == value


def test_hiding_names_leaves_a_lesson_on_its_built_in_points(open_app):
    app = lesson(open_app, lesson="2")
    for hidden in (True, False):
        app.set("toggle", "Hide names", hidden)
        assert app.find("button_group", "Points").value == "built-in"
