"""Draws the navigator's map of the storey that it is on, for the viewer and the video."""

import itertools
import math

import numpy as np
from PIL import Image, ImageDraw

from simyard.embodied.navigation.kernels import CELL_M, FLOOR, SOLID
from simyard.embodied.navigation.navigator import Navigator

SIDE_PX = 384
MIN_SIDE_M = 10.0
STOREY_M = 1.4  # what lies further above or below the feet is on another storey
UNSEEN, SEEN_FLOOR, WALKABLE, OBSTACLE = (120, 122, 128), (226, 226, 222), (255, 255, 255), (40, 42, 48)
TRAIL, PATH, FRONTIER, AGENT = "#8fb4e8", "#1558d6", "#12a5b8", "#1558d6"
UNCHECKED, CONFIRMED, REJECTED = "#f0a000", "#17a34a", "#d93025"
LEGEND = {
    "path": "#b9d2ff",
    "frontier": "#7fe3f0",
    "sighting": "#ffd063",
    "confirmed": "#8ff0b0",
    "rejected": "#ffb0a8",
}
MIN_SHOWN_BELIEF = 0.05


def draw_map(navigator: Navigator, activity: str) -> np.ndarray:
    """Draws the navigator's map.

    North (+y) is up. It shows all of the storey that has been seen, and so zooms out as the map grows.
    """
    explorer = navigator.explorer
    voxels = explorer.voxels
    pose = explorer.pose
    cells = np.full((*voxels.bits.shape[1:3], 3), UNSEEN, np.uint8)
    cells[voxels.section(FLOOR, pose.z - 0.3, pose.z + 0.3)] = SEEN_FLOOR
    cells[voxels.section(SOLID, pose.z + 0.35, pose.z + 1.7)] = OBSTACLE
    spots = explorer.walkable.spots[np.abs(explorer.walkable.spots[:, 2] - pose.z) < STOREY_M]
    cells[tuple(((spots - voxels.corner)[:, :2] // CELL_M).astype(int).T)] = WALKABLE
    known = np.argwhere((cells != UNSEEN).any(axis=2))
    side = max(int(np.ptp(known, axis=0).max()) + 20, round(MIN_SIDE_M / CELL_M))
    left, bottom = ((known.min(axis=0) + known.max(axis=0) - side) // 2).tolist()
    picture = Image.new("RGB", (side, side), UNSEEN)
    picture.paste(Image.fromarray(cells.transpose(1, 0, 2)), (-left, -bottom))
    picture = picture.resize((SIDE_PX, SIDE_PX), Image.Resampling.NEAREST).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    pen = ImageDraw.Draw(picture)

    def at(point: np.ndarray | tuple[float, ...]) -> tuple[float, float]:
        x, y = ((point[:2] - voxels.corner[:2]) / CELL_M - (left, bottom)) * SIDE_PX / side
        return x, SIDE_PX - y

    for line, colour in ((np.array(explorer.trail), TRAIL), (explorer.path, PATH)):
        for start, end in itertools.pairwise(line):
            if abs(start[2] - pose.z) < STOREY_M:
                pen.line([at(start), at(end)], colour, 2)
    for frontier in explorer.frontiers:
        if abs(frontier.position[2] - pose.z) < STOREY_M:
            pen.circle(at(frontier.position), 4, FRONTIER)
    for sighting in navigator.sightings:
        is_here = abs(sighting.best.feet[2] - pose.z) < STOREY_M
        if is_here and max(look.chance for look in sighting.looks) >= MIN_SHOWN_BELIEF:
            colour = CONFIRMED if sighting.is_confirmed else REJECTED if sighting.is_checked else UNCHECKED
            x = at(sighting.best.middle)
            pen.circle(x, 7, outline=colour, width=3)
            pen.text((x[0] + 9, x[1] - 6), f"{sighting.belief:.0%}", colour)
    pen.regular_polygon((*at(pose.feet), 7), 3, pose.yaw - 90, AGENT)
    ahead = np.add(pose.feet[:2], (math.cos(math.radians(pose.yaw)), math.sin(math.radians(pose.yaw))))
    pen.line([at(pose.feet), at((ahead + pose.feet[:2]) / 2)], AGENT, 2)
    pen.text((6, 4), activity, "white")
    for number, (word, colour) in enumerate(LEGEND.items()):
        pen.text((6 + 62 * number, SIDE_PX - 14), word, colour)
    return np.asarray(picture)
