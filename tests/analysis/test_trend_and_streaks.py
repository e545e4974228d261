import numpy as np
import pandas as pd
import pytest

from lr_core import Workspace, diagnose, fit


def noise(rows, seed=0):
    return np.random.default_rng(seed).normal(size=rows)


def warning(line, code):
    found = (each for each in diagnose(line) if (each.code, each.level) == (code, "warning"))
    return next(found, None)


def grown(seed=0, rows=50):
    x, y = (100 * np.exp(np.cumsum(0.05 + 0.06 * noise(rows, seed + at))) for at in (0, 500))
    return pd.DataFrame({"Year": range(1970, 1970 + rows), "x": x, "y": y})


def after_the_button(frame, **choices):
    work = Workspace.of(frame.to_csv(index=False).encode(), y="y", x="x", **choices)
    offer = warning(work.line, "shared_trend").offer
    return work.with_steps(*offer.steps).with_fit_changes(offer.changes)


@pytest.mark.parametrize(
    "choices",
    [{}, {"weights": "1/x^2"}, {"shape": "power"}, {"shape": "polynomial"}, {"leave_out": [7]}],
)
def test_two_things_that_only_grew_are_found_in_any_order_shape_and_weighting(choices):
    frame = grown().sample(frac=1, random_state=0)
    assert warning(fit(frame, "y", "x", **choices), "shared_trend")


def test_the_button_fits_a_plain_line_to_the_growth_rates():
    frame = grown()
    line = after_the_button(frame.sample(frac=1, random_state=0), weights="1/x^2").line
    rates = frame.pct_change().dropna()
    assert line.slope == pytest.approx(np.polyfit(rates.x, rates.y, 1)[0], rel=1e-9)
    assert warning(line, "shared_trend") is None


def test_the_button_uses_its_earlier_steps_again_and_takes_no_name_in_use():
    work = after_the_button(grown().assign(**{"Change in x": noise(50, 9)}))
    assert work.x == ("Change in x 2",)
    again = warning(work.with_axes(["x"], "y").line, "shared_trend").offer
    assert (again.steps, again.changes["x"]) == ((), work.x)


def test_changes_are_taken_within_each_series():
    frame = pd.concat([grown(seed).assign(Land=name) for seed, name in enumerate("ABC")])
    line = after_the_button(frame.sample(frac=1, random_state=0)).line
    rates = frame.groupby("Land")[["x", "y"]].pct_change().dropna()
    assert line.slope == pytest.approx(np.polyfit(rates.x, rates.y, 1)[0], rel=1e-9)


def test_uneven_gaps_do_not_pass_for_a_link():
    walks = {name: np.cumsum(1 + noise(3000, seed)) for seed, name in enumerate("xy")}
    frame = pd.DataFrame({"Date": pd.date_range("2000", periods=3000), **walks})
    assert warning(fit(frame.sample(300, random_state=0), "y", "x"), "shared_trend")


def test_a_link_passes_if_the_changes_are_related_or_the_misses_come_back():
    frame = grown()
    wandering = frame.assign(y=frame.x * np.exp(np.cumsum(0.04 * noise(50, 3))))
    noisy = frame.assign(y=frame.x + 150 * noise(50, 3))
    for linked in (wandering, noisy):
        assert warning(fit(linked, "y", "x"), "shared_trend") is None


@pytest.mark.parametrize("x", ["Year", "Age", ["x", "Year"]])
def test_a_fit_on_time_is_no_shared_trend(x):
    frame = grown().assign(Age=np.arange(50) + 20.5)
    assert warning(fit(frame, "y", x), "shared_trend") is None


def scattered(rows=120):
    return pd.DataFrame({"x": noise(rows, 1), "y": 2 * noise(rows, 1) + noise(rows, 2)})


def test_streaks_by_numbered_subject_are_offered_parallel_lines():
    frame = scattered().assign(Subject=np.repeat(np.arange(12) * 7 + 300, 10))
    frame["y"] += np.repeat(2 * noise(12, 3), 10)
    line = fit(frame, "y", "x")
    changes = warning(line, "time_dependence").offer.changes
    assert changes == {"by": "Subject", "parallel": True}
    assert warning(line.refit(**changes), "time_dependence") is None


def test_streaks_along_a_sorted_number_are_offered_that_number():
    frame = scattered().assign(Depth=np.sort(noise(120, 3)))
    frame["y"] += 2 * frame.Depth
    assert warning(fit(frame, "y", "x"), "time_dependence").offer.changes == {"x": ("x", "Depth")}


def test_streaks_that_no_sorted_column_explains_are_offered_as_a_series():
    frame = scattered().assign(Batch=np.repeat([1, 2, 3], 40))
    frame["y"] += 2 * np.sin(np.arange(120) * np.pi / 10)
    offer = warning(fit(frame, "y", "x"), "time_dependence").offer
    assert (offer.page, offer.row_order) == ("forecast", True)


def test_a_file_sorted_by_a_y_of_two_values_has_no_streaks():
    frame = scattered().assign(y=lambda rows: (rows.y + 3 * noise(120, 4) > 0).astype(int))
    assert warning(fit(frame.sort_values("y", kind="stable"), "y", "x"), "time_dependence") is None
