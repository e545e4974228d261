import csv
import io
import threading
from datetime import date

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from lr_core import fit, forecast, hold_out, read_table
from lr_core.present import report_html, results_csv, table_csv, workbook
from lr_core.table.steps import KeepCategories, Lag, NewColumn, prepare
from lr_core.table.table import Table
from tests.present.exports.samples import monthly, sales


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def parsed(data):
    return pd.read_csv(io.BytesIO(data), index_col=0)


def test_rows_have_the_predictions_and_ranges_of_statsmodels():
    frame = sales()
    rows = parsed(results_csv(fit(frame, "Sales", "Spend"), label="Buyer"))
    theirs = sm.OLS(frame["Sales"], sm.add_constant(frame["Spend"])).fit()
    expected = theirs.get_prediction().summary_frame()[["mean", "obs_ci_lower", "obs_ci_upper"]]
    assert rows.index.tolist() == frame.index.tolist()
    assert rows.iloc[:, :3].to_dict() == frame[["Buyer", "Spend", "Sales"]].to_dict()
    assert list(rows)[3:] == [
        "Predicted Sales",
        "95% low",
        "95% high",
        "Residual",
        "Left out because",
    ]
    np.testing.assert_allclose(rows.iloc[:, 3:7], expected.assign(miss=theirs.resid), rtol=1e-9)


def test_every_row_of_the_file_is_used_or_has_its_reason():
    frame = sales()
    frame.loc[2, "Sales"] = frame.loc[3, "Spend"] = np.nan
    table = prepare(Table(frame), [KeepCategories("Shop", ("North", "South"))])
    split = hold_out(fit(table, "Sales", "Spend", leave_out=[5]))
    rows = parsed(results_csv(split.train))
    reasons = rows["Left out because"]
    assert rows.index.tolist() == list(range(2, 32))
    assert reasons.loc[2:5].tolist() == [
        "Sales is blank",
        "Spend is blank",
        "Filtered out (Keep rows where Shop is North or South)",
        "Left out by you",
    ]
    assert rows.index[reasons.isna()].tolist() == split.train.rows.index.tolist()
    assert set(reasons[split.test_rows.index]) == {"Held out for testing"}
    predictable = [2, 5, *split.test_rows.index]
    expected = split.train.intercept + split.train.slope * frame.loc[predictable, "Spend"]
    np.testing.assert_allclose(rows.loc[predictable, "Predicted Sales"], expected, rtol=1e-12)
    assert rows.loc[[3, 4], "Predicted Sales"].isna().all()


def test_reasons_stay_with_their_rows_when_a_frame_repeats_its_index():
    frame = pd.DataFrame({"x": [1, 2, None, 4, 5], "y": [None, 2, 3, 5, 4]}, index=list("babab"))
    rows = cells(results_csv(fit(frame, "y", "x")))[1:]
    assert [(row[0], row[-1]) for row in rows] == [
        ("b", "y is blank"),
        ("a", ""),
        ("b", "x is blank"),
        ("a", ""),
        ("b", ""),
    ]


@pytest.mark.parametrize("text", ["=1+1", "@x", "+1+1", "-1+1", " =1", "\tx", "\rx", "＝1"])
def test_text_that_a_spreadsheet_would_run_is_defused_wherever_it_stands(text):
    frame = pd.DataFrame({text: pd.Categorical([text])}, index=pd.Index([text], name=text))
    assert cells(table_csv(frame)) == [[f"'{text}"] * 2] * 2


def test_negative_numbers_and_ordinary_text_are_left_alone():
    texts = ["-5", 'Zoë, "é"\n😀', "a=b"]
    data = table_csv(pd.DataFrame({"n": [-1.5, -1e-9, np.nan], "t": texts, "o": [None, -2.5, -3]}))
    assert data.startswith(b"\xef\xbb\xbf")
    assert cells(data)[1:] == [
        ["0", "-1.5", texts[0], ""],
        ["1", "-1e-9", texts[1], "-2.5"],
        ["2", "", texts[2], "-3"],
    ]


def test_dates_and_long_codes_are_written_plainly():
    frame = pd.DataFrame(
        {
            "day": [date(1850, 3, 1), None],
            "time": pd.to_datetime(["2024-01-04 09:30", "2024-01-05 00:00"]),
            "code": [123456789012.0, np.nan],
        }
    )
    assert cells(table_csv(frame))[1:] == [
        ["0", "1850-03-01", "2024-01-04 09:30:00", "123456789012"],
        ["1", "", "2024-01-05 00:00:00", ""],
    ]


def test_a_table_without_rows_has_its_headings():
    assert cells(table_csv(pd.DataFrame({"a": []}))) == [["Row", "a"]]


def test_the_users_columns_keep_names_that_clash_with_ours():
    frame = pd.DataFrame({"Row": [1, 2, 3], "Residual": [2, 5, 6]})
    headings = cells(results_csv(fit(frame, "Residual", "Row")))[0]
    assert headings[:3] == ["Row (Bestfit)", "Row", "Residual"]
    assert "Residual (Bestfit)" in headings


def test_two_points_have_no_range():
    rows = parsed(results_csv(fit(sales(2), "Sales", "Spend")))
    assert rows[["95% low", "95% high"]].isna().all(axis=None)
    assert rows["Residual"].tolist() == [0, 0]


def test_a_yes_or_no_y_has_only_the_range_of_the_average():
    headings = cells(results_csv(fit(sales().assign(Sales=[0, 1] * 15), "Sales", "Spend")))[0]
    assert [name for name in headings if "%" in name] == ["95% low (average)", "95% high (average)"]


def test_a_forecast_lists_its_periods_with_the_baseline():
    ahead = forecast(monthly(), "Price", "Month", periods=3, level=0.8, step=5)
    rows = parsed(results_csv(ahead))
    assert rows.index.tolist() == ["2024-01-01", "2024-02-01", "2024-03-01"]
    assert list(rows)[:3] == ["Price with your assumption", "80% low", "80% high"]
    np.testing.assert_allclose(rows.iloc[:, :3], ahead.future, rtol=1e-12)
    np.testing.assert_allclose(rows.iloc[:, 0] - rows["Baseline"], 5, rtol=1e-9)


@pytest.fixture(scope="module")
def long_fit():
    x = np.arange(120_000) / 7
    return fit(pd.DataFrame({"x": x, "y": x + np.sin(x)}), "y", "x")


def test_a_table_written_in_parts_keeps_every_row_in_order(long_fit):
    rows = parsed(results_csv(long_fit))
    assert (rows.index == np.arange(120_000)).all()
    np.testing.assert_allclose(rows["x"], np.arange(120_000) / 7, rtol=1e-12)


@pytest.mark.parametrize("export", [results_csv, workbook, report_html])
def test_progress_rises_to_one_on_the_calling_thread(long_fit, export):
    calls = []
    export(long_fit, progress=lambda share, _: calls.append((share, threading.get_ident())))
    shares, threads = zip(*calls, strict=True)
    assert len(set(shares)) >= 4
    assert list(shares) == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert set(threads) == {threading.get_ident()}


@pytest.mark.parametrize("export", [results_csv, workbook])
def test_raising_from_progress_stops_the_export_and_its_threads(long_fit, export):
    def stop_halfway(share, _):
        if share > 0.4:
            raise InterruptedError(share)

    before = set(threading.enumerate())
    with pytest.raises(InterruptedError) as stopped:
        export(long_fit, progress=stop_halfway)
    assert stopped.value.args[0] < 0.7
    assert set(threading.enumerate()) <= before


def test_an_index_of_several_levels_becomes_one_column():
    rows = cells(results_csv(fit(sales().set_index(["Shop", "Buyer"]), "Sales", "Spend")))
    assert (rows[0][0], rows[1][0]) == ("Row", "('North', 'Person A0q')")


@pytest.mark.parametrize(
    ("step", "is_read_off"),
    [(NewColumn("x", "Dose", "*", 2), True), (Lag("x", "Dose", 1), False)],
    ids=["worked out", "lagged"],
)
def test_x_is_read_off_unless_a_step_made_the_blank(step, is_read_off):
    table = prepare(read_table(b"Dose,y\n1,2\n2,4.1\n3,6\n4,7.9\n5,10\n,12"), [step])
    assert (b"x from y" in results_csv(fit(table, "y", "x"))) == is_read_off
