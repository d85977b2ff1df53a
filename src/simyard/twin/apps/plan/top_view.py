"""Draws what lies under a plan's cut, from straight above, in pale colours that lines and names stand out on."""

import math

import numpy as np

from simyard.embodied.camera import CameraConfig, Renderer
from simyard.spatial.pose import Pose
from simyard.twin.apps.plan.walkable import CUT_M, Extent

PIXEL_M, SIDE_PX = 0.03, (1400, 2800)  # the picture's long side is within these
# The camera is this many of the plan's lengths away: perspective is then under a pixel, and depth good to millimetres.
DISTANCE = 100
LEDGE_M = 0.08  # a step in height that gets a line
FLOOR_STRENGTH = 0.22
FURNITURE_STRENGTH = 0.6
EDGE = (105, 105, 115, 255)


def top_view(renderer: Renderer, extent: Extent, elevation: float, cut: float) -> np.ndarray:
    """Draws a storey from above as RGBA, with north at the top. It is clear where the storey has nothing."""
    west, east, south, north = extent
    length = max(east - west, north - south)
    per_metre = float(np.clip(length / PIXEL_M, *SIDE_PX)) / length
    width, height = (max(round(per_metre * span), 16) for span in (east - west, north - south))
    distance = DISTANCE * length
    fov = math.degrees(2 * math.atan(height / per_metre / 2 / (distance + cut - elevation)))
    # Unchecked, because no agent's camera may be this narrow.
    camera = CameraConfig.model_construct(
        width=width, height=height, fov=fov, near=distance, far=distance + cut - elevation + CUT_M
    ).plain()
    frame = renderer.render(camera, Pose((west + east) / 2, (south + north) / 2, cut + distance, 90.0, -90.0))
    is_seen = frame.prim_ids >= 0
    rise = np.where(is_seen, np.float32(cut - elevation + distance) - frame.depth, np.float32(-2 * CUT_M))
    strength = np.where(rise > LEDGE_M, np.float32(FURNITURE_STRENGTH), np.float32(FLOOR_STRENGTH))
    picture = np.dstack([(255 - strength[..., None] * (255 - frame.rgb)).astype(np.uint8), is_seen * np.uint8(255)])
    picture[1:][np.abs(np.diff(rise, axis=0)) > LEDGE_M] = EDGE
    picture[:, 1:][np.abs(np.diff(rise, axis=1)) > LEDGE_M] = EDGE
    return picture
