"""Checks that a target is out of sight from a spot, whichever way the agent turns."""

import math

import numpy as np

from simyard.embodied.camera import CameraConfig, Renderer, view_axes
from simyard.scenes.geometry.shading import unit
from simyard.spatial.body import Body
from simyard.spatial.pose import Point, Pose
from simyard.twin.tasks.targets import Target

MAX_RAYS = 400
# Rays also start this far to each side of the eye, so that no sliver shows round a door frame.
LEAN_M = 0.1
MAX_PICTURE_SIDE = 1024
_LEANS = np.array([(0, 0, 0), (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)]) * LEAN_M
_CUBE_FACES = ((0, 0), (90, 0), (180, 0), (-90, 0), (0, 90), (0, -90))  # each a yaw and a pitch
_IN_A_FACE = math.cos(math.radians(60))  # a face's corners are 55 degrees from its axis


def is_hidden(target: Target, body: Body, feet: Point, camera: CameraConfig, renderer: Renderer) -> bool:
    """True if the target cannot be seen from the spot.

    Rays settle most spots quickly. Then pictures, as fine as the agent's own, cover every way that it lies.
    """
    eye = np.add(feet, (0, 0, body.size.eye_height))
    points = target.points[:: math.ceil(len(target.points) / MAX_RAYS)]
    if any(body.space.is_in_sight(eye + lean, points).any() for lean in _LEANS):
        return False
    side = min(max(math.ceil(2 * camera.focal_px), camera.height), MAX_PICTURE_SIDE)
    face = camera.plain().model_copy(update={"width": side, "height": side, "fov": 90.0})
    ways = unit(target.points - eye)
    angles = [angles for angles in _CUBE_FACES if (ways @ view_axes(*angles)[2]).max() > _IN_A_FACE]
    gazes = (body.eye(Pose(*feet, yaw, pitch)) for yaw, pitch in angles)
    return not any(target.pixels_in(renderer.render(face, gaze), body.space.scene, face, gaze).any() for gaze in gazes)
