"""What is said about columns of numbers and of text."""
