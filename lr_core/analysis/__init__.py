"""A Fit in, answers out: findings, hold-out, shape contest, scenarios and forecasts."""
