"""Reads and writes USD stages."""
