"""Bestfit's computing core: everything that needs no browser."""

from lr_core.errors import DataError
from lr_core.version import __version__

__all__ = ["DataError", "__version__"]
