"""Kitchen units and household machines."""

import itertools
from random import Random

from simyard.scenes.generate.palette import APPLIANCES, BLACK, BRIGHTS, CHARCOAL, CHINA, CHROME, STEEL, WHITE
from simyard.scenes.generate.solids import Glossy, Part, block, disc, lathe, moved, panel, post, ring, rod
from simyard.scenes.generate.textures import decals
from simyard.scenes.generate.things.cupboards import cabinet, handle

WORKTOP_M = 0.9


def tap(height: float) -> list[Part]:
    """A tap that stands on the origin and arches forwards, with a handle on each side."""
    arch = moved([ring((0.08, 0, height), 0.08, 0.014, CHROME, (-10, 180))], (0, 0, 0), -90)
    handles = [
        post(x, 0, z, radius, CHROME) for x in (-0.1, 0.1) for z, radius in (((0, 0.05), 0.015), ((0.05, 0.07), 0.028))
    ]
    return [post(0, 0, (0, height), 0.016, CHROME), *arch, *handles]


def counter(width: float, paint: str, worktop: str) -> list[Part]:
    top = block((-width / 2, width / 2), (-0.61, 0), (WORKTOP_M - 0.04, WORKTOP_M), worktop)
    return [*cabinet(width, 0.57, WORKTOP_M - 0.04, round(width / 0.42), 1, paint), top]


def kitchen_sink(rng: Random, paint: str, worktop: str) -> list[Part]:
    top = WORKTOP_M
    basin = rng.choice((STEEL, STEEL, CHINA))
    parts = cabinet(0.9, 0.57, top - 0.17, 2, 1, paint)
    for x, y in (
        ((-0.45, 0.45), (-0.61, -0.53)),
        ((-0.45, 0.45), (-0.13, 0)),
        ((-0.45, -0.33), (-0.53, -0.13)),
        ((0.33, 0.45), (-0.53, -0.13)),
    ):
        parts.append(block(x, y, (top - 0.04, top), worktop))
        parts.append(block(x, (max(y[0], -0.57), y[1]), (top - 0.17, top - 0.04), paint))
    parts.append(block((-0.33, 0.33), (-0.53, -0.13), (top - 0.17, top - 0.15), Glossy("#8f959c")))
    dividers = (-0.335, 0, 0.335) if rng.random() < 0.5 else (-0.335, 0.335)
    parts += [block((x - 0.02, x + 0.02), (-0.55, -0.11), (top - 0.16, top + 0.008), basin, 0.007) for x in dividers]
    parts += [
        block((-0.35, 0.35), (y - 0.02, y + 0.02), (top - 0.16, top + 0.008), basin, 0.007) for y in (-0.53, -0.13)
    ]
    parts += [
        post((a + b) / 2, -0.28, (top - 0.15, top - 0.145), 0.035, BLACK) for a, b in itertools.pairwise(dividers)
    ]
    soap = lathe(
        [(0.03, top), (0.032, top + 0.13), (0.01, top + 0.16), (0.01, top + 0.2)], Glossy("#4fae4a"), 0.3, -0.06
    )
    return [*parts, soap, *moved(tap(0.22), (0, -0.07, top), rng.choice((-25, 25)))]


def stove(rng: Random) -> list[Part]:
    body = rng.choice(APPLIANCES)
    top = WORKTOP_M
    parts = [block((-0.33, 0.33), (-0.59, 0), (0.02, top), body, 0.008), panel((-0.32, 0.32), -0.592, (0, 0.76), BLACK)]
    parts += [block((-0.325, 0.325), (-0.62, -0.59), z, body, 0.008) for z in ((0.05, 0.2), (0.215, 0.745))]
    parts += [
        panel((-0.25, 0.25), -0.623, (0.29, 0.62), decals.oven_window()),
        handle((-0.27, 0.69), (0.27, 0.69), -0.62, CHARCOAL),
    ]
    parts += [disc(x, -0.59, 0.825, 0.025, 0.035, BLACK) for x in (-0.25, -0.14, 0, 0.14, 0.25)]
    parts.append(block((-0.33, 0.33), (-0.06, 0), (top, top + 0.16), body, 0.012))
    parts.append(panel((-0.13, 0.13), -0.063, (top + 0.05, top + 0.13), decals.display("12:30")))
    for x, y in itertools.product((-0.16, 0.16), (-0.2, -0.45)):
        parts += [post(x, y, (top, top + 0.008), 0.105, CHARCOAL), post(x, y, (top, top + 0.022), 0.04, "#7c7f85")]
        parts.append(block((x - 0.12, x + 0.12), (y - 0.007, y + 0.007), (top + 0.015, top + 0.035), BLACK))
        parts.append(block((x - 0.007, x + 0.007), (y - 0.115, y + 0.115), (top + 0.015, top + 0.035), BLACK))
    pan = [(0.09, 0), (0.1, 0.02), (0.1, 0.11), (0.05, 0.13), (0.012, 0.135), (0.02, 0.16), (0, 0.16)]
    pot = [lathe(pan, rng.choice((STEEL, Glossy(BRIGHTS[0])))), rod([(0.1, 0, 0.09), (0.25, 0, 0.11)], 0.011, BLACK)]
    return [*parts, *moved(pot, (-0.16, -0.2, top + 0.035), -50)]


def fridge(rng: Random) -> list[Part]:
    body = rng.choice(APPLIANCES)
    style = rng.randrange(3)
    top = rng.uniform(1.7, 1.85)
    half = 0.44 if style == 0 else 0.35
    parts = [
        block((-half, half), (-0.6, 0), (0.02, top), body, 0.01),
        panel((0.01 - half, half - 0.01), -0.603, (0, top - 0.01), BLACK),
    ]
    if style == 0:
        parts += [block(x, (-0.67, -0.605), (0.08, top), body, 0.025) for x in ((-half, -0.056), (-0.044, half))]
        parts += [handle((x, 0.6), (x, 1.5), -0.67, CHARCOAL) for x in (-0.1, 0)]
        parts.append(block((-0.37, -0.16), (-0.675, -0.66), (0.95, 1.3), BLACK, 0.005))
        parts.append(panel((-0.35, -0.18), -0.677, (1.22, 1.28), decals.display("4 C")))
    else:
        split = top - 0.55 if style == 1 else 0.7
        parts += [
            block((-half, half), (-0.67, -0.605), z, body, 0.025) for z in ((0.08, split - 0.008), (split + 0.008, top))
        ]
        parts += [
            handle((-0.28, split + side * 0.06), (-0.28, split + side * 0.42), -0.67, CHARCOAL) for side in (-1, 1)
        ]
    for number in range(rng.randint(2, 5)):
        x = rng.uniform(0.06, 0.22)
        z = rng.choice((0.85, 1.0, 1.4, 1.5))
        y = -0.672 - 0.001 * number
        parts.append(panel((x, x + 0.08), y, (z, z + 0.1), rng.choice(("#f4e27a", "#ffffff", "#a8d0ea", "#efb0b0"))))
        parts.append(disc(x + 0.04, y, z + 0.09, 0.014, 0.008, rng.choice(BRIGHTS)))
    return parts


def microwave(rng: Random) -> list[Part]:
    body = rng.choice((*APPLIANCES, Glossy("#2a2b30")))
    return [
        block((-0.27, 0.27), (-0.36, 0), (0.015, 0.31), body, 0.012),
        *(post(x, y, (0, 0.02), 0.018, BLACK) for x in (-0.22, 0.22) for y in (-0.32, -0.04)),
        panel((-0.245, 0.11), -0.363, (0.05, 0.275), decals.oven_window()),
        panel((0.155, 0.255), -0.363, (0.04, 0.225), decals.keypad()),
        panel((0.155, 0.255), -0.363, (0.235, 0.28), decals.display("0:30")),
        handle((0.13, 0.06), (0.13, 0.265), -0.36),
    ]


def washing_machine(rng: Random) -> list[Part]:
    body = rng.choice((CHINA, CHINA, STEEL))
    rim = rng.choice((CHROME, CHROME, Glossy(CHARCOAL)))
    return [
        block((-0.3, 0.3), (-0.58, 0), (0.01, 0.86), body, 0.02),
        *(panel((-0.29, 0.29), -0.582, (z, z + 0.006), "#74787e") for z in (0.1, 0.71)),
        ring((0, -0.585, 0.42), 0.2, 0.036, rim),
        panel((-0.19, 0.19), -0.59, (0.23, 0.61), decals.drum()),
        disc(0, -0.58, 0.785, 0.042, 0.03, CHROME),
        panel((0.09, 0.25), -0.583, (0.76, 0.815), decals.display("1:15")),
        block((-0.27, -0.09), (-0.588, -0.57), (0.745, 0.825), "#d9dbdd", 0.006),
    ]


def water_cooler(rng: Random) -> list[Part]:
    body = rng.choice((WHITE, WHITE, "#c9ccd0", CHARCOAL))
    ribs = [(0.135 - 0.008 * (number % 2), 1.13 + 0.04 * number) for number in range(8)]
    return [
        block((-0.17, 0.17), (-0.34, 0), (0, 1.0), body, 0.03),
        lathe([(0.04, 1.0), (0.05, 1.04), (0.12, 1.09), *ribs, (0.1, 1.46), (0, 1.47)], Glossy("#62aee8"), 0, -0.17),
        panel((-0.12, 0.12), -0.342, (0.6, 0.9), "#4b5058"),
        *(
            block((x - 0.02, x + 0.02), (-0.385, -0.34), (0.78, 0.86), paint, 0.008)
            for x, paint in ((-0.055, BRIGHTS[0]), (0.055, BRIGHTS[1]))
        ),
        block((-0.125, 0.125), (-0.41, -0.33), (0.57, 0.61), "#8b9097", 0.008),
        post(0.055, -0.375, (0.61, 0.7), 0.022, WHITE, 0.03),
    ]


def vending_machine(rng: Random) -> list[Part]:
    body = rng.choice((BRIGHTS[0], BRIGHTS[1], CHARCOAL))
    return [
        block((-0.46, 0.46), (-0.7, 0), (0.02, 1.85), Glossy(body), 0.02),
        panel((-0.41, 0.2), -0.703, (0.5, 1.6), decals.drinks(rng.randrange(3))),
        panel((-0.41, 0.41), -0.703, (1.63, 1.81), decals.sign("COLD DRINKS", body)),
        block((-0.36, 0.15), (-0.715, -0.69), (0.18, 0.38), BLACK, 0.01),
        block((0.24, 0.42), (-0.706, -0.69), (0.75, 1.5), STEEL),
        panel((0.26, 0.4), -0.709, (1.05, 1.32), decals.keypad()),
        panel((0.26, 0.4), -0.709, (1.37, 1.44), decals.display("1.50")),
        panel((0.29, 0.37), -0.709, (0.82, 0.9), BLACK),
    ]
