"""Tables, desks and things to play on."""

import itertools
from random import Random

from simyard.scenes.generate.palette import BLACK, BRASS, BRIGHTS, CHARCOAL, CHINA, CHROME, WHITE, WOODS
from simyard.scenes.generate.solids import Glossy, Part, ball, block, lathe, moved, panel, post, rod, scaled
from simyard.scenes.generate.textures import decals
from simyard.scenes.generate.things.cupboards import cabinet

TABLE_HEIGHT_M, TABLE_DEPTH_M = 0.75, 0.9


def _table(rng: Random, width: float, depth: float, height: float, wood: str) -> list[Part]:
    """A plain table, centred on the origin."""
    x = width / 2
    y = depth / 2
    is_turned = rng.random() < 0.5
    parts = [block((-x, x), (-y, y), (height - 0.04, height), wood, 0.008)]
    parts.append(block((0.07 - x, x - 0.07), (0.07 - y, y - 0.07), (height - 0.12, height - 0.04), wood))
    turned = [(0.018, 0), (0.036, 0.55), (0.022, 0.62), (0.04, 0.7), (0.025, 0.76), (0.04, 0.8), (0.04, 0.95)]
    for a, b in itertools.product((0.09 - x, x - 0.09), (0.09 - y, y - 0.09)):
        square = block((a - 0.032, a + 0.032), (b - 0.032, b + 0.032), (0, height - 0.04), wood)
        parts.append(lathe([(radius, z * height) for radius, z in turned], wood, a, b) if is_turned else square)
    return parts


def dining_table(rng: Random, width: float) -> list[Part]:
    """A table that is laid for a meal."""
    wood = rng.choice(WOODS)
    top = TABLE_HEIGHT_M
    depth = TABLE_DEPTH_M
    parts = _table(rng, width, depth, top, wood)
    if width == depth:
        pedestal = lathe([(0.3, 0), (0.28, 0.04), (0.07, 0.1), (0.05, 0.3), (0.09, 0.5), (0.06, top - 0.04)], wood)
        parts = [pedestal, post(0, 0, (top - 0.04, top), width / 2, wood)]
    plate = [(0.07, top), (0.12, top + 0.02), (0.075, top + 0.008), (0, top + 0.008)]
    for x, side in itertools.product((0,) if width < 1.3 else (-width / 4, width / 4), (-1, 1)):
        parts.append(lathe(plate, CHINA, x, side * (depth / 2 - 0.17)))
        parts.append(post(x + 0.18 * side, side * (depth / 2 - 0.27), (top, top + 0.1), 0.028, "#cfe2ea", 0.035))
    parts.append(lathe([(0.06, top), (0.14, top + 0.07), (0, top + 0.05)], Glossy(rng.choice(BRIGHTS))))
    fruit = ((0.05, 0.03, "#e8902a"), (-0.05, 0.03, "#9dbb3a"), (0, -0.05, "#c73a2e"))
    return [*parts, *(ball((x, y, top + 0.09), 0.042, Glossy(colour)) for x, y, colour in fruit)]


def meeting_table(rng: Random, width: float) -> list[Part]:
    """A table of laminate on steel, with notepads, so that it is not taken for a dining table."""
    half = width / 2
    top = TABLE_HEIGHT_M
    parts = [block((-half, half), (-0.5, 0.5), (top - 0.04, top), rng.choice(("#c9ccd0", "#5d6168", "#8fa0ad")), 0.015)]
    for x in (0.35 - half, half - 0.35):
        parts.append(post(x, 0, (0, top - 0.04), 0.05, CHROME))
        parts.append(block((x - 0.04, x + 0.04), (-0.35, 0.35), (0, 0.03), CHROME))
        parts += [block((x - 0.1, x + 0.1), (y - 0.14, y + 0.14), (top, top + 0.008), WHITE) for y in (-0.3, 0.3)]
    return [*parts, post(0, 0, (top, top + 0.035), 0.12, BLACK, 0.07)]


def coffee_table(rng: Random) -> list[Part]:
    width = rng.uniform(0.95, 1.2)
    wood = rng.choice(WOODS)
    top = 0.43
    parts = _table(rng, width, 0.56, top, wood)
    if rng.random() < 0.4:
        legs = [
            rod([(x, y, 0.01), (0.75 * x, 0.7 * y, top - 0.02)], 0.02, wood) for x in (-0.4, 0.4) for y in (-0.2, 0.2)
        ]
        parts = [*legs, *scaled([post(0, 0, (top - 0.035, top), 0.5, wood)], (width, 0.6, 1))]
    for number in range(2):
        book = block((-0.12, 0.12), (-0.09, 0.09), (0, 0.022), rng.choice(BRIGHTS))
        parts += moved([book], (-0.2, 0, top + 0.022 * number), rng.uniform(-25, 25))
    return [*parts, post(0.22, -0.04, (top, top + 0.09), 0.038, CHINA)]


def desk(rng: Random) -> list[Part]:
    half = rng.uniform(0.65, 0.8)
    top = TABLE_HEIGHT_M
    wood = rng.choice((*WOODS, "#e6e3dc"))
    drawers = cabinet(0.38, 0.58, top - 0.035, 1, 3, wood)
    parts = [
        block((-half, half), (-0.65, 0), (top - 0.035, top), wood, 0.006),
        *moved(drawers, (half - 0.21, -0.02, 0)),
    ]
    parts.append(block((0.04 - half, half - 0.04), (-0.06, -0.04), (0.35, top - 0.035), wood))
    if half > 0.74:
        return [*parts, *moved(drawers, (0.21 - half, -0.02, 0))]
    legs = rng.choice((wood, CHARCOAL))
    return [
        *parts,
        *(block((0.03 - half, 0.08 - half), y, (0, top - 0.035), legs) for y in ((-0.62, -0.57), (-0.08, -0.03))),
    ]


def pool_table(rng: Random) -> list[Part]:
    x, y, top = 1.05, 0.6, 0.8
    wood = rng.choice(WOODS[1:5])
    baize = rng.choice(("#1c7d43", "#1c7d43", "#1f66a8"))
    parts = [block((0.03 - x, x - 0.03), (0.03 - y, y - 0.03), (0.56, top - 0.05), wood)]
    parts.append(block((0.05 - x, x - 0.05), (0.05 - y, y - 0.05), (0.7, top - 0.04), baize))
    for side, (inward, paint, below) in itertools.product((-1, 1), ((0.09, wood, 0), (0.13, baize, 0.006))):
        ends = (side * (x - inward), side * (x - inward + 0.09))
        flanks = (side * (y - inward), side * (y - inward + 0.09))
        parts.append(block(ends, (inward - y - 0.09, y - inward + 0.09), (0.72, top - below), paint, 0.01))
        parts.append(block((inward - x, x - inward), flanks, (0.72, top - below), paint, 0.01))
    for a, b in itertools.product((-1, 0, 1), (-1, 1)):
        parts.append(post(a * (x - 0.11), b * (y - 0.1), (0.7, top + 0.002), 0.062, BLACK))
        if a:
            leg = [(0.07, 0), (0.055, 0.08), (0.1, 0.36), (0.07, 0.46), (0.1, 0.57)]
            parts.append(lathe(leg, wood, a * (x - 0.2), b * (y - 0.17)))
    for number in range(12):
        centre = (rng.uniform(-0.8, 0.8), rng.uniform(-0.38, 0.38), top - 0.008)
        parts.append(ball(centre, 0.032, Glossy((WHITE, BLACK, *BRIGHTS)[number % 9])))
    return [*parts, rod([(-0.95, -0.5, top + 0.012), (0.4, 0.05, top - 0.02)], 0.011, "#e3c48c")]


def piano(rng: Random) -> list[Part]:
    """An upright piano with its bench."""
    case = rng.choice((Glossy("#1d1c20"), WOODS[3], WOODS[4]))
    top = rng.uniform(1.15, 1.3)
    parts = [
        block((-0.73, 0.73), (-0.33, 0), (0, top - 0.03), case),
        block((-0.75, 0.75), (-0.36, 0), (top - 0.03, top), case),
    ]
    parts.append(block((-0.73, 0.73), (-0.6, -0.3), (0.62, 0.7), case, 0.01))
    parts.append(block((-0.68, 0.68), (-0.41, -0.3), (0.7, 0.82), case, 0.025))
    parts.append(block((-0.67, 0.67), (-0.595, -0.4), (0.7, 0.724), WHITE))
    parts += moved([panel((-0.67, 0.67), 0, (0, 0.185), decals.piano_keys())], (0, -0.595, 0.726), tilt_deg=-86)
    parts += moved([panel((-0.22, 0.22), 0, (0, 0.28), decals.sheet_music())], (0, -0.39, 0.83), tilt_deg=-10)
    for x in (-0.7, 0.7):
        parts.append(block((x - 0.035, x + 0.035), (-0.61, -0.3), (0.62, 0.79), case, 0.02))
        parts += [
            post(x, -0.55, (0.05, 0.62), 0.025, case, 0.04),
            block((x - 0.035, x + 0.035), (-0.6, -0.3), (0, 0.06), case),
        ]
    parts += [block((x - 0.018, x + 0.018), (-0.43, -0.3), (0.04, 0.06), BRASS) for x in (-0.1, 0, 0.1)]
    bench = [*_table(rng, 0.72, 0.34, 0.45, case), block((-0.35, 0.35), (-0.16, 0.16), (0.44, 0.5), CHARCOAL, 0.025)]
    return [*parts, *moved(bench, (0, -0.85, 0))]
