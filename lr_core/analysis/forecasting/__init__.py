"""What comes next: forecasts with ranges and a track record."""

from lr_core.analysis.forecasting.drivers import compare_plans
from lr_core.analysis.forecasting.horizon import MOST_AHEAD
from lr_core.analysis.forecasting.methods import METHODS
from lr_core.analysis.forecasting.pipeline import forecast
from lr_core.analysis.forecasting.result import Forecast
from lr_core.analysis.forecasting.track_record import TrackRecord
from lr_core.table.time.timeline import time_columns

__all__ = [
    "METHODS",
    "MOST_AHEAD",
    "Forecast",
    "TrackRecord",
    "compare_plans",
    "forecast",
    "time_columns",
]
