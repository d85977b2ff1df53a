"""Furniture and ornaments. Each stands on z = 0 with its back at y = 0 and its front towards -Y."""

import itertools
import random

from PIL import Image

from simyard.scenes.flat import pictures
from simyard.scenes.flat.parts import FlatPart, ball, block, disc, moved, panel, post, rod
from simyard.scenes.generate.textures import decals

OAK, WALNUT, WHITE, BLACK, STEEL, BRASS = "#b98a55", "#6a472d", "#f6f5f0", "#24262b", "#b9bec4", "#c8a24f"


def _legs(width: float, depth: float, height: float, paint: str) -> list[FlatPart]:
    corners = itertools.product((0.06 - width / 2, width / 2 - 0.06), (-0.06, 0.06 - depth))
    return [post(x, y, (0, height), 0.018, paint, 0.028) for x, y in corners]


def sofa(seats: int, cloth: str, cushion: str) -> list[FlatPart]:
    half = 0.32 * seats
    parts = [*_legs(2 * half + 0.3, 0.88, 0.14, WALNUT), block((-half, half), (-0.86, 0), (0.13, 0.33), cloth, 0.03)]
    parts.append(block((-half, half), (-0.2, 0), (0.2, 0.82), cloth, 0.06))
    for side in (-1, 1):
        parts.append(block((side * half, side * (half + 0.2)), (-0.9, 0), (0.13, 0.64), cloth, 0.07))
    for seat in range(seats):
        across = (0.64 * seat - half, 0.64 * (seat + 1) - half)
        parts.append(block(across, (-0.9, -0.18), (0.32, 0.48), cloth, 0.055))
        parts += moved([block(across, (-0.18, 0), (0, 0.48), cloth, 0.075)], (0, -0.2, 0.44), tilt_deg=-12)
    for x in {0.26 - half, half - 0.26} if seats > 1 else {0}:
        parts += moved([block((-0.19, 0.19), (-0.12, 0), (0, 0.36), cushion, 0.06)], (x, -0.42, 0.46), 30 * -x, -22)
    return parts


def table(width: float, depth: float, height: float, wood: str = OAK) -> list[FlatPart]:
    top = block((-width / 2, width / 2), (-depth, 0), (height - 0.045, height), wood, 0.012)
    return [top, *_legs(width, depth, height - 0.04, wood)]


def chair(paint: str) -> list[FlatPart]:
    spindles = [post(x, -0.03, (0.45, 0.84), 0.012, paint) for x in (-0.17, -0.06, 0.06, 0.17)]
    return [*table(0.44, 0.44, 0.47, paint), *spindles, block((-0.22, 0.22), (-0.05, -0.01), (0.8, 0.9), paint, 0.012)]


def cabinet(width: float, depth: float, height: float, columns: int, rows: int, paint: str) -> list[FlatPart]:
    parts = [
        block((0.01 - width / 2, width / 2 - 0.01), (0.03 - depth, 0), (0, height - 0.01), "#3b3029"),
        block((-width / 2, width / 2), (-depth, 0), (height - 0.025, height), paint),
        *(block((x, x + 0.02), (0.02 - depth, 0), (0, height - 0.025), paint) for x in (-width / 2, width / 2 - 0.02)),
    ]
    wide, tall = width / columns, (height - 0.09) / rows
    for column, row in itertools.product(range(columns), range(rows)):
        left = column * wide - width / 2
        low = 0.06 + row * tall
        across = (left + 0.006, left + wide - 0.006)
        parts.append(block(across, (-depth, 0.02 - depth), (low, low + tall - 0.012), paint))
        beside_the_gap = 0.06 if column % 2 else wide - 0.06
        knob = left + (wide / 2 if rows > 1 else beside_the_gap)
        parts.append(disc(knob, -depth, low + 0.55 * tall, 0.016, 0.025, BRASS))
    return parts


def bookshelf(width: float, seed: int) -> list[FlatPart]:
    rng = random.Random(seed)
    half = width / 2
    parts = [block((-half, half), (-0.02, 0), (0, 1.93), "#4d3320")]
    parts += [block((x, x + 0.03), (-0.33, 0), (0, 1.95), WALNUT) for x in (-half - 0.03, half)]
    parts += [block((-half, half), (-0.32, -0.02), (0.37 * n + 0.06, 0.37 * n + 0.09), WALNUT) for n in range(6)]
    for shelf in range(5):
        x = 0.01 - half
        end = half - rng.uniform(0.07, 0.3)
        low = 0.37 * shelf + 0.09
        while x < end:
            thick = rng.uniform(0.03, 0.06)
            colour = rng.choice(decals.BOOK_COLOURS)
            deep = rng.uniform(0.24, 0.29)
            tall = rng.uniform(0.2, 0.3)
            parts.append(block((x, x + thick), (-deep, -0.03), (low, low + tall), colour))
            x += thick + 0.003
    return parts


def bed(width: float, quilt: str) -> list[FlatPart]:
    half = width / 2
    pillows = (-half / 2, half / 2) if width > 1.2 else (0,)
    return [
        block((-half - 0.04, half + 0.04), (-0.08, 0), (0, 1.05), WALNUT, 0.02),
        block((-half - 0.03, half + 0.03), (-2.08, 0), (0.05, 0.32), WALNUT, 0.02),
        block((-half, half), (-2.04, -0.08), (0.3, 0.55), WHITE, 0.06),
        block((-half - 0.05, half + 0.05), (-2.1, -0.68), (0.27, 0.6), quilt, 0.07),
        block((-half - 0.06, half + 0.06), (-0.88, -0.62), (0.3, 0.625), WHITE, 0.06),
        *(block((x - 0.31, x + 0.31), (-0.54, -0.12), (0.54, 0.7), WHITE, 0.075) for x in pillows),
    ]


def lamp(height: float) -> list[FlatPart]:
    radius = 0.1 + 0.08 * height
    return [
        post(0, 0, (0, 0.025), 0.65 * radius, BLACK),
        post(0, 0, (0, height - 0.1), 0.012, BRASS),
        post(0, 0, (height - 1.35 * radius, height), radius, "#ffefc2", 0.62 * radius),
    ]


def pendant(drop: float, shade: str) -> list[FlatPart]:
    """A ceiling lamp that hangs down from z = 0."""
    return [
        post(0, 0, (-drop, 0), 0.008, BLACK),
        post(0, 0, (-drop - 0.17, -drop), 0.23, shade, 0.06),
        ball((0, 0, -drop - 0.17), 0.06, "#fffbe6"),
    ]


def plant(height: float, seed: int) -> list[FlatPart]:
    rng = random.Random(seed)
    pot = 0.3 * height
    parts = [
        post(0, 0, (0, pot), 0.1 * height, "#b9653f", 0.14 * height),
        post(0, 0, (0, pot + 0.004), 0.09 * height, "#3a2a1e", 0.125 * height),
    ]
    parts.append(post(0, 0, (pot, 0.85 * height), 0.012, "#5a4a2c"))
    for number in range(22):
        green = rng.choice(("#2f6b3a", "#3f8446", "#58994f"))
        leaf = ball((0, 0.13 * height, 0), (0.05 * height, 0.13 * height, 0.008), green)
        offset = (0, 0, pot + (0.1 + 0.02 * number) * height)
        parts += moved([leaf], offset, 137.5 * number, rng.uniform(0, 35) + 1.5 * number)
    return parts


def framed(picture: Image.Image, width: float, frame: str = WALNUT) -> list[FlatPart]:
    """A picture in a frame, centred on z = 0."""
    half = width / 2
    tall = width * picture.height / picture.width / 2
    return [
        block((-half - 0.03, half + 0.03), (-0.025, 0), (-tall - 0.03, tall + 0.03), frame),
        panel((-half, half), -0.028, (-tall, tall), picture),
    ]


def sign(text: str, ground: str = "#27506e") -> list[FlatPart]:
    return framed(pictures.sign(text, ground), 0.72, WHITE)


def clock() -> list[FlatPart]:
    return [panel((-0.22, 0.22), -0.02, (-0.22, 0.22), pictures.clock_face())]


def monitor(width: float) -> list[FlatPart]:
    half = width / 2
    top = 0.1 + 0.57 * width
    return [
        block((-half / 2.5, half / 2.5), (-0.2, 0), (0, 0.015), BLACK),
        block((-0.03, 0.03), (-0.08, -0.05), (0, 0.2), BLACK),
        block((-half, half), (-0.12, -0.08), (0.08, top), BLACK),
        panel((0.015 - half, half - 0.015), -0.123, (0.1, top - 0.015), decals.screen()),
    ]


def fruit_bowl() -> list[FlatPart]:
    fruit = ((0.05, 0.03, "#e8902a"), (-0.05, 0.04, "#9dbb3a"), (0, -0.055, "#c73a2e"))
    return [post(0, 0, (0, 0.08), 0.08, "#3d6f8e", 0.17), *(ball((x, y, 0.11), 0.048, paint) for x, y, paint in fruit)]


def coat_stand() -> list[FlatPart]:
    tips = ((0.16, 0), (-0.16, 0), (0, 0.16), (0, -0.16))
    hooks = [rod([(0, 0, 1.55), (x, y, 1.75)], 0.012, WALNUT) for x, y in tips]
    coat = block((-0.19, 0.19), (-0.17, -0.03), (0.75, 1.62), "#c99a2e", 0.07)
    return [post(0, 0, (0, 0.03), 0.19, WALNUT), post(0, 0, (0, 1.8), 0.022, WALNUT), *hooks, coat]


def teddy_bear() -> list[FlatPart]:
    fur = "#a8713d"
    parts = [ball((0, 0, 0.2), (0.17, 0.15, 0.21), fur), ball((0, -0.02, 0.49), 0.135, fur)]
    parts += [ball((0, -0.14, 0.46), 0.055, "#e6c9a0"), ball((0, -0.19, 0.475), 0.018, BLACK)]
    for side in (-1, 1):
        parts += [ball((0.11 * side, 0, 0.6), 0.05, fur), ball((0.05 * side, -0.137, 0.53), 0.014, BLACK)]
        parts.append(ball((0.18 * side, -0.07, 0.27), (0.055, 0.11, 0.06), fur))
        parts.append(ball((0.12 * side, -0.17, 0.065), (0.065, 0.14, 0.065), fur))
    return parts
