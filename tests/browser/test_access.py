import pytest
from axe_playwright_python.sync_playwright import Axe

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


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(new_tab, scheme):
    tab, faults = new_tab(color_scheme=scheme, reduced_motion="reduce"), []
    for path, folds in VIEWS.items():
        tab.open(path)
        for fold in folds:
            tab.click_text(fold)
        tab.page.mouse.move(0, 0)
        tab.page.wait_for_function("document.getAnimations().every(a => a.playState !== 'running')")
        found = Axe().run(tab.page).response["violations"]
        grave = [each for each in found if each["impact"] in ("serious", "critical")]
        faults += [(path, each["id"], each["nodes"][0]["html"]) for each in grave]
    assert faults == []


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
