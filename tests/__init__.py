"""A package, so that another one called tests, in site-packages, cannot hide it."""
