"""A map of where an agent has been, drawn from its own poses and bumps alone."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from simyard.spatial.pose import Point, Pose
from simyard.twin.agents.minds.base import CaptionedPicture

SIDE_PX = 384
MIN_SIDE_M, MARGIN_M = 8, 1
MAX_GRID_LINES = 24
SAME_STOREY_M = 1.5  # about half of a storey's height
ARROW_PX, MARK_PX = 13, 5
_GRID, _TRAIL, _OTHER_STOREY = (225, 225, 225), (40, 110, 230), (190, 205, 230)
_START, _BUMP, _AGENT = (20, 160, 60), (220, 30, 30), (0, 0, 0)


def trail_map(trail: Sequence[Point], bumps: Sequence[Point], pose: Pose, step: int) -> CaptionedPicture:
    """Draws the trail from above, with +x to the right and +y up, as the prompt's coordinates have it."""
    plan = np.array(trail)[:, :2]
    side_m = max(math.ceil(np.ptp(plan, axis=0).max()) + 2 * MARGIN_M + 1, MIN_SIDE_M)
    left, bottom = (round(metres) for metres in (plan.min(axis=0) + plan.max(axis=0) - side_m) / 2)
    square_m = math.ceil(side_m / MAX_GRID_LINES)
    scale = SIDE_PX / side_m

    def at(feet: Point) -> tuple[float, float]:
        return (feet[0] - left) * scale, SIDE_PX - (feet[1] - bottom) * scale

    def is_here(feet: Point) -> bool:
        return abs(feet[2] - pose.z) < SAME_STOREY_M

    image = Image.new("RGB", (SIDE_PX, SIDE_PX), "white")
    draw = ImageDraw.Draw(image)
    for offset in np.arange(0, side_m, square_m) * scale:
        draw.line([(offset, 0), (offset, SIDE_PX)], _GRID)
        draw.line([(0, SIDE_PX - offset), (SIDE_PX, SIDE_PX - offset)], _GRID)
    for start, end in sorted(itertools.pairwise(trail), key=lambda leg: is_here(leg[1])):
        draw.line([at(start), at(end)], _TRAIL if is_here(end) else _OTHER_STOREY, width=3)
    x, y = at(trail[0])
    draw.ellipse([x - MARK_PX, y - MARK_PX, x + MARK_PX, y + MARK_PX], _START)
    x, y = at(pose.feet)
    corners = [math.radians(pose.yaw + turn) for turn in (0, 150, -150)]
    draw.polygon([(x + ARROW_PX * math.cos(way), y - ARROW_PX * math.sin(way)) for way in corners], _AGENT)
    for x, y in map(at, filter(is_here, bumps)):
        for slant in (MARK_PX, -MARK_PX):
            draw.line([(x - MARK_PX, y - slant), (x + MARK_PX, y + slant)], _BUMP, width=3)
    caption = (
        f"a map from above of x = {left} to {left + side_m} m (left to right) and y = {bottom} to {bottom + side_m} m "
        f"(bottom to top), in squares of {square_m} m. The black arrow is you, the blue line your path, the green dot "
        "your start, and a red cross something that you ran into. It shows no walls"
    )
    if not all(map(is_here, trail)):
        caption += ", and your path on other storeys is pale"
    return CaptionedPicture("map", step, caption, np.asarray(image))
