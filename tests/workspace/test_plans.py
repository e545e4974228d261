from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest

from lr_core import Workspace
from lr_core.analysis.forecasting.drivers.countries import country_of_language
from lr_core.table.steps import Rename, Summarise
from lr_core.workspace import PlanChange, SavedPlan
from pages.server.examples import link_query, open_example, open_link

MARCH, APRIL = date(2024, 3, 1), date(2024, 4, 1)
RISE = PlanChange("Price", "percent", 5.0, MARCH)


def shop(months=48, price=10.0, **more):
    """Each 1% on the price loses 2% of the sales. The last year's price is `price`."""
    random = np.random.default_rng(1)
    prices = price * np.r_[random.choice([0.8, 0.9, 1.1, 1.2], 36), np.ones(months - 36)]
    sales = 1000 * (prices / price) ** -2 + random.normal(0, 5, months)
    when = pd.date_range("2020-01-01", periods=months, freq="MS")
    return pd.DataFrame({"Month": when, "Price": prices.round(2), "Sales": sales.round(), **more})


def planned(frame, *changes, **choices):
    work = Workspace.of(frame.to_csv(index=False).encode(), y="Sales", x="Price")
    return work.with_outlook(**{"drivers": ("Price",), "periods": 5, "plan": changes} | choices)


def test_the_forecast_follows_the_plan_from_its_start():
    run = planned(shop(), RISE).forecast_run
    assert run.ahead.plan["Price"].tolist() == pytest.approx([10, 10, 10.5, 10.5, 10.5])
    ratio = run.ahead.future["estimate"] / run.baseline.future["estimate"]
    assert ratio.tolist() == pytest.approx([1, 1, *[1.05**-2] * 3], abs=0.02)


def test_changes_are_made_in_order():
    changes = RISE, PlanChange("Price", "set", 8.0, APRIL, APRIL), PlanChange("Price", "add", 1.0)
    prices = planned(shop(), *changes).forecast.plan["Price"]
    assert prices.tolist() == pytest.approx([11, 11, 11.5, 9, 11.5])


def test_each_group_changes_from_its_own_price():
    both = pd.concat([shop(Store="North"), shop(price=20.0, Store="South")])
    only_south = PlanChange("Price", "add", 1.0, APRIL, group="South")
    groups = planned(both, RISE, only_south, by="Store").forecast.groups
    assert groups["North"].plan["Price"].tolist() == pytest.approx([10, 10, 10.5, 10.5, 10.5])
    assert groups["South"].plan["Price"].tolist() == pytest.approx([20, 20, 21, 22, 22])


def test_a_plan_that_one_group_cannot_follow_is_set_aside():
    both = pd.concat([shop(Store="North"), shop(price=20.0, Store="South")])
    run = planned(both, PlanChange("Price", "add", -15.0), by="Store").forecast_run
    assert "For North" in run.set_aside["plan"]
    assert list(run.ahead.groups) == ["North", "South"]


def test_a_bad_choice_does_not_unsettle_rows_that_were_explained():
    both = pd.concat([shop(Store="North"), shop(price=20.0, Store="South")])
    both = both.rename(columns={"Sales": "Q"}).assign(Q=lambda rows: rows["Q"] / 7)
    work = Workspace.of(both.to_csv(index=False).encode(), y="Q", x="Price")
    run = work.with_outlook(repeats="mean", until=date(2001, 1, 1)).forecast_run
    assert (list(run.set_aside), run.ahead.repeats) == (["until"], "mean")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (replace(RISE, start=date(2030, 1, 1)), "after the forecast ends"),
        (replace(RISE, start=APRIL, end=MARCH), "before it starts"),
        (replace(RISE, driver="Rain"), "not a driver"),
        (replace(RISE, group="East"), "no forecast for “East”"),
        (replace(RISE, value="yes"), "holds numbers"),
    ],
)
def test_a_change_that_cannot_be_made_is_set_aside(change, why):
    run = planned(shop(), change).forecast_run
    assert why in run.changes_set_aside[0]
    assert not run.follows_plan


def test_a_rise_is_not_made_again_once_it_is_history():
    work = planned(shop(), RISE)
    february, march = (work.with_data(shop(n).to_csv(index=False).encode()) for n in (50, 51))
    assert february.forecast.plan["Price"].iloc[0] == pytest.approx(10.5)
    assert "in the history" in march.forecast_run.changes_set_aside[0]


def test_a_driver_that_is_gone_leaves_the_others():
    run = planned(shop(), drivers=("Rain", "Price")).forecast_run
    assert run.ahead.drivers == ("Price",)
    assert "Rain" in run.set_aside["drivers"]


def test_plans_follow_a_rename_and_are_saved():
    work = replace(planned(shop(), RISE), plans=(SavedPlan("Up", (RISE,)),), price="Price")
    opened = Workspace.open(work.with_steps(Rename("Price", "Our price")).save())
    assert (opened.price, opened.plans[0].changes[0].driver) == ("Our price", "Our price")
    assert opened.forecast.total == pytest.approx(work.forecast.total)
    assert opened.without_step(0).recipe == work.recipe


def test_a_plan_waits_while_the_periods_are_longer():
    quarters = planned(shop(), RISE).with_steps(Summarise("Month", "mean", "quarter"))
    assert (quarters.outlook_now.plan, quarters.outlook_now.drivers) == ((), ("Price",))
    assert quarters.without_step(0).forecast_run.follows_plan


def test_a_link_keeps_plans():
    offer = PlanChange("Promotion", "set", "yes", date(2026, 4, 6), date(2026, 4, 13))
    work = open_example("coffee_sales").with_outlook(plan=(offer,), holidays="GB")
    work = replace(work, plans=(SavedPlan("Easter", (offer,)),), price=None)
    assert open_link(link_query(work)).recipe == work.recipe


@pytest.mark.parametrize(
    ("language", "country"),
    [
        ("en-GB", "GB"),
        ("de", "DE"),
        ("zh-Hant-TW", "TW"),
        ("sv", None),
        ("es-419", None),
        ("", None),
    ],
)
def test_a_country_is_suggested_from_the_language(language, country):
    assert country_of_language(language) == country
