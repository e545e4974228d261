import io

import numpy as np
import pandas as pd
import pytest

from lr_core import DataError, present, read_table
from lr_core.analysis.forecasting import compare_plans, forecast
from lr_core.analysis.forecasting.each import grouping_columns
from lr_core.present.outlook_by_group import groups_sentence, outlook_table
from lr_core.table.table import as_table

MONTHS = pd.date_range("2020-01-01", periods=48, freq="MS")


def shops(count=4, seed=0, common=0.0):
    random = np.random.default_rng(seed)
    price = np.round(random.uniform(4, 6, (count, 48)), 2)
    noise = random.normal(0, 5, (count, 48)) * (1 - common) + common * random.normal(0, 5, 48)
    sales = 100 * np.arange(2, count + 2)[:, None] - 10 * price * (common == 0) + noise
    names = np.repeat([f"S{each}" for each in range(count)], 48)
    cells = {"Shop": names, "Month": np.tile(MONTHS, count), "Price": price.ravel()}
    return pd.DataFrame(cells | {"Sales": sales.ravel()})


def ragged():
    """S0 starts late, S1 lacks its last two months, S2 has a gap and S3 has closed."""
    gone = [*range(20), 94, 95, 130, 131, *range(170, 192)]
    new = pd.DataFrame({"Shop": "New", "Month": MONTHS[-2:], "Price": 5.0, "Sales": 9.0})
    return pd.concat([shops(6).drop(gone), new], ignore_index=True)


def each(frame, **choices):
    return forecast(frame, "Sales", "Month", 6, by="Shop", **choices)


def test_a_group_gets_the_forecast_that_its_rows_get_alone():
    frame = shops()
    alone = forecast(frame[frame["Shop"] == "S2"], "Sales", "Month", 6)
    pd.testing.assert_frame_equal(each(frame).groups["S2"].future, alone.future)


@pytest.mark.parametrize("method", ["anchored", "line", "growth", "same"])
@pytest.mark.parametrize(
    "choices", [{}, {"step": -900, "step_percent": 5}, {"drivers": "Price"}], ids=str
)
def test_ragged_groups_share_their_periods_and_add_up(method, choices):
    ahead = each(ragged(), method=method, **choices)
    assert set(ahead.groups_left_out) == {"New", "S3"}
    assert any("“New”" in note for note in ahead.notes)
    groups = ahead.groups.values()
    assert all(group.periods.equals(ahead.periods) for group in groups)
    assert np.allclose(sum(group.future["estimate"] for group in groups), ahead.future["estimate"])
    assert sum(group.total.estimate for group in groups) == pytest.approx(ahead.total.estimate)
    assert np.allclose(ahead.parts.sum(axis=1)[-6:], ahead.baseline["estimate"])
    assert ahead.track_record.enough


def test_a_step_is_shared_out_and_not_given_to_each():
    ahead = each(shops(), step=40)
    assert np.allclose(ahead.future["estimate"] - ahead.baseline["estimate"], 40)


def test_the_range_of_the_total_follows_how_groups_move_together():
    def share_of_the_widths(common):
        ahead = each(shops(16, common=common))
        widths = [(one.future["high"] - one.future["low"]).sum() for one in ahead.groups.values()]
        return (ahead.future["high"] - ahead.future["low"]).sum() / sum(widths)

    assert share_of_the_widths(0) == pytest.approx(1 / 4, abs=0.12)
    assert share_of_the_widths(1) == pytest.approx(1, abs=0.12)


def test_a_total_among_the_groups_counts_once_and_blanks_are_kept():
    frame = shops()
    whole = frame.groupby("Month", as_index=False)["Sales"].sum().assign(Shop="Total")
    ahead = each(pd.concat([frame, whole], ignore_index=True))
    assert list(ahead.groups_left_out) == ["Total"]
    assert np.allclose(ahead.history, whole["Sales"])
    blank = each(frame.assign(Shop=frame["Shop"].where(frame["Shop"] != "S1")))
    assert "(blank)" in blank.groups
    assert np.allclose(blank.history, whole["Sales"])


def test_prices_are_averaged():
    frame = shops()
    ahead = forecast(frame, "Price", "Month", 6, by="Shop")
    assert np.allclose(ahead.history, frame.groupby("Month")["Price"].mean())
    assert outlook_table(ahead).loc["Average", "Next 6 months, average"] == pytest.approx(5, 0.1)
    assert "averaged" in groups_sentence(ahead)


def test_a_plan_for_one_group_changes_only_that_group():
    frame, plan = ragged(), pd.DataFrame({"Shop": "S1", "Price": [6.0] * 6})
    before, after = each(frame, drivers="Price"), each(frame, drivers="Price", plan=plan)
    assert after.groups["S1"].plan["Price"].tolist() == [6] * 6
    assert after.groups["S2"].total == before.groups["S2"].total
    truth = -10 * (6 - before.groups["S1"].plan["Price"]).sum()
    assert compare_plans(before, after).difference.estimate == pytest.approx(truth, rel=0.4)
    with pytest.raises(DataError, match="no group"):
        each(frame, drivers="Price", plan=plan.assign(Shop="S9"))


def test_numbered_groups_are_offered_and_measurements_are_not():
    frame = shops().assign(Shop=np.repeat([11, 12, 15, 19], 48)).rename(columns={"Shop": "Filiale"})
    assert grouping_columns(as_table(frame), "Sales", "Month") == ["Filiale"]
    assert grouping_columns(as_table(frame[:48]), "Sales", "Month") == []


def test_too_many_groups_are_refused():
    frame = pd.DataFrame({"Shop": range(5001), "Month": np.resize(MONTHS, 5001), "Sales": 1})
    with pytest.raises(DataError, match="limit is 5,000"):
        each(frame)


@pytest.mark.parametrize("group", [None, "S1"])
def test_the_exports_hold_the_groups_and_the_python_repeats_them(tmp_path, group):
    ragged().to_csv(path := tmp_path / "shops.csv", index=False)
    plan = pd.DataFrame(
        {"Shop": "S1", "Price": 5.9}, pd.DatetimeIndex(["2024-02-01"], name="Month")
    )
    whole = each(read_table(path), drivers="Price", plan=plan, usual=["2021-03"], step=30)
    ahead = whole.groups[group] if group else whole
    exec(present.python_lines(ahead, path=str(path)), names := {})
    pd.testing.assert_frame_equal(names["ahead"].future, ahead.future)
    report = present.report_html(ahead)
    assert "by your choice: Mar 2021" in report
    assert ("Shop S1: " if group else "For each Shop") in report
    sheets = pd.read_excel(io.BytesIO(present.workbook(ahead)), None, engine="openpyxl")
    assert (sheets["Effects"]["Change in Sales"] < 0).all()
    rows = pd.read_csv(io.BytesIO(present.results_csv(ahead)))
    assert (rows["Price"] == 5.9).sum() == 1
    if not group:
        assert sheets["Groups"]["Shop"].tolist() == ["Total", "S0", "S1", "S2", "S4", "S5"]
        assert sheets["Groups left out"]["Shop"].tolist() == ["New", "S3"]
        assert len(rows) == len(sheets["Forecast"]) == 36


def test_groups_are_forecast_while_the_meaning_of_their_total_is_in_doubt():
    rows = pd.DataFrame({"Year": np.repeat(range(2001, 2011), 2), "Shop": ["A", "B"] * 10})
    rows["y"] = np.tile([100, 20], 10) + np.repeat(range(10), 2)
    ahead = forecast(rows, "y", "Year", 1, by="Shop")
    assert ahead.repeats_in_doubt and ahead.groups["B"].future.estimate.item() == pytest.approx(30)
    assert ahead.future.estimate.item() == pytest.approx(140)
