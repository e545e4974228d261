"""Arrays in, arrays out: the solver, distributions and the thinning of points."""
