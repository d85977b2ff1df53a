"""Reads other people's furniture models, for the building generator to furnish with."""
