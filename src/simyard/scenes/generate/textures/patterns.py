"""Draws planks, tiles, carpets, rugs and plaster."""

import functools
import random

import numpy as np
from PIL import Image, ImageColor

from simyard.scenes.generate.textures.drawing import canvas, shade

FLOOR_PX_PER_M = 160
STONE = ("#e6e1d6", "#cfc9bb")


def planks(width_m: float, depth_m: float, colour: str = "#c99f6d") -> Image.Image:
    image, draw = canvas(width_m * FLOOR_PX_PER_M, depth_m * FLOOR_PX_PER_M, colour)
    rng = random.Random(1)
    board = 24
    length = 220
    for top in range(0, image.height, board):
        for left in range(-int(rng.random() * length), image.width, length):
            tone = rng.uniform(0.9, 1.08)
            draw.rectangle((left, top, left + length, top + board), shade(colour, tone), shade(colour, 0.7))
            for _ in range(9):
                y, x = top + rng.uniform(2, board - 2), left + rng.uniform(0, length / 2)
                draw.line((x, y, x + length / 2, y + rng.uniform(-1, 1)), shade(colour, tone * rng.uniform(0.92, 1)))
    return image


def tiles(width_m: float, depth_m: float, colours: tuple[str, str] = STONE, side_m: float = 0.4) -> Image.Image:
    image, draw = canvas(width_m * FLOOR_PX_PER_M, depth_m * FLOOR_PX_PER_M, colours[0])
    side = round(side_m * FLOOR_PX_PER_M)
    for row, top in enumerate(range(0, image.height, side)):
        for column, left in enumerate(range(0, image.width, side)):
            draw.rectangle((left, top, left + side, top + side), colours[(row + column) % 2], shade(colours[1], 0.82))
    return image


def carpet(width_m: float, depth_m: float, colour: str) -> Image.Image:
    width, height = round(width_m * FLOOR_PX_PER_M / 2), round(depth_m * FLOOR_PX_PER_M / 2)
    pile = np.frombuffer(random.Random(2).randbytes(width * height), np.uint8).reshape(height, width, 1)
    return Image.fromarray((np.array(ImageColor.getrgb(colour)) * (0.93 + 0.07 * pile / 255)).astype(np.uint8))


def rug(width: int, height: int, ground: str, pattern: str) -> Image.Image:
    image, draw = canvas(width, height, ground)
    for inset, thickness in ((8, 7), (22, 2)):
        draw.rectangle((inset, inset, width - inset, height - inset), outline=pattern, width=thickness)
    for x in np.linspace(52, width - 52, max(width // 52, 2)):
        for y in np.linspace(52, height - 52, max(height // 52, 2)):
            draw.regular_polygon((x, y, 17), 4, 45, outline=pattern, width=3)
    return image


@functools.cache
def plaster(colour: str) -> Image.Image:
    """A plastered wall, darker towards the corners, as real walls are."""
    edge = 1 - 0.13 * np.abs(np.linspace(-1, 1, 128)) ** 10
    return Image.fromarray((np.outer(edge, edge)[..., None] * ImageColor.getrgb(colour)).astype(np.uint8))
