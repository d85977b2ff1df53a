"""Screens, a printer and a bicycle."""

import math
from random import Random

from simyard.scenes.generate.palette import BLACK, BRIGHTS, CHARCOAL, CHROME, STEEL, WHITE
from simyard.scenes.generate.solids import Glossy, Part, ball, block, disc, moved, panel, ring, rod
from simyard.scenes.generate.textures import decals


def television(rng: Random) -> list[Part]:
    half = rng.uniform(0.48, 0.66)
    top = 0.09 + 1.15 * half
    return [
        block((-0.24, 0.24), (-0.22, 0), (0, 0.02), Glossy(BLACK), 0.008),
        block((-0.05, 0.05), (-0.1, -0.07), (0, 0.2), BLACK),
        block((-half, half), (-0.14, -0.09), (0.08, top), Glossy(BLACK), 0.008),
        panel((0.025 - half, half - 0.025), -0.143, (0.115, top - 0.025), decals.broadcast(rng.randrange(6))),
    ]


def laptop(rng: Random) -> list[Part]:
    case = rng.choice((STEEL, STEEL, CHARCOAL))
    half = rng.uniform(0.18, 0.2)
    lid = [
        block((-half, half), (0, 0.008), (0, 0.25), case, 0.003),
        panel((0.004 - half, half - 0.004), -0.001, (0.004, 0.246), BLACK),
    ]
    lid.append(panel((0.014 - half, half - 0.014), -0.003, (0.02, 0.236), decals.desktop(rng.randrange(3))))
    return [
        block((-half, half), (-0.26, 0), (0, 0.016), case, 0.005),
        *moved([panel((0.02 - half, half - 0.02), 0, (0, 0.125), decals.keyboard())], (0, -0.15, 0.018), tilt_deg=-90),
        block((-0.055, 0.055), (-0.24, -0.17), (0.01, 0.0175), "#80858c"),
        *moved(lid, (0, -0.005, 0.014), tilt_deg=-15),
    ]


def printer(rng: Random) -> list[Part]:
    """An office printer, which stands on the floor and copies too."""
    body = rng.choice(("#e9e7e0", "#dcdee1"))
    trim = rng.choice((CHARCOAL, "#4a5568", "#6a6e75"))
    parts = [
        block((-0.3, 0.3), (-0.56, 0), (0.05, 0.74), body, 0.012),
        block((-0.28, 0.28), (-0.45, 0), (0.74, 0.88), BLACK),
    ]
    parts += [ball((x, y, 0.03), 0.03, BLACK) for x in (-0.25, 0.25) for y in (-0.5, -0.06)]
    for z in (0.08, 0.23, 0.38, 0.53)[: rng.choice((3, 4))]:
        parts.append(panel((-0.29, 0.29), -0.562, (z + 0.135, z + 0.145), CHARCOAL))
        parts.append(block((-0.09, 0.09), (-0.568, -0.55), (z + 0.08, z + 0.115), trim))
    parts += [
        block((0.16, 0.3), (-0.56, 0), (0.74, 0.88), trim),
        block((-0.31, 0.31), (-0.57, 0), (0.87, 0.97), body, 0.012),
    ]
    parts += [
        block((-0.3, 0.3), (-0.5, 0), (0.975, 1.01), trim, 0.01),
        block((-0.3, -0.1), (-0.48, -0.02), (1.0, 1.11), body, 0.03),
    ]
    tray = [block((0, 0.3), (-0.16, 0.16), (0, 0.012), trim), block((0, 0.32), (-0.11, 0.11), (0.012, 0.022), WHITE)]
    parts += [*moved(tray, (-0.12, -0.25, 1.06), roll_deg=-14), *moved(tray, (0.28, -0.28, 0.58), roll_deg=-25)]
    parts.append(block((-0.18, 0.05), (-0.62, -0.3), (0.745, 0.765), WHITE))
    console = [
        block((-0.17, 0.17), (0, 0.025), (0, 0.15), trim, 0.008),
        panel((-0.15, 0.04), -0.002, (0.02, 0.13), decals.desktop(0)),
    ]
    console.append(panel((0.06, 0.15), -0.002, (0.02, 0.13), decals.keypad()))
    return [*parts, *moved(console, (0.1, -0.66, 0.9), tilt_deg=-50)]


def bicycle(rng: Random) -> list[Part]:
    paint = Glossy(rng.choice(BRIGHTS))
    hub = 0.345
    rear = (-0.52, 0, hub)
    front = (0.53, 0, hub)
    crank = (-0.1, 0, 0.28)
    seat = (-0.25, 0, 0.8)
    head = (0.35, 0, 0.86)
    crown = (0.39, 0, 0.72)
    parts = []
    for x, _, z in (rear, front):
        parts += [
            ring((x, 0, z), 0.32, 0.024, BLACK),
            ring((x, 0, z), 0.292, 0.011, CHROME),
            disc(x, 0.03, z, 0.03, 0.06, CHROME),
        ]
        rims = [(0.29 * math.cos(number * math.pi / 8), 0.29 * math.sin(number * math.pi / 8)) for number in range(8)]
        parts += [rod([(x - a, 0, z - b), (x + a, 0, z + b)], 0.003, "#85898f") for a, b in rims]
    top_tube = (seat, head) if rng.random() < 0.7 else ((-0.17, 0, 0.52), head)
    tubes = (top_tube, (crank, crown), (crank, seat), (rear, seat), (rear, crank), (head, front))
    parts += [rod(tube, 0.019, paint) for tube in tubes]
    parts += [rod([seat, (-0.285, 0, 0.93)], 0.013, CHROME), ball((-0.28, 0, 0.95), (0.14, 0.07, 0.032), BLACK)]
    parts.append(rod([head, (0.32, 0, 0.98), (0.38, 0, 1.02)], 0.014, CHROME))
    parts.append(rod([(0.26, -0.24, 1.02), (0.38, -0.17, 1.02), (0.38, 0.17, 1.02), (0.26, 0.24, 1.02)], 0.015, BLACK))
    parts += [
        disc(-0.1, -0.03, 0.28, 0.09, 0.01, CHARCOAL),
        rod([(-0.1, -0.05, 0.28), (0.02, -0.05, 0.16)], 0.011, CHROME),
    ]
    parts += [
        rod([(-0.1, -0.035, 0.28 + 0.09 * side), (-0.52, -0.035, hub + 0.04 * side)], 0.006, CHARCOAL)
        for side in (-1, 1)
    ]
    return [*parts, block((-0.02, 0.06), (-0.15, -0.05), (0.15, 0.17), BLACK)]
