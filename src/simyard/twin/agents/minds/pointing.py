"""Makes a move of "go to pixel", from the depth of the agent's own frame."""

import math
from dataclasses import replace

import numpy as np

from simyard.embodied.camera import CameraConfig
from simyard.embodied.language.command import Command
from simyard.embodied.language.points import ImagePoint
from simyard.embodied.language.reading import Reading
from simyard.twin.agents.minds.base import Percept
from simyard.twin.config import BodySettings

GAP_M = 0.15  # left between the body and a thing that it walks up to, so that arriving is no collision


def rays(columns: np.ndarray, rows: np.ndarray, pitch_deg: float, camera: CameraConfig) -> np.ndarray:
    """Returns the rays through these pixels: metres ahead, left and up from the eyes, for each metre of depth."""
    left, above = (camera.width / 2 - columns) / camera.focal_px, (camera.height / 2 - rows) / camera.focal_px
    cos, sin = math.cos(math.radians(pitch_deg)), math.sin(math.radians(pitch_deg))
    return np.stack([cos - above * sin, left, sin + above * cos], axis=-1)


def aimed(reading: Reading, seen: Percept, body: BodySettings, camera: CameraConfig) -> Reading:
    """Returns the reading with the whole way to its pixel as its command. The body's limits have yet to apply."""
    if not reading.pixel:
        return reading
    x, y = reading.pixel.in_pixels(camera.width, camera.height)
    if not (0 <= x <= camera.width and 0 <= y <= camera.height):
        why = f"{reading.pixel.as_text()} is outside the picture of {camera.width} x {camera.height} pixels"
        return replace(reading, command=Command(), status="unparsed", notes=(why,), refuses=True, done=False)
    column, row = min(int(x), camera.width - 1), min(int(y), camera.height - 1)
    ray = rays(np.array(column + 0.5), np.array(row + 0.5), seen.pose.pitch, camera)
    depth = float(seen.depth[row, column])
    distance, vertical = _way(ray, depth, body)
    turn = math.degrees(math.atan2(ray[1], ray[0]))
    command = Command(distance, 0.0, turn, reading.command.pitch_delta, vertical)
    shown = f"what it shows is {depth * math.hypot(*ray[:2]):.2f} m off" if depth < math.inf else "it shows no surface"
    notes = (*reading.notes, f"{shown} -> {command.as_text()}")
    return replace(reading, command=command, notes=notes, pixel=ImagePoint(round(x, 1), round(y, 1)))


def _way(ray: np.ndarray, depth: float, body: BodySettings) -> tuple[float, float]:
    """Works out how far to go on the plan, and how far up. Toward the sky, that is one full stride."""
    level = math.hypot(*ray[:2])
    rise = float(ray[2])
    clearance = body.body_size.radius + GAP_M
    if body.movement == "fly":
        length = math.hypot(level, rise)
        along = body.max_translation if depth == math.inf else max(depth * length - clearance, 0.0)
        return along * level / length, along * rise / length
    if depth == math.inf:
        return body.max_translation, 0.0
    is_floor = abs(body.eye_height + depth * rise) <= body.step_height
    return max(depth * level - (0 if is_floor else clearance), 0.0), 0.0
