"""Things with doors, drawers or shelves."""

import itertools
from random import Random

from simyard.scenes.generate.palette import BLACK, BRIGHTS, CHARCOAL, CHROME, WHITE, WOODS
from simyard.scenes.generate.solids import Glossy, Part, block, lathe, moved, panel, rod
from simyard.scenes.generate.textures import decals


def handle(start: tuple[float, float], end: tuple[float, float], y: float, paint: str = CHROME) -> Part:
    """A bar between two (x, z) points of a face at `y`."""
    (x0, z0), (x1, z1) = start, end
    bar = [(x0 + share * (x1 - x0), y - 0.03, z0 + share * (z1 - z0)) for share in (0, 0.1, 0.9, 1)]
    return rod([(x0, y, z0), *bar, (x1, y, z1)], 0.009, paint)


def cabinet(width: float, depth: float, height: float, columns: int, rows: int, paint: str) -> list[Part]:
    """A cabinet, with doors if it has one row and drawers if more. Dark gaps between the fronts outline them."""
    half = width / 2
    wide = (width - 0.02) / columns
    tall = (height - 0.09) / rows
    parts = [block((-half, half), (0.022 - depth, 0), (0, height), paint)]
    parts.append(panel((0.008 - half, half - 0.008), 0.019 - depth, (0, height - 0.018), "#2a2420"))
    for column, row in itertools.product(range(columns), range(rows)):
        left = 0.01 + column * wide - half
        low = 0.07 + row * tall
        parts.append(
            block((left + 0.005, left + wide - 0.005), (-depth, 0.02 - depth), (low, low + tall - 0.011), paint)
        )
        if rows > 1:
            x, z = left + wide / 2, low + 0.6 * tall
            parts.append(handle((x - 0.06, z), (x + 0.06, z), -depth))
        else:
            x, z = left + (0.05 if column % 2 else wide - 0.05), low + min(0.72 * tall, 1.0)
            parts.append(handle((x, z - 0.08), (x, z + 0.08), -depth))
    return parts


def wardrobe(rng: Random) -> list[Part]:
    doors = rng.choice((2, 2, 3))
    paint = rng.choice((*WOODS, "#ebe5d8"))
    top = rng.uniform(1.9, 2.1)
    half = 0.26 * doors
    parts = [
        *cabinet(2 * half, 0.56, 0.5, 1, 2, paint),
        *moved(cabinet(2 * half, 0.56, top - 0.5, doors, 1, paint), (0, 0, 0.5)),
    ]
    parts.append(block((-half - 0.035, half + 0.035), (-0.6, 0), (top, top + 0.07), paint, 0.015))
    for door, z in itertools.product(range(doors), ((0.66, 1.1), (1.18, top - 0.12))):
        left = 0.52 * door - half
        parts.append(block((left + 0.1, left + 0.42), (-0.578, -0.55), z, paint, 0.014))
    return parts


def sideboard(rng: Random) -> list[Part]:
    parts = cabinet(rng.uniform(0.9, 1.4), 0.38, 0.82, 2, 3, rng.choice((*WOODS, WHITE)))
    vase = [(0.05, 0), (0.09, 0.1), (0.085, 0.17), (0.035, 0.27), (0.05, 0.33)]
    return [*parts, *moved([lathe(vase, Glossy(rng.choice(BRIGHTS)))], (rng.uniform(-0.3, 0.3), -0.18, 0.82))]


def bookshelf(rng: Random) -> list[Part]:
    half = rng.uniform(0.42, 0.7)
    shelves = rng.choice((4, 5, 5))
    wood = rng.choice((*WOODS, WHITE))
    top = 0.36 * shelves + 0.09
    parts = [block((-half, half), (-0.02, 0), (0, top), wood)]
    parts += [block((x, x + 0.03), (-0.32, 0), (0, top), wood) for x in (-half - 0.03, half)]
    parts += [
        block((-half, half), (-0.315, -0.02), (0.36 * n + 0.06, 0.36 * n + 0.09), wood) for n in range(shelves + 1)
    ]
    for shelf in range(shelves):
        low = 0.36 * shelf + 0.09
        spines = decals.book_spines(rng.randrange(8))
        # Dark behind the books, as the shelf above would shade it.
        parts.append(panel((-half, half), -0.2, (low, low + 0.33), "#2b211a"))
        parts.append(panel((-half, half), -0.29, (low, low + 0.31), spines))
    return parts


def filing_cabinet(rng: Random) -> list[Part]:
    drawers = rng.choice((3, 4, 4))
    paint = rng.choice(("#a4a9ae", "#cfc8b4", "#565b63", "#6f8478"))
    parts = cabinet(0.46, 0.6, 0.31 * drawers + 0.09, 1, drawers, paint)
    for drawer in range(drawers):
        z = 0.31 * drawer + 0.29
        parts.append(block((-0.055, 0.055), (-0.604, -0.59), (z, z + 0.055), CHARCOAL))
        parts.append(panel((-0.047, 0.047), -0.606, (z + 0.008, z + 0.047), WHITE))
    return parts


def server_rack(rng: Random) -> list[Part]:
    top = rng.choice((1.6, 1.85, 2.0))
    parts = [block((-0.3, 0.3), (-0.78, 0), (0.03, top), rng.choice((CHARCOAL, "#22242a")), 0.008)]
    parts += [block((x, x + 0.04), (-0.81, -0.75), (0, top), BLACK) for x in (-0.3, 0.26)]
    parts.append(panel((-0.26, 0.26), -0.785, (0.08, top - 0.06), decals.servers(rng.randrange(4))))
    for _ in range(7):
        x = rng.uniform(-0.2, 0.1)
        z = rng.uniform(0.9, top - 0.2)
        drop = rng.uniform(0.15, 0.4)
        path = [
            (x, z),
            (x + 0.02, z - 0.7 * drop),
            (x + 0.07, z - drop),
            (x + 0.12, z - 0.8 * drop),
            (x + 0.14, z - 0.1),
        ]
        parts.append(rod([(a, -0.8, b) for a, b in path], 0.006, rng.choice(BRIGHTS[:3])))
    return parts
