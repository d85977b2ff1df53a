"""Plays demonstrations in the simulator, to see which still succeed. docs/robot/demonstrations.md describes how."""
