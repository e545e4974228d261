from playwright.sync_api import expect

from tests.browser.accessibility import axe_faults

VIEWS = {
    "/?example=penguins": ["Options", "Details"],
    "/data": ["Change how the file is read", "Filter, summarise"],
    '/what-if?example=student_marks&case=[["Hours",12]]': ["Save to compare", "Goal seek"],
    "/forecast?example=brent_monthly": ["What if the future"],
    '/?example=penguins&options={"by":"Species"}': [],
    "/explore?example=ice_cream": ["Build a model"],
    "/forecast?example=coffee_sales": ["Prices, promotions"],
    "/learn?lesson=1": [],
    "/learn?lesson=5": [],
}
SHOPS = "Month,Shop,Sales\n" + "".join(
    f"2024-{month:02},{shop},{size + 3 * month + month * size % 7}\n"
    for month in range(1, 13)
    for shop, size in (("North", 40), ("South", 65))
)
RAIN = "Month,Rain\n" + "".join(f"2024-{1 + row // 2:02},{50 + row % 5}\n" for row in range(24))


def test_axe_finds_nothing_on_any_page(tab):
    for path, folds in VIEWS.items():
        tab.open(path)
        for fold in folds:
            tab.click_text(fold)
        assert axe_faults(tab) == [], path


def test_axe_finds_nothing_in_the_panels_that_a_file_leads_to(tab):
    tab.open("/learn?lesson=2").upload("shops.csv", SHOPS)
    tab.type("Try x =", 18).press("Copy link")
    expect(tab.page.get_by_text("does not travel")).to_be_visible()
    assert axe_faults(tab.shows("× 18")) == []

    tab.go("Data").click_text("Filter, summarise").click_text("Join a file")
    file = {"name": "rain.csv", "mimeType": "text/csv", "buffer": RAIN.encode()}
    tab.main.locator("input[type=file]").set_input_files(file)
    assert axe_faults(tab.shows("Several rows match").settle()) == []

    tab.go("Forecast").choose("Forecast for each", "Shop")
    assert axe_faults(tab.shows("Chart of")) == []

    tab.go("Fit").click_text("Hide names").press("Export")
    expect(tab.page.get_by_text("This is a copy")).to_be_visible()
    assert axe_faults(tab) == []

    tab.press("Figure").page.get_by_role("img", name="Preview of the figure").wait_for()
    assert axe_faults(tab) == []
    expect(tab.page.get_by_role("dialog", name="Figure")).to_be_visible()


def test_no_page_is_wider_than_a_phone(new_tab):
    tab = new_tab(viewport={"width": 375, "height": 700}, is_mobile=True, has_touch=True)
    for path in VIEWS:
        assert tab.open(path).main.evaluate("main => main.scrollWidth <= main.clientWidth"), path


def test_a_column_and_a_prediction_are_chosen_by_keyboard_alone(tab):
    keys = tab.open("/?example=penguins").page.keyboard

    def tab_to(label):
        for _ in range(60):
            keys.press("Tab")
            if tab.page.evaluate("document.activeElement.ariaLabel") == label:
                return keys.press("ControlOrMeta+a")
        raise AssertionError(f"Tab never reaches {label}")

    tab_to("Predict from (x)")
    keys.type("Body")
    tab.settle()
    keys.press("Enter")
    tab.shows("When Body mass (g) is").settle()
    tab_to("Body mass (g)")
    keys.type("9000\n")
    tab.shows("outside the data")
