"""Stairs, door frames, the exit and their signs."""

from random import Random

import numpy as np

from simyard.scenes.generate.palette import CHARCOAL, CHROME, WHITE
from simyard.scenes.generate.plan.floor_plan import RISERS, RUN_M, STAIR_WIDTH_M, TREAD_M
from simyard.scenes.generate.plan.geometry import DOOR_HEIGHT_M, HALF_WALL_M, STOREY_M
from simyard.scenes.generate.solids import Part, block, panel, post, rod
from simyard.scenes.generate.textures import decals

RISE_M = STOREY_M / RISERS
RAIL_M, CASING_M = 0.95, 0.07
EXIT_GREEN = "#128a48"


def flight(wood: str, *, is_solid: bool) -> list[Part]:
    """Stairs that climb along +X, with a wall at y = 0.

    Those that are not solid leave headroom for a flight beneath.
    """
    parts = []
    edge = 0.03 - STAIR_WIDTH_M
    for step in range(RISERS - 1):
        start = step * TREAD_M
        top = (step + 1) * RISE_M
        bottom = 0 if is_solid else top - RISE_M - 0.08
        parts.append(block((start, start + TREAD_M), (0.01 - STAIR_WIDTH_M, 0), (bottom, top - 0.03), WHITE))
        parts.append(block((start - 0.02, start + TREAD_M), (-STAIR_WIDTH_M, 0), (top - 0.03, top), wood))
    return [*parts, *_railing((0.07, edge, RISE_M), (RUN_M - 0.07, edge, STOREY_M - 0.09), wood)]


def well_railing(wood: str, *, is_top: bool) -> list[Part]:
    """A railing round the hole in an upper floor. Below the top storey, the next flight starts at its foot."""
    edge = -STAIR_WIDTH_M - 0.04
    parts = _railing((-0.04, edge, 0), (RUN_M, edge, 0), wood)
    return [*parts, *_railing((-0.04, edge, 0), (-0.04, -0.03, 0), wood)] if is_top else parts


def _railing(start: tuple[float, float, float], end: tuple[float, float, float], wood: str) -> list[Part]:
    feet = np.linspace(start, end, round(float(np.linalg.norm(np.subtract(end, start)[:2])) / 0.14) + 1)
    sunk = 0.0 if start[2] == end[2] else RISE_M
    spindles = [post(x, y, (z - sunk, z + RAIL_M), 0.014, WHITE) for x, y, z in feet]
    return [*spindles, rod(feet[[0, -1]] + (0, 0, RAIL_M), 0.03, wood)]


def casing(width: float, paint: str, *, both_sides: bool) -> list[Part]:
    """A frame round an opening in a wall whose centre line is y = 0. It takes nothing from the width."""
    half, face = width / 2, HALF_WALL_M + 0.018
    y = (-face, face if both_sides else 0)
    jambs = [block((side * half, side * (half + CASING_M)), y, (0, DOOR_HEIGHT_M), paint) for side in (-1, 1)]
    return [*jambs, block((-half - CASING_M, half + CASING_M), y, (DOOR_HEIGHT_M, DOOR_HEIGHT_M + CASING_M), paint)]


def exit_door(rng: Random, width: float) -> list[Part]:
    """A closed door, just as wide as its opening. A wide one has two leaves."""
    paint = rng.choice(("#356753", "#8f2f2a", "#2f4f7c", "#5d636b"))
    half = width / 2
    parts = [block((-half, half), (-0.01, 0.03), (0, DOOR_HEIGHT_M), CHARCOAL)]
    for left, right in ((-half, half),) if width < 1.4 else ((-half, 0), (0, half)):
        parts.append(block((left + 0.006, right - 0.006), (-0.02, 0), (0.01, DOOR_HEIGHT_M - 0.006), paint))
        parts.append(block((left + 0.14, right - 0.14), (-0.035, 0), (0.2, 0.85), paint, 0.014))
        parts.append(panel((left + 0.2, right - 0.2), -0.023, (1.25, 1.9), decals.mirror()))
        parts.append(block((left + 0.08, right - 0.08), (-0.055, -0.02), (1.0, 1.05), CHROME, 0.012))
    return parts


def sign(text: str, ground: str) -> list[Part]:
    """A sign above a door, on a wall whose centre line is y = 0."""
    face = -HALF_WALL_M - 0.015
    z = (2.21, 2.45)
    plate = block((-0.495, 0.495), (face, -HALF_WALL_M), (z[0] - 0.015, z[1] + 0.015), WHITE)
    return [plate, panel((-0.48, 0.48), face - 0.003, z, decals.sign(text.upper(), ground))]
