"""The twin's physical side: the loaded scene, the agents' bodies and figures, and their starts."""
