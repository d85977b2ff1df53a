"""The inner loops of rays and collisions, compiled by numba."""
