"""The agent of `action_mode: navigate`. It gets colour, depth, its pose and its task, and nothing of the scene."""
