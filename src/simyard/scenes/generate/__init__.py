"""Furnished homes and offices, generated from a seed and written as USD."""

from simyard.scenes.generate.cache import cached_building

__all__ = ["cached_building"]
