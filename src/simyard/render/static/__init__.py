"""Draws a large scene that stands still, such as a building, from a bounding-volume tree."""
