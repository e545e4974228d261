"""The name by which the exports know a Forecast."""

from lr_core.analysis.forecasting.result import Forecast

AskedForecast = Forecast
