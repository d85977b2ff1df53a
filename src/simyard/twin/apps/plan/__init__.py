"""Floor plans of a scene, and the page on which its rooms and things are named."""
