"""The `lerobot` policy: a LeRobot checkpoint, run in an environment of its own."""
