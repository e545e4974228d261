from datetime import date

import pandas as pd
import pytest

from lr_core import DataError, read_table
from lr_core.table.steps import (
    Edit,
    KeepCategories,
    KeepRange,
    NewColumn,
    Summarise,
    not_for_adding,
    prepare,
)

ORDERS = b"""When,Shop,Units,Price
2024-01-05 09:00,North,2,10.5
2024-01-31 17:30,South,1,20
2024-02-02 10:00,North,abs,30
2024-02-20 11:00,South,4,5
,North,5,2
2024-03-01 12:00,North,0,7
"""


@pytest.fixture
def orders():
    return read_table(ORDERS)


def test_an_edit_replaces_one_cell_and_leaves_the_original(orders):
    edited = prepare(orders, [Edit(4, "Units", 3)])
    assert list(edited.frame.Units) == [2, 1, 3, 4, 5, 0]
    assert edited.unread["Units"].empty
    assert pd.isna(orders.frame.Units[4])


def test_filters_keep_row_numbers_and_account_for_every_row(orders):
    kept = prepare(orders, [KeepCategories("Shop", ("North",)), KeepRange("Price", 7, 20)])
    assert list(kept.frame.index) == [2, 7]
    assert list(kept.left_out.index) == [3, 4, 5, 6]
    assert kept.left_out[4] == "Filtered out (Keep Price from 7 up to 20)"


def test_a_range_that_ends_on_a_day_includes_its_evening(orders):
    assert list(prepare(orders, [KeepRange("When", high=date(2024, 1, 31))]).frame.index) == [2, 3]


def test_order_lines_become_monthly_sales(orders):
    monthly = prepare(
        orders, [NewColumn("Sales", "Units", "*", "Price"), Summarise("When", "sum", "month")]
    )
    assert list(monthly.frame.When) == list(pd.date_range("2024-01-01", periods=3, freq="MS"))
    assert list(monthly.frame.Sales) == [41, 20, 0]
    assert monthly.summarised_from.left_out.to_dict() == {6: "When is blank"}


def test_means_by_category(orders):
    means = prepare(orders, [Summarise("Shop", "mean")]).frame
    assert means[["Shop", "Price", "Rows"]].values.tolist() == [
        ["North", 12.375, 4],
        ["South", 12.5, 2],
    ]


def test_a_division_by_zero_gives_no_value_and_says_why(orders):
    each = prepare(orders, [NewColumn("Each", "Price", "/", "Units")])
    assert (each.frame.Each[2], pd.isna(each.frame.Each[7])) == (5.25, True)
    assert each.unread["Each"].to_dict() == {7: "comes from a division by zero"}


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (Edit(99, "Units", 1), "no row 99"),
        (Edit(2, "Units", "many"), "holds numbers"),
        (KeepRange("Price", 100, 200), "leaves no rows"),
        (KeepRange("Shop", 1, 2), "holds text"),
        (NewColumn("Price", "Units", "*", 2), "name of its own"),
        (NewColumn("n", "Shop", "*", 2), "made from numbers"),
        (Summarise("Shop", "sum", "month"), "Only dates"),
    ],
)
def test_a_step_that_cannot_work_says_why(orders, step, cause):
    with pytest.raises(DataError, match=cause):
        prepare(orders, [step])


def test_a_price_can_be_averaged_while_the_rest_are_summed(orders):
    assert not_for_adding(orders) == ["Price"]
    shops = prepare(orders, [Summarise("Shop", "sum", averaged=("Price",))]).frame
    assert shops[["Units", "Price"]].values.tolist() == [[7, 12.375], [5, 12.5]]


def test_sums_by_a_numbered_group():
    years = prepare(read_table(b"Year,Sales\n2002,1\n2001,2\n2002,4\n"), [Summarise("Year")]).frame
    assert years.values.tolist() == [[2001, 2, 1], [2002, 5, 2]]
