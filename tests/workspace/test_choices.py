"""What the user chose is never overwritten."""

from dataclasses import replace

import pytest
from pytest import approx

from lr_core import DataError, Workspace
from lr_core.table.roles import role_of
from lr_core.table.steps import Edit, KeepCategories, KeepRange, NewColumn, Summarise

ORDERS = b"""Date,Shop,Units,Price
2024-01-05,North,2,10
2024-01-20,South,1,20
2024-02-02,North,30,30
2024-02-20,South,4,5
2024-03-01,North,5,2
2024-03-09,South,6,7
2024-04-01,North,8,3
2024-04-30,South,7,4
"""
SALES = NewColumn("Sales", "Units", "*", "Price")
MONTHLY = Summarise("Date", "sum", "month")


def test_a_column_made_from_a_cell_follows_its_correction():
    work = Workspace.of(ORDERS, steps=[SALES, Edit(4, "Units", 3)], y="Sales", x="Units")
    assert work.line.rows.actual[4] == 90


def test_a_correction_to_a_made_column_stands():
    steps = [SALES, Edit(4, "Sales", 1), Edit(4, "Units", 3)]
    assert Workspace.of(ORDERS, steps=steps).table.frame.Sales[4] == 1


def test_a_left_out_row_stays_out_of_a_summary_and_after_it_is_removed():
    work = Workspace.of(ORDERS, y="Units", x="Date", leave_out=[4]).with_steps(MONTHLY)
    assert (work.table.frame.Units.tolist(), work.leave_out) == ([3, 4, 11, 15], ())
    assert 4 not in work.without_step(0).line.rows.index


def test_a_summarys_row_is_known_by_its_period_and_not_its_number():
    later = KeepRange("Price", high=9)
    work = Workspace.of(ORDERS, steps=[later, MONTHLY, Edit(2, "Units", 99)], leave_out=[3])
    wider = work.without_step(0)
    assert (wider.table.frame.Units.tolist(), wider.leave_out) == ([3, 34, 99, 15], (4,))


def test_an_x_that_a_summary_drops_is_set_aside_and_returns():
    work = Workspace.of(ORDERS, y="Units", x="Date").with_steps(Summarise("Shop"))
    with pytest.raises(DataError, match="“Date” is set aside"):
        _ = work.line
    assert (work.without_step(0).choices.x, work.without_step(0).choices.y) == (("Date",), "Units")


def test_a_predictor_that_a_filter_leaves_one_row_a_level_is_set_aside_and_returns():
    work = Workspace.of(ORDERS, y="Units", x=["Price", "Shop"])
    few = work.with_steps(KeepRange("Price", 20))
    assert (few.choices.x, role_of(few.table, "Shop")) == (("Price",), "category")
    assert "“Shop” is set aside" in few.problems[0]
    assert few.without_step(0).choices.x == ("Price", "Shop")


def test_a_step_whose_column_is_gone_waits_for_it():
    work = Workspace.of(ORDERS, steps=[SALES, KeepRange("Sales", 21)], y="Units", x="Price")
    waiting = work.without_step(0)
    assert (len(waiting.table.frame), len(waiting.steps)) == (8, 1)
    assert "“Keep Sales from 21” is set aside" in waiting.problems[0]


def test_a_step_that_cannot_be_taken_is_refused():
    with pytest.raises(DataError, match="leaves no rows"):
        Workspace.of(ORDERS, steps=[KeepCategories("Shop", ("West",))])


def test_an_open_question_names_its_keyword():
    days = b"Day,y\n01/02/2024,10\n03/04/2024,14\n02/07/2024,13\n11/05/2024,30\n"
    with pytest.raises(DataError, match="date_order"):
        Workspace.of(days, steps=[Summarise("Day", "sum", "month")])
    assert Workspace.of(days, date_order="dmy").table.frame.Day[2].month == 2


def test_a_row_left_out_of_the_fit_is_left_out_of_the_forecast():
    years = b"Year,y\n2001,1\n2002,2\n2003,900\n2004,4\n2005,5\n2006,6\n"
    ahead = Workspace.of(years, leave_out=[4]).with_outlook(method="line").forecast
    assert ahead.future.estimate.iloc[0] == approx(7)
    assert "You left out row 4." in ahead.notes


def test_a_wrong_forecast_value_is_set_aside_and_the_others_stand():
    work = Workspace.of("data/oil_prices.csv").with_outlook(until=1990.0, method="line", step=5.0)
    run = work.forecast_run
    assert list(run.set_aside) == ["until"]
    assert (run.ahead.method, run.ahead.what_if.step_percent) == ("line", 5)


def test_a_horizon_waits_while_the_periods_have_another_length():
    weekly = Workspace.of("data/ice_cream.csv", y="Cones sold", x="Week").with_outlook(periods=30)
    monthly = weekly.with_steps(Summarise("Week", "sum", "month"))
    assert len(monthly.forecast.periods) != 30
    assert len(monthly.without_step(0).forecast.periods) == 30


def test_a_corrected_number_is_written_plainly_when_its_column_becomes_text():
    work = Workspace.of(ORDERS, steps=[Edit(2, "Units", 15.0)])
    as_text = work.with_reading(replace(work.reading, types=(("Units", "text"),)))
    assert as_text.table.frame.Units[2] == "15"
