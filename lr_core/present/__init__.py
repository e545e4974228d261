"""Results as sentences, equations, charts and files."""

from lr_core.present.formula import equation

__all__ = ["equation"]
