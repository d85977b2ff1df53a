"""Runs trials: in what order, within what budget, and on which workers."""
