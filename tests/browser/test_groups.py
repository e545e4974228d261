from tests.present.test_groups import MANY


def test_a_row_is_left_out_by_a_click_on_its_small_chart(tab):
    tab.open().upload("shops.csv", MANY.to_csv(index=False))
    tab.choose("What to predict", "y").choose("Predict from", "x")
    tab.choose("Separate lines for", "Shop").shows("across the 12 Shop groups")
    tab.click_text("Parallel lines").shows("with parallel lines for each Shop")
    dot = tab.chart("fit_chart").locator(".subplot.x2y2 .point").nth(3).bounding_box()
    tab.page.mouse.click(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2)
    tab.shows("You left out row 5.")
