import io
from zipfile import ZipFile

from lr_core import Workspace
from lr_core.table.steps import Edit
from lr_core.workspace.masking import masked

# Every private word has "Zq" in it: in a title, a name, a repeated name and an unreadable cell.
ROWS = [
    f"Zq{chr(97 + at)},{7700 + 3 * at},Zq{'ab'[at % 2]},{at % 7 + 1},{30 + 5 * (at % 7) + at % 3}"
    for at in range(24)
]
MARKS = "\n".join(
    ["Class of Zqteacher", "", "Pupil,Pupil ID,Tutor,Hours,Marks", *ROWS, "Zqlast,7999,Zqa,3,Zqill"]
)


def everything_sent(app):
    return b"".join(
        each.proto.SerializeToString() for each in app.test._tree if getattr(each, "proto", None)
    )


def test_no_page_is_sent_a_name_until_they_are_shown_again(app):
    app.upload(MARKS).go("data")
    before = app.visitor.desk
    assert b"Zq" in everything_sent(app)
    app.set("toggle", "Hide names", True)
    for page in ("fit", "explore", "what_if", "forecast", "learn", "data"):
        assert b"Zq" not in everything_sent(app.go(page)), page
    assert b"Pupil 24" in everything_sent(app)
    assert "Undo" not in [button.label for button in app.test.button]
    app.set("toggle", "Hide names", False)
    assert app.visitor.desk == before


def test_the_masked_copy_has_the_same_fit_and_saves_no_name():
    steps = [Edit(5, "Pupil", "Zqnew"), Edit(6, "Marks", 50)]
    work = Workspace.of(MARKS.encode(), steps=steps, x="Hours", y="Marks", leave_out=[8])
    copy = masked(work)
    assert copy.line.scores.rmse == work.line.scores.rmse
    assert copy.table.frame["Pupil ID"].iloc[1] == "Pupil ID 2"
    saved = ZipFile(io.BytesIO(copy.save()))
    assert b"Zq" not in saved.read("data") + saved.read("bestfit.json")
    assert "Zq" not in Workspace.open(copy.save()).table.frame.to_csv()
