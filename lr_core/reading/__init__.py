"""Bytes to Table: decode, split, find the table, type the columns, leave out what is not data."""

from lr_core.reading.limits import MAX_BYTES
from lr_core.reading.pipeline import read_table
from lr_core.reading.source import ENCODINGS

__all__ = ["ENCODINGS", "MAX_BYTES", "read_table"]
