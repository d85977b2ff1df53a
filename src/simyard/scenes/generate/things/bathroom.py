"""Bathroom fittings."""

from random import Random

import numpy as np

from simyard.scenes.generate.palette import BRASS, BRIGHTS, CHARCOAL, CHINA, CHROME, CUPBOARDS, WHITE, WOODS
from simyard.scenes.generate.solids import (
    Glossy,
    Part,
    ball,
    block,
    cloth,
    disc,
    lathe,
    moved,
    panel,
    post,
    rod,
    scaled,
)
from simyard.scenes.generate.textures import decals
from simyard.scenes.generate.things.cupboards import cabinet
from simyard.scenes.generate.things.kitchen import tap

# The inside of a bowl is in its own shadow.
SHADED_CHINA = Glossy("#c4c9cd")
WATER = "#8fbccb"


def toilet(rng: Random) -> list[Part]:
    seat = rng.choice((CHINA, CHINA, CHINA, WOODS[1]))
    bowl = [
        lathe(
            [(0.135, 0), (0.115, 0.04), (0.105, 0.15), (0.14, 0.24), (0.18, 0.32), (0.185, 0.39), (0.14, 0.39)], CHINA
        ),
        lathe([(0.14, 0.39), (0.12, 0.32), (0.07, 0.26)], SHADED_CHINA),
        post(0, 0, (0.25, 0.275), 0.085, "#6f8f9c"),
        lathe([(0.18, 0.39), (0.18, 0.4)], CHARCOAL),
        lathe([(0.19, 0.4), (0.193, 0.415), (0.178, 0.428), (0.135, 0.428), (0.12, 0.415), (0.125, 0.4)], seat),
    ]
    lid = scaled([lathe([(0, 0), (0.185, 0), (0.185, 0.012), (0.15, 0.024), (0, 0.028)], seat)], (1, 1.2, 1))
    is_open = rng.random() < 0.75
    return [
        *moved(scaled(bowl, (1, 1.28, 1)), (0, -0.47, 0)),
        *(moved(lid, (0, -0.235, 0.65), tilt_deg=-95) if is_open else moved(lid, (0, -0.48, 0.432))),
        block((-0.1, 0.1), (-0.42, -0.06), (0, 0.36), CHINA, 0.04),
        block((-0.16, 0.16), (-0.32, -0.03), (0.32, 0.4), CHINA, 0.03),
        block((-0.225, 0.225), (-0.19, -0.005), (0.39, 0.77), CHINA, 0.035),
        block((-0.24, 0.24), (-0.205, 0), (0.765, 0.805), CHINA, 0.016),
        rod([(-0.2, -0.205, 0.71), (-0.13, -0.215, 0.7)], 0.011, CHROME),
        rod([(0.44, 0, 0.7), (0.44, -0.09, 0.7), (0.3, -0.09, 0.7)], 0.007, CHROME),
        *moved([disc(0, 0, 0, 0.055, 0.11, WHITE)], (0.31, -0.09, 0.7), 90),
        panel((0.31, 0.42), -0.146, (0.56, 0.7), WHITE),
    ]


def washbasin(rng: Random) -> list[Part]:
    """A washbasin with a mirror above it."""
    outside = lathe([(0.07, 0.68), (0.17, 0.73), (0.22, 0.82), (0.23, 0.86), (0.215, 0.87), (0.19, 0.865)], CHINA)
    inside = lathe([(0.19, 0.865), (0.165, 0.8), (0.1, 0.765), (0, 0.76)], SHADED_CHINA)
    parts = moved(scaled([outside, inside], (1.3, 0.92, 1)), (0, -0.29, 0))
    parts += [post(0, -0.25, (0.76, 0.77), 0.024, CHARCOAL), *moved(tap(0.09), (0, -0.06, 0.87))]
    parts.append(block((-0.26, 0.26), (-0.13, 0), (0.75, 0.87), CHINA, 0.02))
    if rng.random() < 0.5:
        parts.append(lathe([(0.13, 0), (0.09, 0.06), (0.075, 0.4), (0.1, 0.7)], CHINA, 0, -0.22))
    else:
        parts += cabinet(0.74, 0.5, 0.75, 2, 1, rng.choice(CUPBOARDS))
    parts.append(post(0.2, -0.06, (0.87, 0.98), 0.025, Glossy(rng.choice(BRIGHTS))))
    parts.append(block((-0.29, 0.29), (-0.02, 0), (1.17, 1.88), rng.choice((CHROME, CHARCOAL, WOODS[0]))))
    return [*parts, panel((-0.265, 0.265), -0.023, (1.195, 1.855), decals.mirror())]


def bathtub(rng: Random) -> list[Part]:
    has_feet = rng.random() < 0.6
    rim = [(1.0, 0.55), (1.02, 0.575), (1.0, 0.6), (0.92, 0.6), (0.87, 0.57)]
    outside = [(0.5, 0.12), (0.76, 0.15), (0.87, 0.28), (0.93, 0.54)] if has_feet else [(0.97, 0), (0.97, 0.54)]
    squareness = 0.7 if has_feet else 0.35
    parts = [_tub_shell([*outside, *rim], squareness, CHINA)]
    parts.append(
        _tub_shell([(0.87, 0.57), (0.82, 0.4), (0.72, 0.26), (0.5, 0.21), (0.01, 0.2)], squareness, SHADED_CHINA)
    )
    if rng.random() < 0.6:
        parts.append(_tub_shell([(0.84, 0.43), (0.01, 0.43)], squareness, WATER))
    if has_feet:
        foot = rng.choice((BRASS, CHROME))
        for x, y in ((-0.5, -0.24), (-0.5, 0.24), (0.5, -0.24), (0.5, 0.24)):
            parts += [ball((x, y, 0.04), 0.04, foot), post(x, y, (0.04, 0.22), 0.022, foot, 0.06)]
    parts += moved(tap(0.12), (-0.8, 0, 0.6), 90)
    riser = [(-0.8, 0.2, 0.58), (-0.8, 0.2, 1.85), (-0.77, 0.2, 1.93), (-0.68, 0.2, 1.95), (-0.55, 0.2, 1.92)]
    return [*parts, rod(riser, 0.012, CHROME), post(-0.55, 0.2, (1.86, 1.92), 0.09, CHROME, 0.02)]


def _tub_shell(profile: list[tuple[float, float]], squareness: float, paint: str) -> Part:
    """A tub's surface through rings of (share of the full size, z): oval at a squareness of 1, rectangular at 0."""
    angles = np.linspace(0, 2 * np.pi, 33)
    x, y = (np.sign(wave.round(9)) * np.abs(wave) ** squareness for wave in (np.cos(angles), np.sin(angles)))
    rings = [
        np.stack([(0.38 * share + 0.45 * min(2 * share, 1)) * x, 0.38 * share * y, 0 * x + z], 1)
        for share, z in profile
    ]
    return cloth(np.array(rings), paint)


def towel(rng: Random) -> list[Part]:
    paint = rng.choice(BRIGHTS)
    return [
        rod([(-0.33, 0, 1.4), (-0.33, -0.06, 1.4), (0.33, -0.06, 1.4), (0.33, 0, 1.4)], 0.011, CHROME),
        block((-0.23, 0.23), (-0.085, -0.035), (0.8, 1.425), paint, 0.02),
        block((-0.232, 0.232), (-0.087, -0.033), (0.88, 0.92), WHITE),
    ]
