"""How far the anchored trend is likely to miss, judged by its own past misses."""

import numpy as np

from lr_core.analysis.forecasting.trend import Trend
from lr_core.numerics.arrays import Floats

# The distances at which past misses are measured. Between them the result is interpolated.
LAGS = np.array([1, 2, 3, 4, 6, 8, 12, 18, 24, 36, 48, 96, 192, 384])
# Calm and rough times last, so a miss counts 0.9 times the next; but none counts under a tenth.
KEEP = 0.9
# The model's rule of growth is worth this many separate stretches of measured misses.
RULE_WEIGHT = 2
# A fixed slope from n values adds h/n of the variance. Real slopes drift; this scales it.
SLOPE_DOUBT = 5.5


def spreads(times: Floats, values: Floats, trend: Trend, scale: Floats) -> tuple[Floats, float]:
    """The standard error of each period ahead, and of their total. `scale` is the season's."""
    count, ahead = len(values), np.arange(1, len(scale) + 1)
    lags = LAGS[: max(1, np.searchsorted(LAGS, count / 3, "right"))]
    measured = _past_variances(times, values, trend, lags)

    def by_rule(distance: np.ndarray) -> Floats:
        # Each shock moves the level by `pace` of itself, for good.
        return 1 + (distance - 1) * trend.pace**2

    stretches = (count - lags) / lags
    excess = np.log(measured / measured[0] / by_rule(lags)) * stretches / (stretches + RULE_WEIGHT)
    shock = scale * np.sqrt(measured[0] * np.exp(np.interp(ahead, lags, excess)))
    if values.min() > 0:
        shock *= np.maximum(trend.path, trend.levels[-1]) ** _level_power(trend)
    from_shocks = shock * np.sqrt(by_rule(ahead))
    from_slope = from_shocks * np.sqrt(SLOPE_DOUBT * np.sqrt(trend.pace) * ahead / count)

    # In the total, a shock counts again in every later period, and a wrong slope in all at once.
    later = shock.sum() - np.cumsum(shock)
    total = np.hypot(np.linalg.norm(shock + trend.pace * later), from_slope.sum())
    return np.hypot(from_shocks, from_slope), float(total)


def _level_power(trend: Trend) -> float:
    """Misses grow with the level: in step with percentage growth, as its root on a line."""
    return 0.75 + (trend.growing - trend.straight) / 4


def _past_variances(times: Floats, values: Floats, trend: Trend, lags: np.ndarray) -> Floats:
    targets = np.arange(1, len(values))
    starts = np.maximum(targets - lags[:, None], 0)
    levels = trend.levels[starts]
    misses = values[1:] - levels - trend.slopes[starts] * (times[1:] - trend.centres[starts])
    if values.min() > 0:
        misses /= ((levels + trend.levels[1:]) / 2) ** _level_power(trend)
    weights = (targets >= lags[:, None]) * (1 - KEEP + KEEP ** targets[::-1])
    return (weights * misses**2).sum(axis=1) / weights.sum(axis=1) + 1e-40
