"""Draws a MuJoCo model's cameras, through OpenGL or with Simyard's own rasteriser."""
