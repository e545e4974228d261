"""Bestfit's computing core: everything that needs no browser."""

from lr_core.errors import DataError
from lr_core.model.fit import Fit, fit
from lr_core.reading import read_table
from lr_core.table.table import Table
from lr_core.version import __version__

__all__ = ["DataError", "Fit", "Table", "__version__", "fit", "read_table"]
