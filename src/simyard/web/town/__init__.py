"""The town game's routes."""
