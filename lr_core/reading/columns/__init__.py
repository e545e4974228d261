"""Each column's type and values."""
