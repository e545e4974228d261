"""Whether a period's rows are added up, and what is counted once."""

import numpy as np
import pandas as pd
import pytest

from lr_core.analysis.forecasting.defaults import RepeatsInDoubt
from lr_core.analysis.forecasting.history import history_of
from lr_core.analysis.forecasting.totals import overlap_of
from lr_core.table.steps import NewColumn, Rename, Summarise, not_for_adding, prepare
from lr_core.table.table import as_table

MONTHS = pd.date_range("2020-01-01", periods=36, freq="MS")


def drawn(*shape, low=100, high=900):
    return np.random.default_rng(0).integers(low, high, shape).astype(float)


def panel(y, **groups):
    wide = pd.DataFrame(groups).assign(Date=MONTHS)
    return as_table(wide.melt("Date", var_name="Group", value_name=y))


def history(table, y, repeats=None):
    return history_of(table, y, "Date", repeats, None)


def log(y, values):
    days = pd.to_timedelta(np.cumsum(drawn(len(values), low=1, high=9)), "D")
    return as_table(pd.DataFrame({"Date": pd.Timestamp("2024-01-01") + days, y: values}))


@pytest.mark.parametrize("y", ["Subscriber count", "Total users", "Units", "Abonnés", "Sales"])
@pytest.mark.parametrize("lowest_step", [0, -8])
def test_a_running_level_is_averaged_whatever_its_name(y, lowest_step):
    level = 1000 + np.cumsum(drawn(90, low=lowest_step, high=25))
    made = history(log(y, level), y)
    assert made.repeats == "mean"
    assert not made.adds_up
    assert made.values[-1] == pytest.approx(level[-1], rel=0.03)


def test_levels_add_up_across_groups_but_not_over_time():
    north, south = 5000 + np.cumsum(drawn(2, 36, low=-10, high=60), axis=1)
    made = history(panel("Customer count", North=north, South=south), "Customer count")
    assert made.values == pytest.approx(north + south)
    assert not made.adds_up
    yearly = Summarise("Date", "mean", "year", per="Group")
    made = history(prepare(panel("Members", North=north, South=south), [yearly]), "Members")
    assert made.values == pytest.approx((north + south).reshape(3, 12).mean(axis=1))


def test_where_nothing_tells_the_user_is_asked_and_the_answer_holds():
    one, other = drawn(2, 36)
    table = panel("Foo", A=one, B=other)
    with pytest.raises(RepeatsInDoubt, match=f"add up to {one[-1] + other[-1]:,.0f} "):
        history(table, "Foo")
    answered = history(table, "Foo", "sum")
    assert answered.values == pytest.approx(one + other)
    assert not answered.repeats_in_doubt


def test_a_figure_copied_to_each_group_is_not_multiplied():
    same = drawn(36)
    assert history(panel("CPI", A=same, B=same), "CPI").values == pytest.approx(same)


def test_a_stray_repeat_is_averaged_and_in_doubt():
    table = as_table(pd.DataFrame({"Date": MONTHS[[*range(36), 3]], "Foo": drawn(37)}))
    made = history(table, "Foo")
    assert (made.repeats, made.repeats_in_doubt) == ("mean", True)


def test_how_a_column_was_made_decides_whether_it_is_summed():
    units, price = drawn(2, 36)
    steps = [
        NewColumn("Units × Price", "Units", "*", "Price"),
        NewColumn("Sales each", "Units × Price", "/", "Units"),
        Rename("Units × Price", "Price paid"),
    ]
    table = prepare(as_table(pd.DataFrame({"Date": MONTHS, "Units": units, "Price": price})), steps)
    assert not_for_adding(table) == ["Price", "Sales each"]
    years = prepare(table, [Summarise("Date", "sum", "year", tuple(not_for_adding(table)))])
    made = history(years, "Price paid")
    assert made.values == pytest.approx((units * price).reshape(3, 12).sum(axis=1))
    assert made.adds_up
    assert not history(years, "Price").adds_up


def test_a_concentration_has_no_total_and_smooth_sales_have_one():
    smooth = 320 + 0.3 * np.arange(36) + np.sin(np.arange(36) / 2)
    table = as_table(pd.DataFrame({"Date": MONTHS, "CO2": smooth, "Sales": smooth}))
    assert [history(table, y).adds_up for y in ("CO2", "Sales")] == [False, True]


def test_nested_totals_count_once():
    a, b, c, d = drawn(4, 36)
    table = panel("Foo", A=a, B=b, C=c, D=d, East=a + b, West=c + d, Union=a + b + c + d)
    assert sorted(overlap_of(table, "Foo", "Date", "Group").levels) == ["East", "Union", "West"]
    made = history(table, "Foo")
    assert made.values == pytest.approx(a + b + c + d)
    assert "counted once" in " ".join(made.notes)


def test_a_grand_total_covers_the_cities_within_its_regions():
    a, b, city = drawn(3, 36)
    table = panel("Sales", East=a, West=b, Boston=city / 10, TotalUS=(a + b) * 1.001)
    assert history(table, "Sales").values == pytest.approx(a + b)


def test_the_world_is_not_added_to_some_of_its_countries():
    a, b, rest = drawn(3, 36)
    made = history(panel("Sales", Peru=a, Chad=b, World=a + b + rest), "Sales")
    assert made.values == pytest.approx(a + b)
    assert "fall short" in " ".join(made.notes)


def test_a_group_that_is_only_about_as_large_as_two_others_is_kept():
    season = 1000 + 300 * np.sin(np.arange(36) / 2)
    a, b, c = season * (1 + drawn(3, 36, low=-20, high=20) / 1000)
    assert (
        list(overlap_of(panel("Sales", A=a, B=b, C=2 * c), "Sales", "Date", "Group").levels) == []
    )
