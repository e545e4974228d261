from tests.analysis.test_explore import houses


def test_a_click_on_a_bar_or_a_small_chart_opens_that_fit(tab):
    frame = houses()
    tab.open().upload("houses.csv", frame.to_csv(index=False)).go("Explore")
    tab.page.mouse.click(*tab.spot("main_chart", 0.02, 2))
    tab.shows("Price = ", "* Age").go("Explore")
    tab.page.mouse.click(*tab.spot("leading_charts", frame.Area.mean(), frame.Price.mean()))
    tab.shows("Price = ", "* Area")
