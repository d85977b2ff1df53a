"""Shows robot runs."""
