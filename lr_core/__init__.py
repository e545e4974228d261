"""Bestfit's computing core: everything that needs no browser."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lr_core.errors import DataError
from lr_core.version import __version__

if TYPE_CHECKING:
    from lr_core.analysis.exploring.opening import guess_x_and_y
    from lr_core.analysis.exploring.ranking import explore
    from lr_core.analysis.forecasting import Forecast, forecast
    from lr_core.analysis.holdout import hold_out
    from lr_core.analysis.scenarios import (
        Scenario,
        Shift,
        change_every_row,
        compare_scenarios,
        goal_seek,
    )
    from lr_core.analysis.shapes import compare_shapes
    from lr_core.analysis.verdict import diagnose
    from lr_core.model.fit import Fit, fit
    from lr_core.reading import read_table
    from lr_core.table.table import Table
    from lr_core.workspace import Workspace

__all__ = [
    "DataError",
    "Fit",
    "Forecast",
    "Scenario",
    "Shift",
    "Table",
    "Workspace",
    "__version__",
    "change_every_row",
    "compare_scenarios",
    "compare_shapes",
    "diagnose",
    "explore",
    "fit",
    "forecast",
    "goal_seek",
    "guess_x_and_y",
    "hold_out",
    "read_table",
]

# Searched on first use, so that the `bestfit` command does not wait for pandas.
_HOMES = (
    "table.table",
    "model.fit",
    "reading",
    "analysis.holdout",
    "analysis.shapes",
    "analysis.verdict",
    "analysis.scenarios",
    "analysis.exploring.ranking",
    "analysis.exploring.opening",
    "analysis.forecasting",
    "workspace",
)


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'lr_core' has no attribute {name!r}")
    modules = (import_module(f"lr_core.{home}") for home in _HOMES)
    globals()[name] = next(getattr(module, name) for module in modules if hasattr(module, name))
    return globals()[name]
