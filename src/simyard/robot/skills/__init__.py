"""A privileged stand-in policy: it reads poses from the simulator, and plans each motion from the shapes."""
