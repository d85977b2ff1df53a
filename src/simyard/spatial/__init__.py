"""Moves bodies through a scene: collisions, the navigation graph, paths and placement. It knows no world."""
