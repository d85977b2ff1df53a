"""Simyard puts language-model agents into simulated worlds and measures how they do."""

from simyard.errors import SimyardError

__all__ = ["SimyardError"]
__version__ = "0.2.0"
