"""Results as files and as text to copy."""
