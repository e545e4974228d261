import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driving import serving

DOUBLES = "a,b\n1,2\n2,4\n4,8\n5,10\n"
KEEP_THE_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(...given) { super(...given); window.socket = this; }
}"""


def button(tab, name):
    return tab.page.get_by_role("button", name=name)


def double_click(tab, x, y):
    """At a person's pace, so that the page has time to answer the first click."""
    tab.page.mouse.move(x, y)
    for count in (1, 2):
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        tab.page.wait_for_timeout(250)
    return tab.settle()


def double_press(tab, target):
    target.first.scroll_into_view_if_needed()
    box = target.first.bounding_box()
    return double_click(tab, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def asks_before_leaving(tab):
    asked = []

    def stay(dialog):
        asked.append(dialog.type)
        dialog.dismiss()

    tab.page.on("dialog", stay)
    tab.page.evaluate("location.reload()")
    tab.page.wait_for_timeout(300)
    tab.page.remove_listener("dialog", stay)
    tab.shows("Export").settle()
    return asked == ["beforeunload"]


def go_offline_and_back(tab, for_ms):
    app = tab.page.get_by_test_id("stApp")
    tab.page.context.set_offline(True)
    tab.page.evaluate("socket.close()")
    expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    tab.page.wait_for_timeout(for_ms)
    tab.page.context.set_offline(False)
    expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")
    return tab.settle()


@pytest.fixture(scope="module")
def shared_server():
    """It is served to others, and forgets a lost connection's session in a second."""
    environment = {
        "STREAMLIT_SERVER_ALLOWED_HOSTS": "127.0.0.1 bestfit.school.example",
        "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1",
    }
    with serving(environment=environment) as (address, _):
        yield address


def test_a_new_tab_offers_a_closed_tabs_work_to_the_same_browser_only(new_tab):
    first = new_tab().open().upload("mine.csv", DOUBLES)
    second = new_tab(beside=first)
    first.page.close()
    expect(button(new_tab().open().shows("Marks"), "Continue with")).to_have_count(0)
    second.open().shows("Marks").press("Continue with mine.csv").shows("b = 2 * a")
    expect(button(second, "Continue with")).to_have_count(0)
    second.page.reload()
    second.shows("b = 2 * a")


def test_a_shared_server_offers_nothing_and_leaves_no_secret(new_tab, shared_server):
    first = new_tab(at=shared_server).open().upload("mine.csv", DOUBLES)
    secret = first.page.evaluate("JSON.parse(sessionStorage.bestfit).secrets[0]")
    assert secret not in str(first.page.context.storage_state())
    second = new_tab(beside=first, at=shared_server).open().shows("Marks")
    expect(button(second, "Continue with")).to_have_count(0)


def test_closing_asks_while_pasted_data_are_unsaved(tab):
    tab.open().upload("mine.csv", DOUBLES).press("Paste or type data")
    tab.page.get_by_role("dialog").locator("textarea").fill("p\tq\n1\t3\n2\t6\n4\t12")
    tab.press("Use pasted data").shows("q = 3 * p").choose("Data on show", "mine.csv")
    assert asks_before_leaving(tab)
    with tab.choose("Data on show", "Pasted data").press("Export").page.expect_download() as saved:
        tab.press("Save my work")
    assert not asks_before_leaving(tab)
    assert asks_before_leaving(tab.type("p", 3))
    tab.press("Undo").upload("again.bestfit", saved.value.path().read_bytes())
    assert not asks_before_leaving(tab)


def test_the_first_upload_after_a_long_time_offline_counts(new_tab, shared_server):
    tab = new_tab(at=shared_server)
    tab.page.add_init_script(KEEP_THE_SOCKET)
    go_offline_and_back(tab.open().upload("mine.csv", DOUBLES), 1500).shows("b = 2 * a")
    tab.upload("next.csv", "c,d\n1,3\n2,6\n4,12\n").shows("d = 3 * c")
    go_offline_and_back(tab, 1500).choose("Data on show", "mine.csv").shows("b = 2 * a")


def test_a_dialog_outlasts_a_lost_connection(tab):
    tab.page.add_init_script(KEEP_THE_SOCKET)
    tab.open().press("Paste or type data")
    tab.page.get_by_role("dialog").locator("textarea").fill("p\tq\n1\t3\n2\t6\n4\t12")
    go_offline_and_back(tab, 0).press("Use pasted data").shows("q = 3 * p")


def test_a_double_click_on_a_button_acts_once(tab):
    tab.open().upload("mine.csv", DOUBLES).go("Data").click_text("Filter, summarise")
    for most in (4, 2):
        double_press(tab.type("Up to", most), button(tab, "Apply"))
    steps = button(tab, "Remove")
    expect(steps).to_have_count(2)
    for name, left in (("Undo", 1), ("Redo", 2), ("Remove", 1)):
        double_press(tab, button(tab, name))
        assert steps.count() == left


def test_a_double_click_on_a_point_leaves_no_row_out(tab):
    tab.open().upload("mine.csv", DOUBLES)
    double_click(tab, *tab.spot("fit_chart", 2, 4)).page.wait_for_timeout(500)
    # One Undo takes back the upload, so the row was not left out and put back either.
    tab.settle().shows("4 of 4 rows used").press("Undo").shows("Marks")


def test_no_way_out_of_a_zoom_loses_rows(tab):
    x, other, noise = np.random.default_rng(0).normal(size=(3, 200_000)).round(4)
    y = (x + noise).round(4)
    tab.open().upload("crowd.csv", "a,c,b\n" + "\n".join(map("{},{},{}".format, x, other, y)))
    chart = tab.page.locator(".st-key-fit_chart")

    def zoom():
        tab.drag(tab.spot("fit_chart", 2.6, 0), tab.spot("fit_chart", 3.6, 5))
        expect(chart).not_to_contain_text("density")
        return tab.settle()

    def draws_every_row():
        expect(chart).to_contain_text("density")
        tab.settle().shows("200,000 of 200,000 rows used")
        drawn = tab.traces("fit_chart")[0]
        return drawn["type"] == "heatmap" and min(drawn["x"]) < -3 < 3 < max(drawn["x"])

    point = next(trace for trace in zoom().traces("fit_chart") if trace["rows"])
    double_click(tab, *tab.spot("fit_chart", point["x"][0], point["y"][0]))
    assert draws_every_row()
    zoom().choose("Predict from (x)", "c").press("Undo")
    assert draws_every_row()
    zoom().press("Redo").press("Undo")
    assert draws_every_row()
    zoom().choose("Data on show", "Example: Penguins").choose("Data on show", "crowd.csv")
    assert draws_every_row()
