"""Portable things that a caretaker keeps. Each is centred on the origin."""

import itertools
import math
from random import Random

import numpy as np

from simyard.scenes.generate.palette import BLACK, BRASS, BRIGHTS, CHARCOAL, CHINA, CHROME, STEEL, WHITE, WOODS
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
    ring,
    rod,
    scaled,
)
from simyard.scenes.generate.textures import decals


def fire_extinguisher(rng: Random) -> list[Part]:
    red = Glossy(rng.choice(("#d21f1b", "#c01818", "#e02a1e")))
    parts = [
        post(0, 0, (0, 0.04), 0.094, BLACK),
        lathe([(0.09, 0.04), (0.09, 0.25), (0.09, 0.44), (0.08, 0.485), (0.055, 0.52), (0.025, 0.535)], red),
        post(0, 0, (0.53, 0.6), 0.02, BRASS),
        disc(0, -0.02, 0.565, 0.022, 0.012, WHITE),
        *moved([block((-0.03, 0.14), (-0.014, 0.014), (0, 0.016), BLACK)], (0, 0, 0.61), roll_deg=-22),
        *moved([block((0, 0.13), (-0.014, 0.014), (0, 0.014), BLACK)], (0, 0, 0.585), roll_deg=10),
        rod([(-0.01, 0, 0.57), (-0.07, 0, 0.575), (-0.115, 0, 0.53), (-0.13, 0, 0.44), (-0.13, 0, 0.3)], 0.012, BLACK),
        post(-0.13, 0, (0.14, 0.3), rng.choice((0.02, 0.036)), BLACK, 0.014),
    ]
    angle, z = np.meshgrid(np.linspace(-0.9, 0.9, 7), (0.17, 0.39))
    label = cloth(np.dstack([0.092 * np.sin(angle), -0.092 * np.cos(angle), z]), decals.extinguisher_label())
    parts.append(label._replace(uvs=np.stack([angle.ravel() / 1.8 + 0.5, (z.ravel() - 0.17) / 0.22], axis=1)))
    return scaled(parts, rng.uniform(1.1, 1.25))


def waste_bin(rng: Random) -> list[Part]:
    if rng.random() < 0.5:
        paint = Glossy(rng.choice(("#2c7a43", "#2461b3", "#4a4e55")))
        tub = block((-0.19, 0.19), (-0.19, 0.19), (0, 0.7), paint, 0.035)
        return [
            tub._replace(points=tub.points * (0.8 + tub.points[:, 2:] * (0.28, 0.28, 0) + (0, 0, 0.2))),
            block((-0.2, 0.2), (-0.2, 0.2), (0.66, 0.7), BLACK, 0.01),
            block((-0.21, 0.21), (-0.22, 0.21), (0.7, 0.76), paint, 0.025),
            block((-0.07, 0.07), (-0.245, -0.2), (0.71, 0.73), paint),
            *(moved([disc(0, 0.02, 0, 0.075, 0.04, BLACK)], (x, 0.13, 0.075), 90)[0] for x in (-0.19, 0.19)),
            *moved([panel((-0.1, 0.1), 0, (0, 0.24), decals.litter_mark())], (0, -0.173, 0.3), tilt_deg=3),
        ]
    metal = rng.choice((STEEL, Glossy("#8f959c")))
    parts = [
        lathe([(0.16, 0), (0.2, 0.58)], metal),
        lathe([(0.215, 0.57), (0.215, 0.6), (0.14, 0.64), (0, 0.66)], metal),
    ]
    rib = [rod([(0.163, 0, 0.07), (0.194, 0, 0.5)], 0.009, "#787d84")]
    parts += [part for number in range(18) for part in moved(rib, (0, 0, 0), 20 * number)]
    parts += [post(0, 0, (0.53, 0.575), 0.205, BLACK), ring((0, 0, 0.655), 0.055, 0.01, CHARCOAL, (0, 180))]
    return [*parts, *(ring((side * 0.19, 0, 0.44), 0.045, 0.008, CHARCOAL) for side in (-1, 1))]


def traffic_cone(rng: Random) -> list[Part]:
    orange = rng.choice(("#ff5a14", "#f4661b", "#f0481a"))
    top = rng.uniform(0.68, 0.8)
    bands = rng.choice(((0.04, 0.35, 0.5, 0.62, 0.78, 1), (0.04, 0.45, 0.7, 1)))
    parts = [block((-0.2, 0.2), (-0.2, 0.2), (0, 0.04), rng.choice((orange, BLACK)), 0.015)]
    for number, (low, high) in enumerate(itertools.pairwise(bands)):
        parts.append(
            post(0, 0, (low * top, high * top), 0.15 - 0.125 * low, (orange, WHITE)[number % 2], 0.15 - 0.125 * high)
        )
    return parts


def stepladder(rng: Random) -> list[Part]:
    treads = rng.choice((3, 4))
    rail = rng.choice((STEEL, STEEL, "#e3ad1f", WOODS[0]))
    top = 0.35 * treads
    parts = []
    for x in (-1, 1):
        for y in (-1, 1):
            leg = block((-0.014, 0.014), (-0.032, 0.032), (0, top / math.cos(math.radians(13))), rail)
            parts += moved([leg], (0.25 * x, 0.23 * top * y, 0.01), tilt_deg=13 * y, roll_deg=-3.5 * x)
            parts.append(
                block(
                    (0.25 * x - 0.022, 0.25 * x + 0.022),
                    (0.23 * top * y - 0.04, 0.23 * top * y + 0.04),
                    (0, 0.05),
                    BLACK,
                )
            )
        parts.append(rod([(0.22 * x, -0.115 * top, top / 2), (0.22 * x, 0.115 * top, top / 2)], 0.009, CHARCOAL))
    for z in np.arange(1, treads) * 0.35:
        half = 0.25 - 0.061 * z
        y = 0.23 * (top - z)
        parts.append(block((-half, half), (-y - 0.045, -y + 0.045), (z - 0.035, z), rail))
        parts.append(block((-half, half), (y - 0.01, y + 0.01), (z - 0.03, z), rail))
    parts.append(block((-0.21, 0.21), (-0.08, 0.08), (top - 0.04, top + 0.03), rng.choice(BRIGHTS[:2]), 0.01))
    return moved(parts, (0, 0, 0), rng.choice((-25, 25)))


def fan(rng: Random) -> list[Part]:
    body = rng.choice((CHINA, Glossy(CHARCOAL), CHROME))
    blade = rng.choice(("#4f93d1", "#6f7782", "#3fa7a0"))
    hub = rng.uniform(0.95, 1.15)
    head = [ring((0, -0.06, 0), 0.235, 0.011, body), ring((0, -0.115, 0), 0.15, 0.004, CHARCOAL)]
    head += [disc(0, -0.115, 0, 0.05, 0.02, body), ball((0, 0.05, 0), (0.07, 0.11, 0.07), body)]
    wire = [
        rod(
            [(0.04, -0.125, 0), (0.17, -0.112, 0), (0.235, -0.06, 0), (0.17, -0.01, 0), (0.05, 0, 0)], 0.0025, "#5c6067"
        )
    ]
    head += [moved(wire, (0, 0, 0), roll_deg=15 * number)[0] for number in range(24)]
    count = rng.choice((3, 4))
    vane = moved([ball((0, 0, 0.115), (0.075, 0.006, 0.1), blade)], (0, 0, 0), 18)
    head += [moved(vane, (0, -0.06, 0), roll_deg=20 + 360 * number / count)[0] for number in range(count)]
    stand = lathe(
        [(0.2, 0), (0.2, 0.02), (0.06, 0.06), (0.026, 0.1), (0.026, 0.6), (0.016, 0.61), (0.016, hub)], body, 0, 0.04
    )
    return [stand, *moved(head, (0, 0, hub), tilt_deg=-8)]
