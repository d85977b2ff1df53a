"""Generates furnished homes and offices from a seed, and writes them as USD."""
