"""Drivers, plans and holidays, on series whose effects were planted."""

import numpy as np
import pandas as pd
import pytest
from dateutil.easter import easter

from lr_core import DataError, forecast
from lr_core.analysis.forecasting import METHODS, compare_plans
from lr_core.present.driver_words import effect_sentences, helped_sentence, plan_sentence

BOTH = ["Price", "Promo"]


def shop(weeks=120, seed=0, noise=0.05):
    """Sales go with the price to the power −2, and a promotion adds 30%."""
    rng = np.random.default_rng(seed)
    price = rng.choice([2.0, 2.0, 2.0, 2.0, 1.5, 1.7, 1.8], weeks)
    price[-4:] = 2.0, 2.0, 2.0, 1.5
    promo = rng.random(weeks) < 0.25
    sales = 1000 * (price / 2) ** -2 * 1.3**promo * np.exp(rng.normal(0, noise, weeks))
    when = pd.date_range("2021-01-04", periods=weeks, freq="7D")
    return pd.DataFrame(
        {"Week": when, "Sales": sales, "Price": price, "Promo": np.where(promo, "yes", "no")}
    )


def ahead_of(frame, periods=8, drivers=BOTH, **options):
    return forecast(frame, "Sales", "Week", periods, drivers=drivers, **options)


def test_planted_effects_are_found_and_said():
    ahead = ahead_of(shop())
    price, promo = (effect.contrasts[0].change for effect in ahead.effects)
    assert price.estimate == pytest.approx(1.1**-2 - 1, abs=0.015)
    assert 0.2 < promo.low < 0.3 < promo.high < 0.4
    assert ahead.track_record.typical_miss < ahead.plain_record.typical_miss / 3
    assert "A 10% rise in Price, from 1.82 to 2, goes with −1" in effect_sentences(ahead)[0]
    assert "Promo “yes” rather than “no” goes with +" in effect_sentences(ahead)[1]
    assert " helped" in helped_sentence(ahead)
    assert "true values" in helped_sentence(ahead)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_follows_the_plan(method):
    plan = pd.DataFrame({"Price": [2, 1.6], "Promo": ["no", " YES"]})
    ahead = ahead_of(shop(noise=0.01), 2, plan=plan, method=method)
    assert ahead.future["estimate"].tolist() == pytest.approx([1000, 1300 / 0.64], rel=0.03)
    assert np.allclose(ahead.parts.sum(axis=1)[-2:], ahead.future["estimate"])


def test_an_effect_that_is_an_amount_stays_one():
    rng = np.random.default_rng(1)
    heat = rng.normal(10, 5, 150)
    frame = shop(150).assign(
        Heat=heat, Sales=np.arange(150) * 8 - 20 * heat + rng.normal(0, 5, 150)
    )
    ahead = ahead_of(frame, 2, "Heat", plan=pd.DataFrame({"Heat": [5, 15]}))
    assert not ahead.effects[0].relative
    assert ahead.future["estimate"].tolist() == pytest.approx([1100, 908], abs=10)


def test_a_price_that_seldom_changes_still_shows_its_effect():
    price = np.repeat([2.0, 2.2, 2.0, 2.4], 30)
    noise = np.random.default_rng(0).normal(0, 0.03, 120)
    ahead = ahead_of(shop().assign(Price=price, Sales=4000 / price**2 * np.exp(noise)), 8, "Price")
    assert ahead.effects[0].contrasts[0].change.estimate == pytest.approx(1.1**-2 - 1, abs=0.02)


def test_a_noise_driver_does_little_harm():
    ratios, clear = [], 0
    for seed in range(12):
        rng = np.random.default_rng(seed)
        wandering = rng.normal(size=(2, 60)).cumsum(axis=1)
        frame = shop(60).assign(Sales=100 + wandering[0] + rng.normal(size=60))
        noise = wandering[1] if seed % 2 else rng.normal(size=60)
        ahead = ahead_of(frame.assign(Noise=noise), 4, "Noise")
        ratios.append(ahead.track_record.typical_miss / ahead.plain_record.typical_miss)
        clear += ahead.effects[0].clear
    assert np.mean(ratios) < 1.05
    assert clear <= 2


@pytest.mark.parametrize("driver", ["Count", "Week"])
def test_time_as_a_driver_does_not_count_the_trend_twice(driver):
    frame = shop().assign(Count=np.arange(120))
    frame["Sales"] += 30 * frame["Count"]
    pd.testing.assert_frame_equal(ahead_of(frame, 8, driver).future, ahead_of(frame, 8, []).future)


def test_the_track_record_sees_no_later_sales():
    frame, cut = shop(), 105
    changed = frame.assign(Sales=frame["Sales"].where(frame.index < cut, 90 * frame["Price"] ** 3))
    first, second = (ahead_of(each).track_record.trials for each in (frame, changed))
    early = first.index.get_level_values("origin") < frame["Week"][cut]
    columns = ["estimate", "low", "high"]
    assert early.any()
    pd.testing.assert_frame_equal(first[early][columns], second[early][columns])


def test_rows_with_no_y_yet_are_the_plan_and_set_the_horizon():
    frame = shop()
    frame.loc[115:, "Sales"] = np.nan
    ahead = ahead_of(frame, None)
    assert ahead.plan["Price"].tolist() == frame["Price"][115:].tolist()
    assert ahead.notes == ()
    part = pd.DataFrame({"Week": [frame["Week"][116]], "Price": [1.9]})
    assert ahead_of(frame, None, plan=part).plan["Price"].tolist()[1:] == [1.9, 2, 2, 1.5]


def test_without_a_plan_the_price_is_regular_and_the_weather_seasonal():
    frame = shop().assign(Heat=10 - 10 * np.cos(np.arange(120) * 2 * np.pi / 52.18))
    plan = ahead_of(frame, 26, [*BOTH, "Heat"]).plan
    assert set(plan["Price"]) == {2}
    assert set(plan["Promo"]) == {"no"}
    assert np.allclose(
        plan["Heat"], 10 - 10 * np.cos(np.arange(120, 146) * 2 * np.pi / 52.18), atol=0.1
    )


def test_a_price_cut_that_has_outlasted_the_promotions_is_regular():
    frame = shop().assign(Price=[2, 2, 2, 1.5] * 29 + [1.8] * 4)
    assert set(ahead_of(frame).plan["Price"]) == {1.8}


def test_several_rows_a_period_share_their_drivers():
    frame = shop()
    halves = pd.concat([frame.assign(Price=frame["Price"] + gap) for gap in (-0.1, 0.1)])
    doubled = ahead_of(halves.reset_index(drop=True), repeats="sum")
    assert np.allclose(doubled.future, 2 * ahead_of(frame).future)


def test_a_blank_marks_the_weeks_with_no_promotion():
    frame = shop()
    ahead = ahead_of(frame.assign(Promo=frame["Promo"].where(frame["Promo"] == "yes")))
    assert np.allclose(ahead.future, ahead_of(frame).future)


def test_plans_are_compared_with_their_revenue():
    baseline = ahead_of(shop())
    cheaper = ahead_of(shop(), plan=baseline.plan.assign(Price=1.6))
    comparison = compare_plans(baseline, cheaper, "Price")
    assert comparison.difference.estimate == pytest.approx(8 * (1000 / 0.64 - 1000), rel=0.1)
    assert comparison.revenue_difference.estimate == pytest.approx(8 * (2500 - 2000), rel=0.15)
    assert "Revenue (Sales × Price) changes by about +" in plan_sentence(comparison)
    assert compare_plans(baseline, baseline).difference == (0, 0, 0)
    with pytest.raises(DataError, match="same y"):
        compare_plans(baseline, ahead_of(shop(), 9))
    with pytest.raises(DataError, match="needs a price"):
        compare_plans(baseline, cheaper, "Promo")


@pytest.mark.parametrize("repeats", ["sum", "mean"])
def test_plans_for_groups_differ_by_what_their_totals_do(repeats):
    stores = [
        shop(60, seed, noise).assign(Store=f"S{seed}") for seed, noise in enumerate([0.05, 0.4])
    ]
    frame, options = pd.concat(stores, ignore_index=True), {"by": "Store", "repeats": repeats}
    baseline = ahead_of(frame, **options)
    cheaper = ahead_of(frame, plan=pd.DataFrame({"Price": [1.6] * 8}), **options)
    change, low, high = compare_plans(baseline, cheaper, "Price").difference
    assert change == pytest.approx(cheaper.total.estimate - baseline.total.estimate)
    assert 0 < low < change < high
    assert "Price has a clear effect in" in effect_sentences(baseline)[0]


def test_the_range_of_a_difference_holds_the_true_one():
    ranges = []
    for seed in range(20):
        plans = (pd.DataFrame({"Price": [price] * 8}) for price in (2, 1.6))
        ranges.append(
            compare_plans(*(ahead_of(shop(60, seed), plan=plan) for plan in plans)).difference
        )
    assert sum(low < 4500 < high for _, low, high in ranges) >= 17
    assert np.mean([high - low for _, low, high in ranges]) < 1200


def test_a_total_of_lopsided_sales_is_a_mean():
    futures = [ahead_of(shop(400, seed, noise=0.7), 10) for seed in range(4)]
    assert np.mean([each.total.estimate for each in futures]) == pytest.approx(
        10_000 * np.exp(0.7**2 / 2), rel=0.12
    )
    assert np.mean([each.future["estimate"] for each in futures]) == pytest.approx(1000, rel=0.12)


def test_a_plan_far_outside_the_history_is_named():
    notes = ahead_of(shop(), plan=pd.DataFrame({"Price": [2, 5]})).notes
    assert any("Price of 5" in note and "far outside" in note for note in notes)


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ({"Price": ["dear"]}, "“dear” for “Price”"),
        ({"Price": [np.inf]}, "Use a number"),
        ({"Price": [0]}, "cannot be 0"),
        ({"Promo": ["maybe"]}, "“no” or “yes”"),
        ({"Prise": [2]}, "“Prise”, which is not a driver"),
        ({"Week": ["2001-01-01"], "Price": [2]}, "No row of the plan"),
        ({"Week": ["soon"], "Price": [2]}, "not a date"),
        ({"Week": [None], "Price": [2]}, "has no “Week”"),
    ],
)
def test_a_bad_plan_is_refused(plan, message):
    with pytest.raises(DataError, match=message):
        ahead_of(shop(), plan=pd.DataFrame(plan))


def days(effect):
    when = pd.date_range("2020-01-01", "2023-04-02")
    sales = 100 + 20 * (when.day_of_week == 5) + np.random.default_rng(0).normal(0, 2, len(when))
    return pd.DataFrame({"Day": when, "Sales": sales * effect(when)})


def at_easter(when):
    return np.isin(when.date, [easter(year) for year in range(2020, 2024)])


def test_a_moving_holiday_is_foreseen():
    frame = days(lambda when: 1 + 0.5 * at_easter(when))
    ahead = forecast(frame, "Sales", "Day", 28, holidays="us")
    assert ahead.holidays == "US"
    assert ahead.future["estimate"]["2023-04-09"] == pytest.approx(150, abs=6)
    assert ahead.future["estimate"]["2023-04-16"] == pytest.approx(100, abs=4)


def test_holidays_that_stop_mattering_are_dropped():
    frame = days(lambda when: 1 + (at_easter(when) & (when.year < 2022)))
    ahead = forecast(frame, "Sales", "Day", 28, holidays="US")
    assert ahead.holidays is None
    assert "(United States) are not used: they did not improve" in ahead.notes[-1]
    pd.testing.assert_frame_equal(ahead.future, forecast(frame, "Sales", "Day", 28).future)


@pytest.mark.parametrize("country", ["Atlantis", "XX", "US-XX", "utils"])
def test_an_unknown_country_is_refused(country):
    with pytest.raises(DataError, match="No holidays are known"):
        ahead_of(shop(), holidays=country)
