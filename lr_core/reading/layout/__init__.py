"""Where the table lies among a file's rows, and which rows are not data."""
