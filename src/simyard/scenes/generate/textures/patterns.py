"""Draws planks, tiles, carpets, rugs and plaster."""

import functools
import random

import numpy as np
from PIL import Image, ImageColor

from simyard.scenes.generate.textures.drawing import canvas, shade

TILE_PX = 44


def planks(width: int, height: int, colour: str) -> Image.Image:
    image, draw = canvas(width, height, colour)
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


def tiles(width: int, height: int, colour: str) -> Image.Image:
    colours = ("#e4e1d8", colour)
    image, draw = canvas(width, height, colours[0])
    for row, top in enumerate(range(0, height, TILE_PX)):
        for column, left in enumerate(range(0, width, TILE_PX)):
            draw.rectangle((left, top, left + TILE_PX, top + TILE_PX), colours[(row + column) % 2], shade(colour, 0.82))
    return image


def carpet(width: int, height: int, colour: str) -> Image.Image:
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
