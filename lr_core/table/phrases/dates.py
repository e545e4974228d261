"""What is said about columns of dates and times."""
