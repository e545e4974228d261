"""One form for each kind of step. Each gives its step, or None while it is not filled in."""
