"""Simyard puts language-model agents into simulated worlds and measures how they do."""

__version__ = "0.1.0"
