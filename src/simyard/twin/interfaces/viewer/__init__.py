"""Shows twin runs."""
