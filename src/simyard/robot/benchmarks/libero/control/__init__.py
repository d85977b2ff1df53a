"""robosuite's control of the arm and its timing, compiled."""
