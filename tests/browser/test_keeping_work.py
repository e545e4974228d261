import time

from playwright.sync_api import expect

from tests.browser.driving import serving

TYPO = "x,y\n1,3\n2,500\n3,7\n4,9\n5,11\n9,90\n"


def correct_cell(tab, row, value):
    """The grid is a canvas, so the last column's cell is found by its place."""
    grid = tab.main.get_by_test_id("stDataFrame").first
    grid.scroll_into_view_if_needed()
    box = grid.bounding_box()
    tab.page.mouse.click(box["x"] + box["width"] - 60, box["y"] + 35 * row + 18)
    return enter(tab, value)


def enter(tab, value):
    tab.settle().page.keyboard.press("Enter")
    editor = tab.page.locator("#portal :is(input, textarea)")
    editor.fill(str(value))
    tab.settle()
    editor.press("Enter")
    return tab.settle()


def test_a_correction_and_a_filter_survive_a_reload(tab):
    tab.open().upload("typo.csv", TYPO).go("Data")
    correct_cell(tab, 2, 5).shows("Set y in row 3 to 5")
    tab.click_text("Filter, summarise").type("Up to", 5).press("Apply").go("Fit")
    tab.shows("y = 1 + 2 * x", "5 of 6 rows used")
    for _ in range(2):
        tab.page.reload()
        tab.shows("y = 1 + 2 * x", "5 of 6 rows used")
    assert tab.page.url == f"{tab.address}/"


def test_the_grid_follows_one_correction_after_another_and_an_undo(tab):
    tab.open().upload("typo.csv", TYPO).go("Data")
    grid = tab.main.get_by_test_id("stDataFrame").first.element_handle()
    correct_cell(correct_cell(tab, 2, 5), 6, 19).shows(
        "1. Set y in row 3 to 5", "2. Set y in row 7 to 19"
    )
    assert grid.evaluate("grid => grid.isConnected")
    tab.press("Remove").shows("1. Set y in row 7 to 19")
    expect(tab.main.get_by_test_id("glide-cell-2-1").first).to_have_text("500")


def paste(tab, text):
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    tab.settle().page.keyboard.press("Control+V")
    return tab.settle()


def cell(scope, column, row):
    return scope.get_by_test_id(f"glide-cell-{column}-{row}").first


def test_a_paste_is_read_as_the_file_was_and_is_one_change(tab):
    days = "".join(f"{day}/03/2024,{day}.5\n" for day in range(20, 26))
    tab.open().upload("days.csv", f"Day,y\n{days}").go("Data")
    grid = tab.main.get_by_test_id("stDataFrame").first
    grid.click(position={"x": grid.bounding_box()["width"] / 2, "y": 53})
    paste(tab, "04/03/2024\t2291,38\nsoon\t2.5e-3\n22/03/2024\t45%").shows(
        "Set Day in row 2 to 4 Mar 2024",
        "Set y in row 2 to 2291.38",
        "Set y in row 3 to 0.0025",
        "Set y in row 4 to 45",
        "Day in row 3 was not changed",
    )
    expect(tab.main).not_to_contain_text("Set Day in row 4")
    expect(cell(tab.main, 1, 1)).to_have_text("21 Mar 2024")
    tab.press("Undo")
    expect(tab.main).not_to_contain_text("in row")
    expect(cell(tab.main, 2, 0)).to_have_text("20.5")


def test_a_corrected_15_stays_15_as_text(tab):
    correct_cell(tab.open().upload("typo.csv", TYPO).go("Data"), 2, 15)
    tab.click_text("Change how the file is read").choose("Column", "y")
    tab.choose("Type", "Text or category")
    expect(cell(tab.main, 2, 1)).to_have_text("15")


def test_predict_takes_a_decimal_comma_and_names_what_it_cannot_read(tab):
    tab.open().upload("double.csv", "x,y\n1,2\n2,4\n4,8\n").go("What if")
    tab.type("x", "0,5").shows("When x is 0.5")
    tab.type("x", "half").shows("“half” is not a number", "When x is 0.5")
    tab.press("Undo")
    expect(tab.main.get_by_role("textbox", name="x", exact=True)).not_to_have_value("half")


def type_grid(tab, row):
    """Opens the Type grid at the first cell of a row."""
    tab.press("Paste or type data").page.get_by_role("tab", name="Type").click()
    grid = tab.settle().page.get_by_role("dialog").get_by_test_id("stDataFrame")
    grid.click(position={"x": 80, "y": 35 * row + 18})
    return tab


def test_typed_data_can_be_added_to_and_keep_their_corrections(tab):
    paste(type_grid(tab.open(), 2), "1\t2\n2\t400\n3\t6").press("Use typed data").go("Data")
    correct_cell(tab, 2, 4).shows("Set y in row 3 to 4").go("Fit")
    type_grid(tab, 5)
    expect(cell(tab.page.get_by_role("dialog"), 2, 2)).to_have_text("4")
    paste(tab, "5\t10").press("Use typed data").shows("y = 2 * x", "4 of 4 rows used")
    tab.press("Undo").shows("y = 2 * x", "3 of 3 rows used")

    paste(type_grid(tab, 2), "1\t3\n2\t6\n3\t9").press("Use typed data").shows("y = 3 * x")
    tab.choose("Data on show", "Typed data").shows("y = 2 * x")


def test_a_paste_wider_than_the_type_grid_is_said_to_be_cut(tab):
    paste(type_grid(tab.open(), 1), "\t".join(map(str, range(40))))
    expect(tab.page.get_by_role("dialog")).to_contain_text("anything pasted beyond it is cut")


def test_two_tabs_and_two_visitors_keep_apart(new_tab):
    first = new_tab().open().upload("first.csv", "a,b\n1,2\n2,4\n4,8\n")
    second = (
        new_tab(beside=first).open().shows("Marks").upload("second.csv", "c,d\n1,3\n2,6\n4,12\n")
    )
    new_tab().open().shows("Marks")
    for tab, equation in ((first, "b = 2 * a"), (second, "d = 3 * c")):
        tab.page.reload()
        tab.shows(equation)


def test_work_that_is_gone_is_said_to_be_gone(new_tab):
    with serving(environment={"BESTFIT_HOLD_MINUTES": "0"}) as (address, _):
        tab = new_tab(at=address).open().upload("mine.csv", TYPO)
        tab.page.goto("about:blank")
        time.sleep(7)  # past the server's next sweep
        tab.open().shows("no longer held")
        expect(tab.main).not_to_contain_text("Marks")


def test_the_address_of_an_example_restores_its_page_and_choices(new_tab):
    teacher = new_tab().open().choose("Data on show", "Example: Oil prices, 2001 to 2010")
    teacher.go("What if").type("Year", 2018).shows("75.22")
    pupil = new_tab()
    pupil.page.goto(teacher.page.url)
    pupil.shows("When Year is 2018, expect Price of about 75.22")

    teacher.upload("mine.csv", TYPO)
    assert teacher.page.url == f"{teacher.address}/what-if"
    teacher.page.go_back()
    teacher.shows("y = 158.83 - 13.875 * x")
    teacher.page.go_forward()
    teacher.shows("expect y of about")


def test_data_can_be_pasted(tab):
    tab.open().press("Paste or type data")
    tab.page.get_by_role("dialog").locator("textarea").fill("Länge\tMasse\n1\t2,5\n2\t5\n4\t10")
    tab.press("Use pasted data").shows("Masse = 2.5 * Länge")


def test_the_command_opens_its_file(new_tab, tmp_path):
    (tmp_path / "given.csv").write_text("a,b\n1,2\n2,4\n4,8\n")
    with serving(str(tmp_path / "given.csv")) as (address, _):
        new_tab(at=address).open().shows("b = 2 * a", "given.csv")
