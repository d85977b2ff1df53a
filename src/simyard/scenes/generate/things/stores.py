"""Cartons on shelves and on a pallet."""

import itertools
from random import Random

from simyard.scenes.generate.palette import GREY, WOODS
from simyard.scenes.generate.plan.circulation import PALLET_M
from simyard.scenes.generate.solids import Part, Span, block, panel
from simyard.scenes.generate.textures import decals

CARDBOARDS = ("#c0965f", "#b48850", "#c9a36e")


def _carton(rng: Random, x: Span, y: Span, z: Span) -> list[Part]:
    middle = sum(x) / 2
    return [
        block(x, y, z, rng.choice(CARDBOARDS), 0.006),
        block((middle - 0.025, middle + 0.025), (y[0] - 0.001, y[1] + 0.001), (z[1] - 0.08, z[1] + 0.001), "#8f6a3a"),
        panel((x[0] + 0.03, x[0] + 0.15), y[0] - 0.002, (z[0] + 0.04, z[0] + 0.12), decals.label()),
    ]


def shelves(rng: Random) -> list[Part]:
    parts = [block((x, x + 0.035), (y, y + 0.035), (0, 1.8), GREY) for x in (-0.5, 0.465) for y in (-0.42, -0.035)]
    for z in (0.1, 0.65, 1.2, 1.75):
        parts.append(block((-0.49, 0.49), (-0.41, -0.01), (z, z + 0.035), "#b5b9bd"))
        for left in (-0.44, 0.02):
            if z < 1.7 and rng.random() < 0.8:
                size = (left, left + rng.uniform(0.3, 0.42)), (-0.38, -0.04), (z + 0.035, z + rng.uniform(0.27, 0.45))
                parts += _carton(rng, *size)
    return parts


def pallet(rng: Random) -> list[Part]:
    """A loaded pallet. The load is flush with the deck, so that a body cannot step up onto it."""
    width, depth = PALLET_M
    wood = WOODS[5]
    half = width / 2
    rows = (-depth, -depth / 2 - 0.05, -0.1)
    parts = [block((-half, half), (y, y + 0.1), z, wood) for y in rows for z in ((0, 0.022), (0.12, 0.144))]
    parts += [
        block((x, x + 0.14), (y, y + 0.1), (0.022, 0.12), wood) for x in (-half, -0.07, half - 0.14) for y in rows
    ]
    for column, row, layer in itertools.product(range(3), range(2), range(3)):
        x, y, z = 0.4 * column - half, 0.4 * row - depth, 0.144 + 0.38 * layer
        parts += _carton(rng, (x + 0.004, x + 0.396), (y + 0.004, y + 0.396), (z, z + 0.378))
    return parts
