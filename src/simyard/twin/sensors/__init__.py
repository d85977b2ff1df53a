"""Draws what an agent sees, and derives its depth, masks and calibration."""
