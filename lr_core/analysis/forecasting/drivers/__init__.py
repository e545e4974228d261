"""Prices, promotions, weather and holidays: their effects, and plans for their future."""

from lr_core.analysis.forecasting.drivers.comparing import PlanComparison, compare_plans
from lr_core.analysis.forecasting.drivers.effects import Effect

__all__ = ["Effect", "PlanComparison", "compare_plans"]
