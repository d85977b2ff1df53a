"""The inner loops, compiled by numba: trees, rays, pixels and the body."""
