"""Time series: the regular step ("beat") of their times, and the period that each is in."""
