"""The sidebar: which data, which columns, and undo."""
