"""The things that generated buildings hold, which `twin_find` and `twin_answer` ask about."""

from simyard.scenes.generate.catalogue import PORTABLE, THINGS

__all__ = ["PORTABLE", "THINGS"]
