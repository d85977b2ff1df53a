"""Reads a 3D file into triangles: metres, Z up."""
