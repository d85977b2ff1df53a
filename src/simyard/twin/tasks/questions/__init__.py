"""Questions about a building, whose true answers are taken from the scene."""
