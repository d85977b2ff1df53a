"""Skills that know only depth pictures, the cameras' calibration, and the arm's own shape and state."""
