import pytest

SIX_POINTS = "x,y\n1,1\n2,3\n3,4\n4,3\n3,2\n5,5\n"


def test_it_opens_on_a_worked_example(app):
    assert "When Hours is 1 higher, Marks is about" in app.text
    assert "guessed" not in app.text


def test_an_upload_is_fitted_with_no_further_click(app):
    app.upload(SIX_POINTS)
    for shown in ("y = 0.6 + 0.8 * x", "0.640", "0.775", "0.800"):
        assert shown in app.text


def test_x_and_y_swap_by_the_button_or_by_choosing_the_other(app):
    assert "x = 0.6 + 0.8 * y" in app.upload(SIX_POINTS).press("Swap").text
    assert "y = 0.6 + 0.8 * x" in app.choose("Predict from", "x").text


def test_oil_in_2018_is_marked_as_outside_the_data(app):
    app.example("Oil prices, 2001 to 2010").type("Year", "2018")
    for shown in ("75.22", "70.07 and 80.37", "outside the data: Year runs from 2001 to 2010"):
        assert shown in app.text


def test_an_impossible_mark_is_called_out(app):
    assert "above 100 is probably impossible" in app.type("Hours", "12").text


@pytest.mark.parametrize("rows", ["1,5\n2,5\n4,5\n7,5", "1,2\n2,4\n5,10\n6,12", "1,2\n3,9"])
def test_no_page_says_nan_of_a_degenerate_fit(app, rows):
    app.upload(f"a,b\n{rows}\n").unfold("section Details", "section Change an input on every row")
    for page in ("fit", "what_if", "data"):
        assert not app.go(page).test.error
        assert "nan" not in app.text.lower()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a,b\n2,1\n2,1\n2,1\n", "“a” is constant"),
        ("a,b\nred,tall\nblue,short\n", "No column holds numbers"),
    ],
)
def test_a_table_that_cannot_be_fitted_says_why(app, content, cause):
    assert cause in app.upload(content).text


def test_a_refused_file_leaves_the_work_in_place(app):
    app.upload(SIX_POINTS, "good.csv").upload("", "empty.csv")
    for shown in ("empty.csv was not opened", "Still showing good.csv", "y = 0.6 + 0.8 * x"):
        assert shown in app.text


def test_an_ambiguous_date_is_asked_about_before_any_result(app):
    app.upload("Date,Sales\n01/02/2024,10\n03/04/2024,14\n02/07/2024,13\n11/05/2024,30\n")
    assert "One question" in app.text
    assert not app.test.metric
    app.find("button", "day first").click()
    assert "days since 1 Feb 2024" in app.run().text


def test_a_new_file_starts_from_one_straight_line_and_the_old_work_waits(app):
    app.upload(SIX_POINTS).unfold("options").choose("Shape", "Power curve")
    assert "Marks is about 8.7 higher" in app.example("Student marks").text
    assert "x^" in app.choose("Data on show", "mine.csv").text
    assert "y = 0.6 + 0.8 * x" in app.upload(SIX_POINTS).text


def test_a_hold_out_shows_both_scores_and_says_where_the_equation_comes_from(app):
    # The opening example, with the figures that scikit-learn gives for it.
    app.unfold("options").set("toggle", "Hold out", True)
    for shown in ("8.893", "0.839", "5.51", "come from the 24 training rows"):
        assert shown in app.text


def test_a_category_is_added_from_the_verdict(app):
    app.example("Penguins").press("Species")
    assert "higher, for the same Species" in app.text


def test_a_model_that_cannot_work_offers_the_way_back(app):
    app.example("Brent oil, monthly").unfold("options").choose("Shape", "Power curve")
    assert "have none" in app.text
    assert "per year" in app.press("Back to one straight line").text


def test_unknowns_are_read_off_the_standards(app):
    app.example("Lab calibration").unfold("section Read x from a measured y")
    app.set("text_area", "Readings", "0,25\n0,5")
    own, pasted, _ = (each.value for each in app.test.dataframe)
    assert list(own.Sample[own.Note != ""]) == ["Drain"]
    assert list(pasted["Nitrate (mg/L) (estimate)"]) == pytest.approx(
        [(y - 0.004) / 0.0482 for y in (0.25, 0.5)], rel=0.01
    )


def test_a_new_file_does_not_cost_the_work_on_the_last(app):
    app.upload(SIX_POINTS, "worked.csv").go("data").unfold(
        "section Filter, summarise, join or add a column"
    )
    app.type("From", "2").press("Apply").upload("a,b\n1,2\n3,5\n", "wrong.csv")
    assert "Keep x from 2" in app.choose("Data on show", "worked.csv").text


def test_blank_standards_do_not_hide_the_offer_of_weights(app):
    rows = [f"{x},{x * (1 + miss)}" for x in (1, 2, 5, 10, 20, 50) for miss in (0.02, -0.02)]
    app.upload("\n".join(["Dose,Signal", "0,0.01", "0,-0.01", *rows]))
    app.press("Let the range follow the scatter")
    assert app.visitor.desk.shown.options.weights == "estimated"


def test_a_doubtful_row_stays_until_one_click_says_that_it_is_a_total(app):
    app.upload("Shop,Staff,Sales\nA,3,120\nB,2,85\nC,5,240\nD,4,150\nTotal,11,700\n")
    assert "Is row 6 (“Total”) data" in app.text
    next(each for each in app.test.button if str(each.key).endswith("total")).click()
    assert "Sales = -24.5 + 49.5 * Staff" in app.run().text
    assert not [each for each in app.test.button if str(each.key).startswith("answer")]


def test_an_example_says_so_and_a_filter_is_named_on_every_page(app):
    assert "This is an example" in app.text
    app.upload(SIX_POINTS).go("data").unfold("section Filter, summarise, join or add a column")
    app.type("From", "2").press("Apply")
    for page in ("fit", "what_if"):
        assert "Keep x from 2" in app.go(page).text
        assert "This is an example" not in app.text
