MESSY = "Shop report\n\nDay;Units;Price\n1;2;1,5\n2;abs;2,5\n3;7;2,5\n4;9;3,5\n5;10;4,5\n6;14;5,5\n"
STEPS, SETTINGS = (
    "section Filter, summarise, join or add a column",
    "section Change how the file is read",
)


def test_the_page_gives_each_type_and_each_row_left_out(app):
    app.upload(MESSY).go("data")
    assert "Of 6 rows, 5 used to fit Units and 1 left out" in app.text
    *_, columns, left_out = (each.value for each in app.test.dataframe)
    assert list(columns.Type) == ["number"] * 3
    assert list(left_out.index) == [5]
    assert "abs" in left_out.Reason[5]


def test_a_step_is_listed_followed_and_undone(app):
    app.upload(MESSY).go("data").unfold(STEPS).type("From", "4").press("Apply")
    assert "Keep Day from 4" in app.text
    assert "Units = -1.5 + 2.5 * Day" in app.go("fit").text
    assert "6 rows and 3 columns" in app.go("data").press("Undo").text


def test_a_step_that_fails_changes_nothing(app):
    app.upload(MESSY).go("data").unfold(STEPS).type("From", "40").press("Apply")
    assert "leaves no rows" in app.text
    assert app.visitor.desk.shown.steps == ()


def test_an_assumption_can_be_overruled(app):
    app.upload("Class,Hours,Marks\n1,2,30\n2,3,45\n1,4,50\n2,6,75\n1,7,70\n2,8,95\n").go("data")
    app.unfold(SETTINGS).choose("Column", "Class").choose("Type", "Text or category")
    assert list(app.test.dataframe[-1].value.Type) == ["text", "number", "number"]
    assert "5 used" in app.set("text_input", "missing", "45").text
