"""What the worlds with a walking agent share: its camera, its figure, its motion language and the navigator."""
