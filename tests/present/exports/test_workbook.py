import io
import re
import tempfile
import zipfile
from datetime import date, datetime
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from lr_core import Scenario, Shift, change_every_row, compare_scenarios, fit, forecast, read_table
from lr_core.analysis.exploring.opening import guess_x_and_y
from lr_core.present import results_csv, workbook
from tests.present.exports.samples import AWKWARD, monthly, sales


def rows_of(data, sheet):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return book.get_sheet_by_name(sheet, load_merged_cells=False).to_python()


def text_of(data, sheet):
    return "\n".join(str(cell) for row in rows_of(data, sheet) for cell in row)


def parts(data):
    """Each XML file inside, parsed, which fails if one is broken."""
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        return {name: ElementTree.fromstring(book.read(name)) for name in book.namelist()}


def chart_values(data):
    return [each.text for each in parts(data)["xl/charts/chart1.xml"].findall(".//{*}v")]


def test_the_data_sheet_has_what_the_csv_has():
    frame = sales()
    frame.loc[4, "Sales"] = frame.loc[6, "Spend"] = np.nan
    line = fit(frame, "Sales", ["Spend", "Shop", "Day"])
    sheet = pd.read_excel(io.BytesIO(workbook(line, label="Buyer")), "Data", engine="openpyxl")
    expected = pd.read_csv(io.BytesIO(results_csv(line, label="Buyer")), parse_dates=["Day"])
    pd.testing.assert_frame_equal(sheet, expected, check_dtype=False, rtol=1e-12)


def test_the_coefficients_are_numbers():
    frame = sales()
    rows = rows_of(workbook(fit(frame, "Sales", "Spend")), "Coefficients")
    slope, intercept = np.polyfit(frame["Spend"], frame["Sales"], 1)
    expected = {"Intercept": intercept, "Spend": slope}
    assert {row[0]: row[1] for row in rows[1:]} == pytest.approx(expected, rel=1e-12)


def test_formulas_carry_their_values():
    line = fit(sales(), "Sales", ["Spend", "Shop"], shape="exponential")
    data = workbook(line)
    stored = {row[0]: row[1] for row in rows_of(data, "Calculator")}
    expected = line.predict({name: stored[name] for name in ("Spend", "Shop")}).iloc[0]
    assert stored["Predicted Sales"] == pytest.approx(expected["estimate"], rel=1e-12)
    assert stored["95% high, for a new case"] == pytest.approx(expected["high"], rel=1e-12)
    workings = {row[0]: row[1] for row in rows_of(data, "Workings")}
    assert workings["Prediction"] == pytest.approx(np.log(expected["estimate"]), rel=1e-12)
    reach = np.log(expected["high"] / expected["estimate"])
    assert workings["Half the range for a new case"] == pytest.approx(reach, rel=1e-9)


@pytest.mark.parametrize("text", AWKWARD)
def test_the_users_text_stays_text(text):
    frame = sales().assign(Buyer=text, Shop=[text, "other"] * 15)
    by_name = workbook(fit(frame.rename(columns={"Spend": text}), "Sales", text), label="Buyer")
    by_level = workbook(fit(frame.rename(columns={"Sales": text}), text, ["Spend", "Shop"]))
    assert rows_of(by_name, "Data")[0][2] == rows_of(by_name, "Data")[1][1] == text
    assert text in [row[0] for row in rows_of(by_name, "Calculator")]
    assert text in [row[0] for row in rows_of(by_level, "Workings")]
    for data in (by_name, by_level):
        assert text in chart_values(data)
        written = parts(data).values()
        assert not any(
            text in each.text
            for part in written
            for each in part.findall(".//{*}f")
            if "!$" not in each.text
        )
        assert not any(part.findall(".//{*}hyperlink") for part in written)


def test_control_characters_and_long_text_break_nothing():
    odd, long = "a\x00b\x1b\r\n_x0041_\uffff", "😀" * 20_000
    frame = sales().assign(Buyer=[odd, long, None] * 10, Shop=[odd, long] * 15)
    frame = frame.rename(columns={"Spend": f"x{odd}", "Sales": f"y{odd}"})
    for x in (f"x{odd}", [f"x{odd}", "Shop"]):
        data = workbook(fit(frame, f"y{odd}", x), label="Buyer")
        assert "xl/charts/chart1.xml" in parts(data)
        first, cut, blank = (row[1] for row in rows_of(data, "Data")[1:4])
        assert first.replace("_xFFFF_", "\uffff") == odd
        assert cut.endswith("[cut: too long for a cell]")
        assert len(cut.encode("utf-16-le")) <= 2 * 32_767
        assert blank == ""


def test_dates_that_a_spreadsheet_lacks_are_written_as_text():
    days = pd.to_datetime(["1850-03-31", "1900-02-28", "1900-03-01", "2024-01-04"])
    data = workbook(fit(sales(4).assign(Day=days), "Sales", "Day"))
    expected = ["1850-03-31", "1900-02-28", date(1900, 3, 1), date(2024, 1, 4)]
    assert [row[1] for row in rows_of(data, "Data")[1:]] == expected


def test_a_time_of_day_is_kept():
    times = pd.date_range("2024-01-04 09:00:01", periods=30, freq="7min")
    data = workbook(fit(sales().assign(Day=times), "Sales", "Day"))
    assert openpyxl.load_workbook(io.BytesIO(data))["Data"]["B3"].value == datetime(
        2024, 1, 4, 9, 7, 1
    )


def test_two_points_give_a_workbook_without_ranges():
    data = workbook(fit(sales(2), "Sales", "Spend"))
    assert "not enough rows to give a range" in text_of(data, "Calculator")
    stored = [each.text or "" for part in parts(data).values() for each in part.findall(".//{*}v")]
    assert not any(re.fullmatch("-?(nan|inf)", value, re.IGNORECASE) for value in stored)


def test_a_hundred_long_levels_keep_every_formula_short():
    levels = [f"{place} {'long name ' * 30}" for place in range(100)]
    data = workbook(fit(sales(300).assign(Shop=levels * 3), "Sales", ["Spend", "Shop"]))
    formulas = [each.text for part in parts(data).values() for each in part.findall(".//{*}f")]
    assert len(formulas) > 200
    assert max(map(len, formulas)) < 255


def test_the_chart_of_many_rows_is_a_sample_that_says_so_and_keeps_the_outlier():
    frame = sales(9000)
    frame.loc[4321, "Sales"] = 987.5
    data = workbook(fit(frame, "Sales", "Spend"))
    assert len(rows_of(data, "Chart data")) < 2100
    assert "987.5" in chart_values(data)
    assert re.search(r"sample of [\d,]+ rows.*All 9,000 are fitted", text_of(data, "Summary"))
    assert len(rows_of(data, "Data")) == 9001


def test_past_the_row_limit_it_says_so_and_points_to_the_csv():
    x = np.arange(1_048_576.0)
    data = workbook(fit(pd.DataFrame({"x": x, "y": x + np.sin(x)}), "y", "x"))
    for sheet in ("Summary", "Data"):
        assert re.search("1,048,576 rows are not in this workbook.*CSV", text_of(data, sheet))
    assert "Predicted y" in text_of(data, "Calculator")


def test_no_temporary_file_is_made(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    assert len(rows_of(workbook(fit(sales(), "Sales", "Spend")), "Data")) == 31


def test_scenarios_are_included():
    line = fit(sales(), "Sales", ["Spend", "Day"])
    scenario = Scenario("=More", {"Spend": 9, "Day": datetime(2024, 2, 1, 12)})
    data = workbook(
        line,
        comparison=compare_scenarios(line, [scenario]),
        total_change=change_every_row(line, Shift("Spend", 10)),
    )
    expected = line.predict(dict(scenario.inputs))["estimate"].iloc[0]
    row = rows_of(data, "Scenarios")[2]
    assert row[:4] == ["=More", 9, datetime(2024, 2, 1, 12), pytest.approx(expected, rel=1e-12)]
    assert "With Spend +10% on all 30 rows" in text_of(data, "Summary")


def test_a_forecast_has_its_periods_history_and_track_record():
    frame = monthly()
    ahead = forecast(frame, "Price", "Month", periods=6)
    data = workbook(ahead)
    future = rows_of(data, "Forecast")[1:]
    assert future[0][0] == date(2024, 1, 1)
    np.testing.assert_allclose([row[1:4] for row in future], ahead.future, rtol=1e-12)
    assert [row[1] for row in rows_of(data, "History")[1:]] == frame["Price"].tolist()
    assert len(rows_of(data, "Track record")) == ahead.track_record.count + 1
    assert "Forecast" in chart_values(data)


def test_uploaded_again_it_opens_on_the_users_own_columns():
    penguins = read_table("data/penguins.csv")
    x, y = penguins.columns_of("number")[:2]
    guessed_x, guessed_y = guess_x_and_y(read_table(workbook(fit(penguins, y, x))))
    assert {guessed_x, guessed_y} <= set(penguins.frame.columns)
