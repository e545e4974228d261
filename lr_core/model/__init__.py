"""A Table and choices in, a Fit out: terms, the design matrix and prediction."""
