"""The lessons of the Learn page, one a file."""
