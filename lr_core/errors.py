"""The one error that a user can cause."""


class DataError(ValueError):
    """The data or a choice cannot be used. The message names the cause and the way out."""
