"""The pictures of wood, walls and floors."""

import functools
from collections.abc import Iterable
from random import Random

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter

from simyard.scenes.generate.plan.geometry import Rect
from simyard.scenes.generate.textures import patterns
from simyard.scenes.generate.textures.drawing import shade

PATTERN_M = 1.2  # the width after which a wall's pattern repeats
FLOOR_PX_PER_M, SHADOW_PX_PER_M = 110, 20


@functools.cache
def grain(colour: str) -> Image.Image:
    """A wood's picture: streaks across, and from black at the bottom to full light at the top."""
    rng = Random(colour)
    fine, broad = (np.repeat([rng.random() for _ in range(128 // width)], width) for width in (1, 8))
    light = np.outer(np.linspace(1, 0, 64), 0.86 + 0.12 * fine + 0.08 * broad)
    return Image.fromarray((light[..., None] * ImageColor.getrgb(colour)).clip(0, 255).astype(np.uint8))


def _bricks(width: int, height: int, colour: str, mortar: str) -> Image.Image:
    image = Image.new("RGB", (width, height), mortar)
    rng = Random(1)
    draw = ImageDraw.Draw(image)
    for row, top in enumerate(range(0, height, 13)):
        for left in range(-16 * (row % 2), width, 32):
            tone = rng.uniform(0.86, 1.06)
            draw.rectangle((left, top, left + 29, top + 10), tuple(round(c * tone) for c in ImageColor.getrgb(colour)))
    return image


@functools.cache
def hearth() -> Image.Image:
    image = _bricks(192, 162, "#9a4a33", "#bfb4a3")
    rng = Random(1)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((28, 30, 164, 200), 26, "#120e0c")
    fire = Image.new("RGBA", image.size, "#ff701000")
    for colour, spread, tall in (("#d8400f", 44, 95), ("#ff9420", 34, 72), ("#ffe27a", 22, 48)):
        for _ in range(9):
            x = 96 + rng.uniform(-spread, spread)
            top = 158 - tall * rng.uniform(0.55, 1)
            ImageDraw.Draw(fire).polygon(
                [(x - 8, 158), (x - 12, 135), (x + rng.uniform(-7, 7), top), (x + 11, 138), (x + 8, 158)], colour
            )
    fire = fire.filter(ImageFilter.GaussianBlur(1.5))
    image.paste(fire, mask=fire)
    return image


@functools.cache
def wall(style: str, colour: str) -> Image.Image:
    """A wall's picture, from floor to ceiling. Plaster is stretched along a wall, and the other styles repeat."""
    if style == "plaster":
        return patterns.plaster(colour)
    size = (192, 416)
    darker = shade(colour, 0.86)
    image = _bricks(*size, colour, "#d8d2c6") if style == "brick" else Image.new("RGB", size, colour)
    draw = ImageDraw.Draw(image)
    for x in range(0, 192, 32):
        if style == "stripes":
            draw.rectangle((x, 0, x + 11, 416), darker)
        elif style == "panelling":
            draw.rectangle((x, 270, x + 32, 416), "#f1efe8", "#cfccc2")
        elif style == "tiles":
            for y in range(160, 416, 32):
                draw.rectangle((x, y, x + 32, y + 32), darker, "#f4f4f0")
    return image


def floor(style: str, colour: str, extent: Rect, rug: tuple[Rect, str] | None, shadows: Iterable[Rect]) -> Image.Image:
    """Draws a floor, with soft shadows under whatever stands on it, since the renderer casts none."""

    def pixels(rect: Rect, per_m: float) -> tuple[int, int, int, int]:
        left, right = (round((x - extent.west) * per_m) for x in rect[::2])
        bottom, top = (round((extent.north - y) * per_m) for y in rect[1::2])
        return left, top, right, bottom

    pattern = {"planks": patterns.planks, "tiles": patterns.tiles, "carpet": patterns.carpet}[style]
    image = pattern(*pixels(extent, FLOOR_PX_PER_M)[2:], colour)
    if rug:
        left, top, right, bottom = pixels(rug[0], FLOOR_PX_PER_M)
        image.paste(patterns.rug(right - left, bottom - top, rug[1], "#e4dccb"), (left, top))
    mask = Image.new("L", pixels(extent, SHADOW_PX_PER_M)[2:])
    for rect in shadows:
        ImageDraw.Draw(mask).rounded_rectangle(pixels(rect, SHADOW_PX_PER_M), 3, 110)
    mask = mask.filter(ImageFilter.GaussianBlur(1.6)).resize(image.size, Image.Resampling.BILINEAR)
    image.paste("#1d140d", mask=mask)
    return image
