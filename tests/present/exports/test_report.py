import html
import re

import numpy as np
import pandas as pd
import pytest

from lr_core import (
    Scenario,
    Shift,
    __version__,
    change_every_row,
    compare_scenarios,
    fit,
    forecast,
    hold_out,
    read_table,
)
from lr_core.analysis.cases import answer
from lr_core.present import equation, report_html
from lr_core.table.notes import Note, Reason, reasons_by_row
from lr_core.table.steps import Edit, KeepCategories, KeepRange, NewColumn, Summarise, prepare
from lr_core.table.table import Table
from tests.present.exports.samples import AWKWARD, monthly, sales


def own_part(report):
    """All but Plotly's script, the charts' data included."""
    return report[: report.index("</main>")]


def words(report):
    body = re.sub(r"(?s)<(script|style)>.*?</\1>", "", own_part(report))
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


def test_it_gives_the_answer_and_ends_with_how_it_was_reached():
    frame = sales()
    frame.loc[9, "Sales"] = np.nan
    table = prepare(Table(frame, "shops.csv"), [Edit(3, "Spend", 2.5), KeepRange("Trust", 0.6)])
    line = fit(table, "Sales", "Spend", weights="1/x", leave_out=[4])
    answer_part, account = words(report_html(line)).split("How this result was reached")
    for expected in ("When Spend is 1 higher", equation(line), "RMSE", "Can it be trusted?"):
        assert expected in answer_part
    for expected in (
        "shops.csv",
        "Set Spend in row 3 to 2.5",
        "Keep Trust from 0.6",
        "Row 9: Sales is blank",
        "Row 4: Left out by you",
        "straight line, weighted by 1/x",
        f"Bestfit {__version__}",
    ):
        assert expected in account


def test_it_warns_of_a_curve():
    x = np.arange(40.0)
    frame = pd.DataFrame({"x": x, "y": x**2 + np.random.default_rng(0).normal(0, 9, 40)})
    assert 'class="warning"' in report_html(fit(frame, "y", "x"))


def test_it_holds_the_test_the_prediction_and_the_scenarios():
    split = hold_out(fit(sales(), "Sales", ["Spend", "Shop"]))
    line = split.train
    report = report_html(
        line,
        split=split,
        marked=answer(line, {"Spend": 5, "Shop": "East"}),
        comparison=compare_scenarios(line, [Scenario("Splurge", {"Spend": 50})]),
        total_change=change_every_row(line, Shift("Spend", 10)),
    )
    for expected in (
        "The randomly chosen 6 are held out",
        "When Spend is 5 and Shop is East, expect",
        "Splurge Spend: 50",
        "Splurge: This is outside the data",
        "With Spend +10% on all 24 rows",
    ):
        assert expected in words(report)


def test_a_forecast_has_its_periods_assumption_and_track_record():
    report = report_html(forecast(monthly(), "Price", "Month", periods=6, step=5))
    for expected in ("Jun 2024", "Your assumption", "Track record", "same as last time"):
        assert expected in words(report)
    assert not re.search("Clerk|Ngozi", own_part(report))


def test_row_labels_appear_only_when_asked_for():
    steps = [
        Edit(2, "Buyer", "Person Zed"),
        KeepCategories("Buyer", ("Person Zed", *sales()["Buyer"][:20])),
    ]
    line = fit(prepare(Table(sales()), steps), "Sales", "Spend")
    assert "Person" not in own_part(report_html(line, label="Buyer"))
    assert "Person B1q" in own_part(report_html(line, label="Buyer", with_labels=True))


def test_steps_on_other_columns_are_not_quoted():
    steps = [
        Edit(2, "Trust", 77.125),
        NewColumn("Secret", "Trust", "*", 2.0),
        NewColumn("Half", "Spend", "/", 2.0),
    ]
    report = own_part(report_html(fit(prepare(Table(sales()), steps), "Sales", "Half")))
    assert not re.search(r"Trust|Secret|77\.125", report)
    assert "New column Half = Spend ÷ 2" in report


def test_the_readers_notes_give_away_no_other_column():
    rows = [f"Name{n};{n}.234,56;0071{n};{n},5;{2 * n + n % 3},25" for n in range(1, 10)]
    lines = ["Who;Salary;Phone;Hours;Marks", *rows, "Total for Okafor;47.111,04;;49,5;101,25"]
    table = read_table("\n".join(lines).encode())
    assert re.search("Salary.*234", " ".join(table.notes))
    report = report_html(fit(table, "Marks", "Hours"))
    assert not re.search(r"Who|Salary|Phone|Okafor|234[,.]56|0071|Name\d", words(report))
    assert "decimal mark in “Hours” and “Marks”: 1,5 is 1.5." in words(report)
    assert "Row 11: " in words(report)


READ = "Read X in {columns}: {example}."


@pytest.mark.parametrize(
    ("note", "shown"),
    [
        (Note(READ, ("Spend", "Trust"), examples=("1,5", "9,5")), "Read X in “Spend”: 1,5."),
        (Note(READ, ("Trust", "Spend"), examples=("9,5", "1,5")), "Read X in “Spend”: 1,5."),
        (
            Note("Left out {rows}: it {reason}.", rows=(4,), reason=Reason("sums", "All of Eze")),
            "Left out row 4: it sums.",
        ),
        (Note(READ, ("Trust",), examples=("9,5",)), "Nothing that bears on this result"),
        (Note("Skipped 2 title rows."), "Skipped 2 title rows."),
    ],
)
def test_a_note_keeps_only_what_concerns_the_columns_used(note, shown):
    report = report_html(fit(Table(sales(), assumed=(note,)), "Sales", "Spend"))
    assert f"Assumed in reading it {shown} Edits" in words(report)


def test_rows_dropped_before_a_summary_are_listed():
    steps = [KeepRange("Spend", 2.0), Summarise("Day", "sum", "week")]
    frame = sales(60)
    report = report_html(fit(prepare(Table(frame), steps), "Sales", "Day"))
    assert f"Before summarising: {(frame['Spend'] < 2).sum()} rows" in words(report)


@pytest.mark.parametrize("text", [*AWKWARD, "</script><!--"])
def test_the_users_text_stays_text(text):
    frame = sales().assign(Shop=[text, "b"] * 15, Buyer=text).rename(columns={"Spend": text})
    line = fit(Table(frame, name=text), "Sales", [text, "Shop"])
    report = report_html(line, label="Buyer", with_labels=True)
    plain = report_html(fit(sales().assign(Shop=["a", "b"] * 15), "Sales", ["Spend", "Shop"]))
    assert f"When {text} is 1 higher" in words(report)
    assert f"File {text} Assumed" in words(report)
    for mark in ("<script", "</script", "<!--", "<r>"):
        assert own_part(report).count(mark) == own_part(plain).count(mark)


@pytest.mark.parametrize("y", [[1, 3], [0, 1] * 5, [4] * 6], ids=["two rows", "yes or no", "flat"])
def test_awkward_fits_show_no_nan_or_infinity(y):
    line = fit(pd.DataFrame({"x": range(len(y)), "y": y}), "y", "x")
    comparison = compare_scenarios(line, [Scenario("More", {"x": 3})])
    report = report_html(line, marked=answer(line, {"x": 1}), comparison=comparison)
    assert not re.search(r"\b(nan|inf)\b", words(report), re.IGNORECASE)


def test_a_million_rows_and_a_million_left_out_stay_under_8_mb():
    rows = 1_000_000
    x = np.random.default_rng(0).uniform(0, 1, 2 * rows)
    frame = pd.DataFrame({"x": x, "y": np.where(np.arange(2 * rows) < rows, np.sin(x), np.nan)})
    reasons = (Reason("is not a number", f"{number} or so") for number in range(50_000))
    unread = reasons_by_row(frame.index[rows:], np.arange(rows) % 50_000, reasons)
    table = Table(frame, unread={"y": unread})
    report = report_html(fit(table, "y", "x"))
    assert len(report.encode()) < 8_000_000
    assert re.search(r"1,000,000 rows \(1000000, .* more\): y is not a number", words(report))
    assert "zoom in" not in words(report).lower()


def test_the_longest_forecast_stays_under_8_mb_and_says_where_its_table_stops():
    hours = pd.date_range("2000-01-01", periods=100_000, freq="h")
    frame = pd.DataFrame({"Hour": hours, "Load": np.sin(np.arange(100_000) / 50)})
    report = report_html(forecast(frame, "Load", "Hour", periods=10_000, method="line", step=1))
    assert len(report.encode()) < 8_000_000
    assert "first 400 of 10,000. The CSV has them all." in words(report)
