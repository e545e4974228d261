"""What goes with y: the ranking of columns, and the opening guess."""
