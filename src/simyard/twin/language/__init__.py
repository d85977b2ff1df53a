"""Reads a model's free text, in English or Japanese, as a motion command."""
