"""Makes and shades triangle meshes."""
