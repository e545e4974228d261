"""The wording of every note, reason and question about a table, by the stage that raises it."""

from enum import StrEnum


class Phrase(StrEnum):
    """A kind of note, reason or question. Its value is a `str.format` template."""
