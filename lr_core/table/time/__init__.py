"""The beat of a series: which period each of its times belongs to."""
