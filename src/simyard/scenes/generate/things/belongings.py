"""Portable things that people own. Each is centred on the origin."""

from random import Random

import numpy as np

from simyard.scenes.generate.palette import BLACK, BRASS, BRIGHTS, CHARCOAL, CHINA, CHROME, WOODS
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


def potted_plant(rng: Random) -> list[Part]:
    pot = rng.choice(("#b9623a", "#b9623a", CHINA, CHARCOAL, Glossy("#2f5d8c")))
    style = rng.randrange(3)
    parts = [lathe([(0.12, 0), (0.165, 0.27), (0.18, 0.27), (0.183, 0.32), (0.16, 0.32), (0.155, 0.29)], pot)]
    parts.append(post(0, 0, (0.2, 0.295), 0.155, "#33241a"))
    count, length, width = ((46, 0.2, 0.05), (30, 0.5, 0.022), (16, 0.27, 0.085))[style]
    top = rng.uniform(0.85, 1.15) - 0.6 * length
    parts.append(post(0, 0, (0.29, top), 0.014, "#5a4a2c"))
    along, across = np.meshgrid(np.linspace(0, 1, 6), (-1, 0, 1), indexing="ij")
    breadth = width * across * np.sin(np.pi * (0.04 + 0.94 * along) ** 0.8)
    leaf = np.dstack([breadth, -length * along, 0.4 * np.abs(breadth) - 0.35 * length * along**2])
    for number in range(count):
        share = number / count
        green = rng.choice(("#2a6631", "#37803c", "#4f9a43", "#6aab4c"))
        stalk = 0.0 if style == 1 else rng.uniform(0.04, 0.13)
        sprig = [*moved([cloth(leaf, green)], (0, -stalk, 0)), rod([(0, 0, 0), (0, -stalk - 0.01, 0)], 0.004, green)]
        rise_deg = (55 if style == 1 else 15) + 30 * share + rng.uniform(-12, 12)
        parts += moved(sprig, (0, 0, 0.4 + (top - 0.4) * share), 137.5 * number, -rise_deg)
    return parts


def suitcase(rng: Random) -> list[Part]:
    shell = rng.choice((*BRIGHTS, CHARCOAL, "#6b4226"))
    half = rng.uniform(0.21, 0.25)
    top = rng.uniform(0.66, 0.76)
    parts = [block((-half, half), (-0.13, 0.13), (0.06, top), Glossy(shell), 0.05)]
    parts.append(block((-half - 0.004, half + 0.004), (-0.01, 0.01), (0.056, top + 0.004), BLACK, 0.009))
    parts += [
        ball((x, y, 0.033), (0.022, 0.033, 0.033), BLACK) for x in (0.05 - half, half - 0.05) for y in (-0.09, 0.09)
    ]
    parts += [post(x, 0.09, (top - 0.02, top + 0.3), 0.01, CHROME) for x in (-0.085, 0.085)]
    parts.append(block((-0.105, 0.105), (0.072, 0.108), (top + 0.29, top + 0.325), BLACK, 0.012))
    parts.append(ring((0, -0.03, top - 0.02), 0.065, 0.012, BLACK, (10, 170)))
    if rng.random() < 0.5:
        ribs = np.linspace(0.08 - half, half - 0.08, 5)
        parts += [
            block((x - 0.016, x + 0.016), (-0.145, -0.11), (0.13, top - 0.07), Glossy(shell), 0.015) for x in ribs
        ]
    else:
        for z in ((0.12, 0.42), (0.46, top - 0.07)):
            parts.append(block((0.05 - half, half - 0.05), (-0.16, -0.1), z, shell, 0.028))
            parts.append(rod([(0.07 - half, -0.161, z[1] - 0.04), (half - 0.07, -0.161, z[1] - 0.04)], 0.005, BLACK))
    return moved(parts, (0, 0, 0), rng.uniform(-25, 25))


def floor_lamp(rng: Random) -> list[Part]:
    top = rng.uniform(1.5, 1.75)
    metal = rng.choice((BRASS, BLACK, WOODS[2]))
    shade = rng.choice(("#ffe9b0", "#fff3d6", "#f2c879", "#e9a56b"))
    narrow = rng.choice((0.11, 0.13, 0.19))
    parts = [lathe([(0.23, top - 0.32), (narrow, top), (0, top - 0.01)], shade)]
    parts += [
        lathe([(r + 0.003, z - 0.008), (r + 0.003, z + 0.008)], "#a8834d")
        for r, z in ((0.23, top - 0.32), (narrow, top))
    ]
    if rng.random() < 0.3:
        leg = [rod([(0.22, 0, 0.005), (0.01, 0, top - 0.35)], 0.015, metal)]
        return [
            *parts,
            post(0, 0, (top - 0.42, top - 0.2), 0.025, metal),
            *(moved(leg, (0, 0, 0), turn)[0] for turn in (30, 150, 270)),
        ]
    stem = [
        (0.16, 0),
        (0.16, 0.02),
        (0.05, 0.05),
        (0.015, 0.1),
        (0.015, 0.7),
        (0.03, 0.74),
        (0.015, 0.78),
        (0.015, top - 0.1),
    ]
    return [*parts, lathe(stem, metal)]


def teddy_bear(rng: Random) -> list[Part]:
    """A teddy bear. It stands, because the legs of a sitting one are a step up for a body."""
    fur = rng.choice(("#a8713d", "#c99a5b", "#7d5230", "#d8b98a"))
    pale = "#efdcb9"
    bow = rng.choice(BRIGHTS[:2])
    parts = [ball((0, 0, 0.35), (0.165, 0.15, 0.19), fur), ball((0, -0.075, 0.34), (0.115, 0.09, 0.125), pale)]
    head = [ball((0, 0, 0), (0.15, 0.13, 0.13), fur), ball((0, -0.11, -0.03), (0.065, 0.055, 0.05), pale)]
    head.append(ball((0, -0.16, -0.008), (0.024, 0.015, 0.017), Glossy(BLACK)))
    head.append(ring((0, -0.158, -0.028), 0.026, 0.004, BLACK, (200, 340)))
    for side in (-1, 1):
        head.append(ball((0.115 * side, 0, 0.11), (0.056, 0.03, 0.056), fur))
        head.append(ball((0.115 * side, -0.018, 0.11), (0.032, 0.018, 0.032), pale))
        head.append(ball((0.055 * side, -0.116, 0.035), 0.016, Glossy(BLACK)))
        parts += moved([ball((0, -0.09, 0), (0.055, 0.125, 0.055), fur)], (0.13 * side, -0.02, 0.47), 60 * side, 40)
        parts.append(ball((0.085 * side, 0, 0.16), (0.072, 0.075, 0.15), fur))
        parts.append(ball((0.09 * side, -0.04, 0.045), (0.07, 0.1, 0.045), fur))
        parts.append(ball((0.045 * side, -0.115, 0.505), (0.045, 0.02, 0.028), bow))
    return scaled([*parts, *moved(head, (0, -0.02, 0.63), tilt_deg=-12)], rng.uniform(0.95, 1.15))


def guitar(rng: Random) -> list[Part]:
    """An acoustic guitar on a stand."""
    face = rng.choice(("#dfae62", "#c9782f", "#a5361f", "#e6c588"))
    sides = "#4a2a17"
    z = np.array([0, 0.012, 0.045, 0.1, 0.16, 0.22, 0.27, 0.31, 0.35, 0.4, 0.45, 0.485, 0.5])
    half = np.array([0.02, 0.09, 0.15, 0.19, 0.2, 0.18, 0.14, 0.122, 0.135, 0.15, 0.135, 0.085, 0.02])
    edge = np.stack([np.r_[half, -half[::-1], half[0]], np.zeros(27), np.r_[z, z[::-1], 0]], axis=1)
    front = np.stack([np.stack([side * half, 0 * z - 0.1, z], axis=1) for side in (-1, 1)], axis=1)
    parts = [
        cloth(front, face),
        cloth(front[:, ::-1] + (0, 0.1, 0), sides),
        cloth(np.array([edge, edge - (0, 0.1, 0)]), sides),
    ]
    parts += [
        rod(edge - (0, 0.1, 0), 0.006, sides),
        disc(0, -0.1, 0.33, 0.05, 0.003, BLACK),
        ring((0, -0.1, 0.33), 0.06, 0.004, sides),
    ]
    parts += [
        block((-0.08, 0.08), (-0.112, -0.1), (0.145, 0.175), BLACK),
        block((-0.027, 0.027), (-0.11, -0.08), (0.385, 0.86), "#2e1d13"),
    ]
    parts.append(block((-0.04, 0.04), (-0.1, -0.08), (0.85, 1.02), sides, 0.008))
    parts += [panel((-0.027, 0.027), -0.111, (fret, fret + 0.004), "#c9c4b8") for fret in np.linspace(0.42, 0.85, 12)]
    parts += [panel((x, x + 0.002), -0.114, (0.16, 0.88), "#e8e2d0") for x in np.linspace(-0.02, 0.018, 4)]
    parts += [ball((x, -0.09, peg), 0.012, CHROME) for x in (-0.052, 0.052) for peg in (0.89, 0.935, 0.98)]
    stand = [rod([(0, 0.1, 0.45), (x, y, 0.01)], 0.01, BLACK) for x, y in ((-0.18, -0.1), (0.18, -0.1), (0, 0.22))]
    return [*stand, *moved(parts, (0, -0.01, 0.12), tilt_deg=-12)]
