def test_a_plan_is_edited_saved_and_kept_through_a_reload(tab):
    tab.open("/forecast").choose("Data on show", "Example: Coffee, with a price rise")
    tab.click_text("Prices, promotions and holidays").shows("Price +5% from")
    tab.type("Name this plan", "Dearer").press("Save to compare").shows("Saved plans", "Dearer")

    grid = tab.page.get_by_test_id("stDataFrame").first
    grid.scroll_into_view_if_needed()
    box = grid.bounding_box()
    tab.page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + 52, delay=50)
    tab.page.locator(".gdg-input").fill("6,5")
    tab.page.keyboard.press("Enter")
    tab.settle().shows("Price is 6.5 for")

    tab.page.reload()
    tab.settle().click_text("Prices, promotions and holidays").shows("Price is 6.5 for", "Dearer")
    lines = {each["name"]: each["y"] for each in tab.traces("main_chart")}
    assert lines["Your plan"][1] > lines["Baseline"][1]
    assert lines["Your plan"][-1] < lines["Baseline"][-1]
