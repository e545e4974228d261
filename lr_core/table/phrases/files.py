"""What is said about opening a text file or a workbook."""
