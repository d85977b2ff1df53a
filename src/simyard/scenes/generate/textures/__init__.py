"""Draws the pictures on floors, walls and things."""
