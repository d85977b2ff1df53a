"""The built-in agent. It gets colour, depth, its pose and what it is told, and nothing of the house."""
