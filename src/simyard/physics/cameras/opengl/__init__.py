"""What the OpenGL cameras are made of."""
