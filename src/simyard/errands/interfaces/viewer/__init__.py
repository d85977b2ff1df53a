"""An errand's page and video, made from its record alone."""
