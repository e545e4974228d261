"""The Table, the steps that prepare it, and the role of each column."""
