"""Draws random scenes with their labels, and trains the vision network on them."""
