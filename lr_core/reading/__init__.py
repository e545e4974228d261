"""Bytes to Table."""

from lr_core.reading.pipeline import ENCODINGS, MAX_BYTES, read_table

__all__ = ["ENCODINGS", "MAX_BYTES", "read_table"]
