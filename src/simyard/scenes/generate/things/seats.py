"""Sofas, chairs and beds."""

import itertools
from random import Random

import numpy as np

from simyard.scenes.generate.palette import BLACK, BRIGHTS, CHARCOAL, CHROME, FABRICS, WHITE, WOODS
from simyard.scenes.generate.solids import Part, Span, ball, block, cloth, disc, moved, post, rod


def pillow(width: float, height: float, thickness: float, paint: str) -> list[Part]:
    """A pillow, upright on z = 0, plump in the middle and pinched at its seams."""
    u, v = np.meshgrid(*[np.sin(np.linspace(-np.pi / 2, np.pi / 2, 9))] * 2)
    bulge = thickness / 2 * ((1 - u**2) * (1 - v**2)).clip(0) ** 0.4
    x, z = width / 2 * u * (0.93 + 0.07 * v**2), height / 2 * (1 + v * (0.93 + 0.07 * u**2))
    return [cloth(np.dstack([side * x, -side * bulge, z]), paint) for side in (1, -1)]


def sofa(rng: Random) -> list[Part]:
    seats = rng.choice((2, 3, 3))
    fabric = rng.choice(FABRICS)
    wood = rng.choice(WOODS)
    half = 0.3 * seats + 0.04
    arm = rng.uniform(0.16, 0.23)
    has_rolled_arms = rng.random() < 0.5
    parts = [block((-half, half), (-0.86, 0), (0.12, 0.31), fabric, 0.025)]
    parts.append(block((-half - 0.05, half + 0.05), (-0.18, 0), (0.15, 0.8), fabric, 0.05))
    for side in (-1, 1):
        middle = side * (half + arm / 2)
        parts.append(block((side * half, side * (half + arm)), (-0.88, 0), (0.12, 0.62), fabric, 0.05))
        if has_rolled_arms:
            parts.append(disc(middle + 0.02 * side, -0.02, 0.58, 0.62 * arm, 0.87, fabric))
        parts += [post(middle, y, (0, 0.13), 0.02, wood, 0.034) for y in (-0.07, -0.8)]
    for left, right in itertools.pairwise(np.linspace(-half, half, seats + 1)):
        parts.append(block((left, right), (-0.9, -0.18), (0.31, 0.47), fabric, 0.05))
        parts += moved([block((left, right), (-0.19, 0), (0, 0.47), fabric, 0.075)], (0, -0.21, 0.44), tilt_deg=-13)
    accent = rng.choice((WHITE, "#e9d9b0", "#e3b23c", "#c9d6dd"))
    for side in rng.choice(((-1, 1), (-1, 1), (1,))):
        parts += moved(pillow(0.42, 0.4, 0.17, accent), (side * (half - 0.22), -0.53, 0.46), -25 * side, -24)
    return parts


def wooden_chair(rng: Random) -> list[Part]:
    wood = rng.choice((*WOODS, *WOODS, CHARCOAL))
    seat = rng.choice((wood, rng.choice(FABRICS)))
    style = rng.randrange(3)
    parts = [block((-0.22, 0.22), (-0.48, -0.05), (0.43, 0.475), seat, 0.018)]
    parts.append(block((-0.19, 0.19), (-0.45, -0.07), (0.38, 0.435), wood))
    back = [block((-0.215, 0.215), (-0.016, 0.016), (0.42, 0.51), wood, 0.012)]
    for x in (-0.185, 0.185):
        parts += [block((x - 0.019, x + 0.019), (y - 0.019, y + 0.019), (0, 0.44), wood) for y in (-0.44, -0.07)]
        parts.append(rod([(x, -0.44, 0.13), (x, -0.07, 0.13)], 0.011, wood))
        back.append(block((x - 0.018, x + 0.018), (-0.015, 0.019), (0, 0.48), wood))
    if style == 0:
        back += [block((-0.18, 0.18), (-0.01, 0.01), (z, z + 0.055), wood) for z in (0.15, 0.285)]
    elif style == 1:
        back += [block((x - 0.016, x + 0.016), (-0.008, 0.008), (0, 0.44), wood) for x in (-0.1, 0, 0.1)]
    else:
        back.append(block((-0.17, 0.17), (-0.03, 0.02), (0.16, 0.44), seat, 0.02))
    return [*parts, *moved(back, (0, -0.07, 0.44), tilt_deg=-7)]


def swivel_chair(rng: Random) -> list[Part]:
    fabric = rng.choice((CHARCOAL, CHARCOAL, "#35558a", "#8f2f2a", "#5b6169"))
    tall = rng.uniform(0.42, 0.58)
    spoke = [rod([(0, 0, 0.12), (0.27, 0, 0.07)], 0.018, CHROME), ball((0.27, 0, 0.03), 0.03, BLACK)]
    parts = [part for number in range(5) for part in moved(spoke, (0, 0, 0), 18 + 72 * number)]
    parts += [post(0, 0, (0.1, 0.43), 0.026, BLACK), block((-0.24, 0.24), (-0.25, 0.21), (0.42, 0.51), fabric, 0.04)]
    parts.append(rod([(0, 0.05, 0.41), (0, 0.23, 0.42), (0, 0.26, 0.5), (0, 0.28, 0.75)], 0.022, BLACK))
    parts += moved([block((-0.22, 0.22), (-0.04, 0.04), (0, tall), fabric, 0.04)], (0, 0.21, 0.57), tilt_deg=-7)
    for x in (-0.26, 0.26):
        parts.append(rod([(0.8 * x, 0.04, 0.43), (x, 0.04, 0.47), (x, 0.04, 0.67)], 0.014, BLACK))
        parts.append(block((x - 0.028, x + 0.028), (-0.14, 0.13), (0.66, 0.69), BLACK, 0.012))
    return parts


def bed(rng: Random, width: float) -> list[Part]:
    half = width / 2
    wood = rng.choice(WOODS)
    top = rng.uniform(1.0, 1.25)
    quilt = rng.choice((*FABRICS, *BRIGHTS[:2], "#dfe3ea"))
    style = rng.randrange(3)
    parts = [block((-half - 0.02, half + 0.02), (-2.06, -0.03), (0.14, 0.33), wood)]
    parts.append(block((-half, half), (-2.04, -0.07), (0.33, 0.56), WHITE, 0.06))
    for x in (-half - 0.01, half + 0.01):
        parts.append(block((x - 0.035, x + 0.035), (-0.07, 0), (0, top + 0.03), wood))
        parts.append(block((x - 0.035, x + 0.035), (-2.06, -1.99), (0, 0.36), wood))
    if style == 0:
        parts.append(block((-half, half), (-0.06, -0.01), (top - 0.1, top), wood))
        slats = np.linspace(0.1 - half, half - 0.1, round(width / 0.14))
        parts += [block((x - 0.03, x + 0.03), (-0.045, -0.025), (0.3, top - 0.05), wood) for x in slats]
    else:
        headboard = wood if style == 1 else rng.choice(FABRICS)
        parts.append(block((-half, half), (-0.09, -0.01), (0.3, top), headboard, 0.03))
    phase = rng.uniform(0, 6)
    parts.append(_drape(half + 0.05, (-2.1, -0.7), 0.6, phase, quilt))
    parts.append(_drape(half + 0.065, (-0.92, -0.62), 0.62, phase, WHITE))
    for x in (-half / 2, half / 2) if width > 1.2 else (0,):
        parts += moved(pillow(0.66, 0.46, 0.2, WHITE), (x, -0.5, 0.6), tilt_deg=-48)
        parts += moved(pillow(0.4, 0.32, 0.14, quilt), (0.85 * x, -0.64, 0.61), tilt_deg=-42)
    return parts


def _drape(half: float, y: Span, top: float, phase: float, paint: str) -> Part:
    """A cover that lies rumpled on the mattress, and hangs over its sides and its foot."""
    hang = 0.3
    across, along = np.meshgrid(np.linspace(-half - hang, half + hang, 29), np.linspace(y[0] - hang, y[1], 23))
    if y[1] - y[0] < 1:
        along = along.clip(y[0] + 0.06)
    beyond = np.hypot((np.abs(across) - half + 0.06).clip(0), (y[0] + 0.06 - along).clip(0))
    x = across.clip(0.06 - half, half - 0.06) + np.sign(across) * 0.06 * np.tanh(
        (abs(across) - half + 0.06).clip(0) / 0.06
    )
    depth = along.clip(y[0] + 0.06) - 0.06 * np.tanh((y[0] + 0.06 - along).clip(0) / 0.06)
    folds = np.sin(9 * across + 4 * np.sin(4 * along + phase)) + np.sin(11 * along + 5 * across + phase)
    z = top + 0.008 * folds - (np.hypot(beyond, 0.05) - 0.05).clip(0, hang)
    return cloth(np.dstack([x, depth, z]), paint)
