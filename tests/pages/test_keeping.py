"""No action on the pages loses work."""

import io

import xlsxwriter

from lr_core import Workspace
from pages.server.visitors import VISITORS

FIRST = "Day,Shop,Units,Price\n" + "".join(
    f"2024-0{n // 3 + 1}-{n + 13},{'AB'[n % 2]},{20 - 2 * n},{n}\n" for n in range(1, 9)
)
NEXT = FIRST + "2024-04-25,A,2,9\n"
STEPS = "section Filter, summarise, join or add a column"


def on_price(app, content=FIRST, name="first.csv"):
    app.upload(content, name).choose("What to predict", "Units")
    return app.choose("Predict from", "Price")


def test_every_source_keeps_its_choices(app):
    on_price(app)
    for number in range(5):
        app.upload(f"a,b\n1,{number}\n2,8\n4,9\n", f"other {number}.csv")
    assert "Units = 20 - 2 * Price" in app.choose("Data on show", "first.csv").text


def test_a_file_with_nothing_to_fit_does_not_take_the_screen(app):
    on_price(app).upload("Name\nAnn\nBo\n", "names.csv")
    assert "names.csv has nothing to fit" in app.text
    assert "Units = 20 - 2 * Price" in app.text
    assert "No column holds numbers" in app.press("Show it anyway").text


def test_a_refusal_can_be_dismissed(app):
    assert "was not opened" not in app.upload("", "empty.csv").press("Dismiss").text


def test_no_source_goes_until_the_user_lets_it(app, monkeypatch):
    on_price(app, FIRST + "\n" * 50_000)
    held = app.visitor.file_bytes + app.visitor.memo_bytes
    monkeypatch.setattr(VISITORS, "_held", {app.visitor.secret: app.visitor})
    monkeypatch.setattr(VISITORS, "most_bytes", held + 1000)
    app.upload("a,b\n1,2\n2,4\n4,8" + "\n" * 5000, "second.csv")
    assert "no room for second.csv" in app.text
    assert "Units = 20 - 2 * Price" in app.text
    assert "b = 2 * a" in app.press("Close first.csv").text


def test_undo_and_redo_work_from_another_page(app):
    on_price(app).choose("Predict from", "Units").go("data").press("Undo")
    assert "Units = 20 - 2 * Price" in app.go("fit").text
    assert "Price = 10 - 0.5 * Units" in app.go("forecast").press("Redo").go("fit").text


def test_y_outlasts_a_summary_by_category(app):
    on_price(app).go("data").unfold(STEPS).set("button_group", "Step", "Summarise")
    app.choose("For each", "Shop").press("Apply").press("Remove")
    assert "Units = 20 - 2 * Price" in app.go("fit").text


def test_work_on_an_example_outlasts_a_switch(app):
    app.go("what_if").press("Save to compare").example("Penguins").example("Student marks")
    assert "Scenario 1" in app.text


def test_next_months_file_is_offered_the_same_steps(app):
    on_price(app).choose("Predict from", "Units").upload(NEXT, "next.csv")
    app.press("Use the same steps and choices")
    assert "Price = 10 - 0.5 * Units" in app.text
    assert (app.visitor.desk.shown.source.name, app.visitor.desk.shown.line.scores.n) == (
        "next.csv",
        9,
    )


def test_the_uploader_opens_saved_work(app):
    saved = Workspace.of(FIRST.encode(), y="Price", x="Units", leave_out=[3]).save()
    app.find("file_uploader", "Your file").set_value(("w.bestfit", saved, "application/zip"))
    assert "You left out row 3." in app.run().text


def test_each_sheet_keeps_its_answers_and_choices(app):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for name in ("One", "Two"):
            sheet = book.add_worksheet(name)
            sheet.write_column(
                0, 0, ["Day", "01/02/2024", "03/04/2024", "02/07/2024", "11/05/2024"]
            )
            sheet.write_column(0, 1, [f"{name} a", 10, 14, 13, 30])
            sheet.write_column(0, 2, [f"{name} b", 5, 1, 9, 2])
    app.find("file_uploader", "Your file").set_value(("book.xlsx", file.getvalue(), "text/csv"))
    app.run().choose("What to predict", "One b").choose("Predict from", "Day").press("day first")
    app.go("data").unfold(STEPS).press("Apply").choose("Sheet", "Two")
    assert app.visitor.desk.shown.steps == ()
    text = app.choose("Sheet", "One").go("fit").text
    assert "One b = " in text
    assert "days since 1 Feb 2024" in text
    assert len(app.visitor.desk.shown.steps) == 1


def test_a_wrong_forecast_value_gets_its_message_beside_the_controls(app):
    app.upload("Year,y\n2001,3\n2002,-1\n2003,4\n2004,6\n").go("forecast")
    app.choose("Method", "Steady percentage growth")
    assert "needs values above zero" in app.text
    assert app.find("selectbox", "Method").value == "Steady percentage growth"


def test_an_open_question_is_not_headed_by_nothing_assumed(app):
    app.upload("Date,Sales\n01/02/2024,10\n03/04/2024,14\n02/07/2024,13\n11/05/2024,30\n")
    assert "nothing had to be assumed" not in app.go("data").text
