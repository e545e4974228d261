from functools import cache
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from lr_core import fit
from lr_core.model import shares

X = ["a", "g", "b", "c"]


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(1)
    a, b, c, noise = random.normal(size=(4, 80))
    g = random.choice(["p", "q", "r"], 80)
    y = 20 + 2 * a + b + (g == "q") + noise
    return pd.DataFrame({"a": a + 3, "b": a + b, "c": c, "g": g, "y": y, "w": 1 + c**2})


@pytest.mark.parametrize(
    ("choices", "left", "factor"),
    [
        ({}, "y ~ 1", "{0}"),
        ({"weights": "w"}, "y ~ 1", "{0}"),
        ({"intercept": False}, "y ~ 0", "{0}"),
        ({"shape": "polynomial"}, "y ~ 1", "{0} + I({0}**2)"),
        ({"shape": "exponential"}, "np.log(y) ~ 1", "{0}"),
    ],
)
def test_shares_and_p_values_are_those_of_refitting(frame, choices, left, factor):
    @cache
    def refit(names):
        factors = [name if name == "g" else factor.format(name) for name in sorted(names)]
        weights = frame["w"] if "weights" in choices else 1.0
        return smf.wls(" + ".join([left, *factors]), frame, weights=weights).fit()

    def unexplained(names):
        if not names and left == "y ~ 0":
            return frame.y @ frame.y
        return refit(frozenset(names)).ssr

    expected = pd.Series(0.0, X)
    for order in permutations(X):
        for at, name in enumerate(order):
            expected[name] += unexplained(order[:at]) - unexplained(order[: at + 1])
    line = fit(frame, "y", X, **choices)
    assert dict(line.shares) == pytest.approx(dict(expected / 24 / unexplained(())), abs=1e-10)
    assert line.shares.sum() == pytest.approx(line.scores.fitted_r_squared, abs=1e-12)
    for name in "gc":
        # Without its category, a model through the origin is tested against one common level.
        level = {"I(a * 0 + 1)"} if name == "g" and left == "y ~ 0" else set()
        rest = frozenset(X) - {name} | level
        p_value = shares.effect_p_value(line.design, line.solution, line.design.factor(name))
        assert p_value == pytest.approx(
            refit(frozenset(X)).compare_f_test(refit(rest))[1], rel=1e-6
        )


def test_sampled_orders_come_close_and_still_add_up(frame, monkeypatch):
    exact = fit(frame, "y", X).shares
    monkeypatch.setattr(shares, "MOST_EXACT", 0)
    sampled = fit(frame, "y", X).shares
    assert dict(sampled) == pytest.approx(dict(exact), abs=0.01)
    assert sampled.sum() == pytest.approx(exact.sum(), abs=1e-12)
    assert sampled.equals(fit(frame, "y", X).shares)


def test_a_constant_y_has_nothing_to_share(frame):
    assert not fit(frame.assign(y=3.0), "y", X).shares.any()
