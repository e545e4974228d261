"""The server, its visitors, and what surrounds every page."""
