"""What hangs on a wall or is built into one. Its back is at y = 0, and it is at its height above the floor."""

from random import Random

import numpy as np
from PIL import Image

from simyard.scenes.generate.palette import BLACK, BRASS, BRIGHTS, CHARCOAL, FABRICS, STEEL, WHITE, WOODS
from simyard.scenes.generate.solids import Part, block, cloth, disc, moved, panel, ring, rod
from simyard.scenes.generate.textures import decals, paintings, surfaces

SILL_M, WINDOW_TOP_M = 1.0, 2.15


def framed(picture: Image.Image, width: float, middle: float, frame: str, border: float) -> list[Part]:
    x, z = width / 2, width * picture.height / picture.width / 2
    return [
        block((-x - border, x + border), (-0.03, 0), (middle - z - border, middle + z + border), frame, border / 4),
        panel((-x, x), -0.033, (middle - z, middle + z), picture),
    ]


def painting(rng: Random) -> list[Part]:
    picture = paintings.painting(rng.randrange(24))
    return framed(picture, rng.uniform(0.7, 1.05), 1.6, rng.choice((BRASS, BLACK, *WOODS[2:4])), 0.06)


def clock(rng: Random) -> list[Part]:
    radius = rng.uniform(0.2, 0.26)
    rim = rng.choice((BLACK, WOODS[2], BRIGHTS[0], STEEL))
    face = panel((-radius, radius), -0.025, (1.85 - radius, 1.85 + radius), decals.clock_face(rng.randrange(6)))
    return [disc(0, 0, 1.85, radius, 0.02, rim), face, ring((0, -0.025, 1.85), radius, 0.022, rim)]


def whiteboard(rng: Random) -> list[Part]:
    parts = framed(decals.notes(rng.randrange(4)), rng.uniform(1.4, 1.7), 1.5, "#9ba1a8", 0.025)
    low = float(parts[0].points[:, 2].min())
    parts.append(block((-0.4, 0.4), (-0.09, 0), (low - 0.015, low + 0.005), "#9ba1a8"))
    pens = zip((-0.3, -0.1, 0.1), (BLACK, *BRIGHTS[:2]), strict=True)
    return [*parts, *(rod([(x, -0.06, low + 0.016), (x + 0.13, -0.06, low + 0.016)], 0.011, ink) for x, ink in pens)]


def window(look: Random, width: float, view: int, *, has_curtains: bool) -> list[Part]:
    """A window whose view is a picture. The wall behind it is whole, so nothing can leave by it."""
    half = width / 2
    frame = look.choice((WHITE, WHITE, CHARCOAL, WOODS[2]))
    fabric = look.choice(FABRICS)
    bars = (SILL_M, WINDOW_TOP_M, *look.choice(((), (1.8,), (1.58,))))
    parts = [
        panel((-half, half), -0.006, (SILL_M, WINDOW_TOP_M), paintings.garden(view)),
        *(block((x - 0.028, x + 0.028), (-0.035, 0), (SILL_M, WINDOW_TOP_M), frame) for x in (-half, 0, half)),
        *(block((-half - 0.03, half + 0.03), (-0.03, 0), (z - 0.025, z + 0.025), frame) for z in bars),
        block((-half - 0.07, half + 0.07), (-0.07, 0), (SILL_M - 0.05, SILL_M - 0.02), frame),
    ]
    if has_curtains:
        x, z = np.meshgrid(np.linspace(0, 0.3, 25), (SILL_M - 0.05, 2.29))
        curtain = cloth(np.dstack([x, -0.085 + 0.025 * np.sin(80 * x), z]), fabric)
        parts += [*moved([curtain], (-half - 0.24, 0, 0)), *moved([curtain], (half - 0.06, 0, 0))]
        parts.append(rod([(-half - 0.28, -0.085, 2.3), (half + 0.28, -0.085, 2.3)], 0.012, BLACK))
    return parts


def fireplace(rng: Random) -> list[Part]:
    surround = rng.choice((WHITE, "#d9d2c3", WOODS[2]))
    mantel = rng.choice((WHITE, WOODS[2], WOODS[3]))
    parts = [
        block((-0.72, 0.72), (-0.5, 0), (0, 0.04), "#55545a"),
        block((-0.78, 0.78), (-0.36, 0), (1.12, 1.19), mantel, 0.012),
    ]
    parts += [block(x, (-0.3, 0), (0, 1.12), surround, 0.012) for x in ((-0.7, -0.52), (0.52, 0.7))]
    parts += [
        block((-0.53, 0.53), (-0.28, 0), (0.92, 1.12), surround),
        panel((-0.53, 0.53), -0.2, (0.04, 0.93), surfaces.hearth()),
    ]
    for y, z, slant in ((-0.27, 0.11, 0.02), (-0.34, 0.1, -0.02), (-0.29, 0.19, 0.04)):
        parts.append(rod([(-0.25, y, z - slant), (0.25, y, z + slant)], 0.042, "#3d281b"))
    parts += [rod([(x, -0.41, 0.04), (x, -0.41, 0.22)], 0.009, BLACK) for x in np.linspace(-0.3, 0.3, 7)]
    return [*parts, rod([(-0.32, -0.41, 0.16), (0.32, -0.41, 0.16)], 0.01, BLACK)]
