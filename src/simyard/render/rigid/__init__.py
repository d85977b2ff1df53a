"""Draws rigid bodies that move, with OpenGL's fixed lighting, shadows and a mirror."""
