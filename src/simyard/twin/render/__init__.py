"""Draws what an agent sees."""
