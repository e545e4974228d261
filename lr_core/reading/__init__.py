"""Bytes to Table: decode, split, find the table, type the columns, leave out what is not data."""

from lr_core.reading.files.encoding import ENCODINGS, load
from lr_core.reading.limits import MAX_BYTES
from lr_core.reading.read import Progress, read_table

__all__ = ["ENCODINGS", "MAX_BYTES", "Progress", "load", "read_table"]
