"""The colours of the balls that mark a goal's points, in the order of its stops."""

MARKER_COLOURS = {"green": (20, 220, 50), "purple": (170, 30, 230), "orange": (255, 130, 0), "pink": (255, 120, 190)}
