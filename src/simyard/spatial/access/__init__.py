"""Measures how people get through a building: clear widths, walks to an exit, step-free ways and exit signs."""
