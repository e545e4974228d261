import pytest
from playwright.sync_api import expect

# Of the built-in marks, from numpy.polyfit.
BEST_TOTAL, BEST_SLOPE = 596.9, 6.47
OVERFLOW = "main => [main.scrollHeight - main.clientHeight, main.scrollWidth - main.clientWidth]"
TITLES = ["Fit it by eye", "The working", "What R² means", "One point can pull", "Overfitting"]


def grips(tab):
    return tab.page.locator(".st-key-main_chart .lesson-grip")


def centre(grip):
    box = grip.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def figure(tab, label):
    return tab.page.locator(".lesson-readings > span", has_text=label).locator("b")


def reading(tab, label):
    return float(figure(tab, label).inner_text().replace(",", "").replace("−", "-"))


def pick(tab, option):
    tab.page.get_by_role("radio", name=option).click()
    return tab.settle()


def test_a_dragged_line_changes_the_total_but_never_beats_the_best(tab):
    tab.open("/learn?lesson=1")
    totals, mouse = [reading(tab, "Total")], tab.page.mouse
    for grip, step in ((grips(tab).first, 15), (grips(tab).last, -15)):
        x, y = centre(grip)
        mouse.move(x, y)
        mouse.down()
        for times in range(1, 13):
            mouse.move(x, y + times * step)
            totals.append(reading(tab, "Total"))
        mouse.up()
    assert len(set(totals)) > 20
    assert BEST_TOTAL <= min(totals) < totals[0] / 4
    sizes = tab.page.locator(".lesson-square").evaluate_all(
        "all => all.map(square => square.getBoundingClientRect()).map(b => [b.width, b.height])"
    )
    assert len(sizes) == 9
    assert all(width == pytest.approx(height, abs=0.01) for width, height in sizes)

    tab.settle().press("Show the best line").shows(f"Your total was {totals[-1]:,g}")
    expect(tab.page.get_by_role("button", name="Try again")).to_be_focused()
    expect(figure(tab, "Total")).to_have_text(str(BEST_TOTAL))
    for key in ("ArrowUp", "ArrowDown", "ArrowDown"):
        grips(tab).first.press(f"Shift+{key}")
        assert reading(tab, "Total") >= BEST_TOTAL
    assert reading(tab, "Total") > BEST_TOTAL


def test_a_finger_drags_the_line_on_a_phone(new_tab):
    tab = new_tab(viewport={"width": 390, "height": 800}, has_touch=True).open("/learn")
    handle = tab.page.get_by_role("slider", name="Left handle")
    handle.scroll_into_view_if_needed()
    before, (x, y) = reading(tab, "Total"), centre(handle)
    screen = tab.page.context.new_cdp_session(tab.page)
    for kind, down in (("touchStart", 0), ("touchMove", 25), ("touchMove", 50)):
        touch = {"type": kind, "touchPoints": [{"x": x, "y": y + down}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.settle()
    assert centre(handle) == pytest.approx((x, y + 50), abs=1)
    assert reading(tab, "Total") < before
    assert tab.main.evaluate(OVERFLOW)[1] == 0

    slider = pick(tab, "Overfitting").page.get_by_role("slider", name="Degree")
    slider.evaluate("node => node.scrollIntoView({block: 'end'})")
    expect(tab.page.locator(".lesson-plot").first).to_be_in_viewport(ratio=1)


def test_points_can_be_dragged_added_removed_and_reset(tab):
    tab.open("/learn?lesson=4")
    line = tab.page.locator(".lesson-line")
    at_first, (x, y) = line.get_attribute("points"), centre(grips(tab).last)
    assert reading(tab, "Slope") == BEST_SLOPE
    tab.drag((x, y), (x, y + 200))
    expect(line).not_to_have_attribute("points", at_first)
    assert reading(tab, "Slope") < BEST_SLOPE - 2

    tab.page.mouse.click(x - 300, y)
    tab.settle().press("Add a point")
    expect(grips(tab)).to_have_count(11)
    tab.press("Remove the ringed point")
    grips(tab).first.press("Delete")
    expect(grips(tab)).to_have_count(9)
    tab.settle().press("Reset")
    expect(line).to_have_attribute("points", at_first)
    grips(tab).last.press("ArrowUp")
    expect(line).not_to_have_attribute("points", at_first)


def test_moved_points_never_reach_the_table_or_outlive_their_data(tab):
    tab.open("/learn?example=oil_prices&lesson=4&data=mine")
    grips(tab).last.press("Delete")
    expect(figure(tab, "Slope")).not_to_have_text("1.92")
    pick(tab, "The working").shows("The example's 10 rows", "= 1.92")
    pick(tab, "One point").choose("Data on show", "Example: Student marks")
    expect(grips(tab)).to_have_count(30)
    assert reading(tab, "Slope") == reading(tab, "at first")


def test_raising_the_degree_parts_the_two_misses(tab):
    tab.open("/learn?lesson=5")
    training, test = reading(tab, "Training miss"), reading(tab, "Test miss")
    tab.page.get_by_role("slider", name="Degree").press("End")
    expect(figure(tab, "Degree")).to_have_text("10")
    assert reading(tab, "Training miss") < training / 3
    assert reading(tab, "Test miss") > test * 3
    overfitted = figure(tab, "Test miss").inner_text()
    tab.press("Reshuffle")
    expect(figure(tab, "Test miss")).not_to_have_text(overfitted)
    tab.click_text("Look beyond the data")
    expect(tab.page.locator(".lesson-shade")).to_have_count(2)


def test_the_working_shows_the_founding_figures(tab):
    tab.open("/learn?lesson=2").shows("(8 ÷ 5) ÷ (10 ÷ 5) = 0.8", "× 3 = 0.6", "= 0.775")
    pick(tab, "three ways").shows("8 ÷ 10 = 0.8", "1.6 ÷ 2 = 0.8", "mean of xy")
    pick(tab, "Notations").shows("y = mx + c", "y = ax + b", "y = b₀ + b₁x")
    pick(tab, "Step by step").choose("Data on show", "Example: Oil prices, 2001 to 2010")
    pick(tab, "Example").shows("= 1.92", "= 0.958", "= −3799.34")
    tab.click_text("Count the years from 1").shows("= 1.92", "= 0.958", "= 40.66")
    assert tab.main.evaluate(OVERFLOW) == [0, 0]


def test_each_lesson_has_an_address_and_fits_a_projector(tab):
    tab.open("/learn?lesson=nine&data=").shows(TITLES[0])
    for number, title in reversed(list(enumerate(TITLES, start=1))):
        pick(tab, f"{number} · ").shows(title)
        expect(tab.page.locator(".st-key-main_chart").get_by_role("figure")).to_be_visible()
        assert f"lesson={number}" in tab.page.url
        assert tab.main.evaluate(OVERFLOW) == [0, 0]
        assert not any(word in tab.main.inner_text().lower() for word in ("accura", "minimum"))
    tab.page.go_back()
    tab.shows(TITLES[1])


def test_long_figures_leave_the_plot_its_room(tab):
    tab.open("/learn?data=mine").upload("gdp.csv", "Year,GDP\n1,21e12\n2,25e12\n3,26e12\n")
    ticks = tab.page.locator(".lesson-plot text").first.bounding_box()
    assert ticks["y"] + ticks["height"] <= tab.page.locator(".lesson-across").bounding_box()["y"]


def test_column_names_stay_text(tab):
    x, y = "![](x) $a$", "<script>a_b{c}"
    tab.open("/learn?data=mine").upload("odd.csv", f"{x},{y}\n1,4\n2,4\n3,4\n4,4\n5,4\n")
    expect(tab.page.locator(".lesson-across")).to_have_text(x)
    expect(tab.page.locator(".lesson-up")).to_have_text(y)
    pick(tab, "3 · ").shows(f"“{y}” is the same in every row")
    assert tab.main.locator("img, .katex").count() == 0


def test_a_column_with_two_readings_is_asked_about_first(tab):
    tab.open("/learn?data=mine").upload("days.csv", "Day,Sales\n01/02/2020,1\n03/04/2020,3\n")
    tab.shows("One question about your file")
    expect(grips(tab)).to_have_count(0)
    tab.page.set_viewport_size({"width": 390, "height": 800})
    parts = tab.page.get_by_role("button", name="month first").locator("*")
    assert parts.evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")


def test_a_file_uploaded_during_a_lesson_is_taught_on(tab):
    tab.open("/learn?example=oil_prices&lesson=2").upload(
        "mine.csv", "Sun,Growth\n1,2\n2,5\n4,8\n5,9\n"
    )
    assert tab.shows("Growth").settle().page.url == f"{tab.address}/learn?lesson=2&data=mine"
