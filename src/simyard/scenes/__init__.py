"""3D scenes for any world: read from a file or generated, as triangles in metres with Z up."""
