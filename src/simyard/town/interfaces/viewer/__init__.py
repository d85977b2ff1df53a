"""Shows town runs."""
