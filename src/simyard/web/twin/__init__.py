"""The routes of a live twin run and of the floor plan."""
