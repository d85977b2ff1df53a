"""Reads what users write: settings, their layers, YAML and text files, and users' own Python code."""
