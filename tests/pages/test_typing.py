from datetime import date

COMMAS = "Dose;Effect\n1,5;3\n2,5;5\n3,5;7\n5,5;11\n"
DAYS = "Day,Sales\n" + "".join(f"{day}/02/2024,{day * 2}\n" for day in range(13, 29))
STEPS = "section Filter, summarise, join or add a column"


def test_a_box_reads_and_shows_the_files_decimal_mark_and_follows_undo(app):
    app.upload(COMMAS).type("Dose", "0,5").type("Dose", "1234e-3")
    assert app.visitor.desk.shown.case == (("Dose", 1.234),)
    assert app.find("text_input", "Dose").value == "1,234"
    assert app.press("Undo").find("text_input", "Dose").value == "0,5"


def test_what_cannot_be_read_gets_a_message_and_changes_nothing(app):
    before = app.upload(COMMAS).type("Dose", "2").visitor.desk
    assert "“two” is not a number" in app.type("Dose", "two").text
    assert app.visitor.desk is before
    assert "is not a number" not in app.press("Undo").text


def test_a_filter_takes_dates_in_the_files_order(app):
    app.upload(DAYS).go("data").unfold(STEPS).type("Up to", "never")
    assert "never" in app.text
    assert app.find("button", "Apply").disabled
    app.type("Up to", "04/03/2024").press("Apply")
    assert app.visitor.desk.shown.steps[0].high == date(2024, 3, 4)


def test_the_forecast_takes_a_date_and_only_a_whole_count(app):
    app.upload(DAYS).go("forecast").type("Or until", "04/03/2024")
    assert app.find("text_input", "How many").value == "5"
    assert "not a whole number" in app.type("How many", "0,5").text
    assert len(app.visitor.desk.shown.forecast.periods) == 5


def test_saving_an_unchanged_case_again_adds_nothing(app):
    app.upload(COMMAS).go("what_if").press("Save to compare").press("Save to compare")
    assert len(app.visitor.desk.shown.scenarios) == 1
    assert len(app.type("Dose", "9").press("Save to compare").visitor.desk.shown.scenarios) == 2


def test_an_open_section_changes_nothing_and_so_leaves_redo(app):
    before = app.upload(COMMAS).go("what_if").visitor.desk
    assert app.unfold("section Change an input on every row").visitor.desk is before
    app.type("Change by", "7,5%").press("Undo").press("Redo")
    assert app.visitor.desk.shown.shift.amount == 7.5


def test_pasted_cases_follow_the_files_date_order(app):
    app.upload(DAYS).go("what_if").unfold("section Predict many at once")
    app.set("text_area", "Paste rows", "Day\n04/03/2024\n02/07/2024")
    found = app.test.dataframe[-1].value.filter(like="(estimate)").squeeze()
    assert found.round().tolist() == [66, 306]
