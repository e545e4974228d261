from lr_core import Scenario, Workspace
from lr_core.table.steps import Edit, KeepRange, NewColumn, Summarise

HEAD = "Date,Shop,Units,Price"
JANUARY = ["2024-01-05,A,2,10", "2024-01-12,B,300,9", "2024-01-19,A,4,8", "2024-01-26,B,99,7"]
LATER = ["2024-02-02,A,6,6", "2024-02-09,B,7,5", "2024-03-01,B,8,4"]


def file(*rows, head=HEAD):
    return "\n".join([head, *rows]).encode()


def january(*rows, **choices):
    choices = {"steps": [Edit(3, "Units", 3)], "leave_out": [5]} | choices
    return Workspace.of(file(*(rows or JANUARY)), y="Units", x="Price", **choices)


def test_corrections_and_left_out_rows_follow_what_the_row_held():
    later = january().with_data(file(*LATER[::-1], *JANUARY[::-1]))
    assert (later.problems, later.leave_out) == ((), (5,))
    assert later.line.rows.actual.tolist() == [8, 7, 6, 4, 3, 2]


def test_a_row_that_is_gone_is_listed_and_no_other_takes_its_place():
    later = january().with_data(file(*LATER, JANUARY[0]))
    assert (later.steps, later.leave_out, len(later.problems)) == ((), (), 2)
    assert "Set Units in row 3 to 3" in later.problems[0]


def test_a_cell_that_was_mended_at_its_source_needs_no_correction():
    later = january().with_data(file(*(row.replace("300", "3") for row in JANUARY)))
    assert (later.steps, later.leave_out, later.problems) == ((), (5,), ())


def test_a_row_that_now_has_a_twin_is_not_guessed():
    later = january(steps=[]).with_data(file(*JANUARY, JANUARY[-1]))
    assert (later.leave_out, len(later.problems)) == ((), 1)


def test_row_numbers_in_the_file_do_not_hide_a_row():
    def numbered(*rows):
        return file(*(f"{at},{row}" for at, row in enumerate(rows, 1)), head=f"No,{HEAD}")

    work = Workspace.of(numbered(*JANUARY), y="Units", x="Price", leave_out=[5])
    assert work.with_data(numbered(*LATER, *JANUARY)).leave_out == (8,)


def test_a_missing_column_is_listed_and_not_guessed_afresh():
    steps = [NewColumn("Sales", "Units", "*", "Price"), KeepRange("Price", 5)]
    work = Workspace.of(file(*JANUARY), steps=steps)
    later = work.with_axes(["Price"], "Sales").with_data(file(*LATER, head="Date,Shop,Qty,Price"))
    assert (later.y, later.in_use.y, len(later.table.frame)) == ("Sales", None, 2)
    assert ["Sales" in each for each in later.problems] == [True, True]


def test_a_month_left_out_as_unfinished_is_not_left_out_once_it_is_whole():
    steps = [Summarise("Date", "sum", "month")]
    work = Workspace.of(
        file(*JANUARY, LATER[0]), steps=steps, y="Units", x="Date", leave_out=[1, 2]
    )
    later = work.with_data(file(*JANUARY, *LATER))
    assert later.leave_out == (1,)
    assert "1 Feb 2024" in later.problems[0]


def test_an_answer_about_dates_is_carried_and_a_lost_category_is_named():
    rows = ["01/02/2024,A,1,5", "03/04/2024,B,2,3", "02/07/2024,A,4,4", "11/05/2024,B,3,9"]
    work = january(
        *rows, steps=[], date_order={"Date": "mdy"}, scenarios=[Scenario("S", {"Shop": "B"})]
    )
    later = work.with_data(file(*(row.replace("B", "C") for row in rows)))
    assert later.table.frame.Date.dt.month.tolist() == [1, 3, 2, 11]
    assert "“S” sets Shop to “B”, which no row has now." in later.problems
