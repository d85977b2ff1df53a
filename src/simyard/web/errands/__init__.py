"""The errands' routes."""
