"""Lays out a building's rooms, doors and stairs, and keeps the ways between them clear."""
