"""The flat's textures, all drawn here."""

import functools
import math
import random

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont

FLOOR_PX_PER_M = 160
STONE = ("#e6e1d6", "#cfc9bb")
BOOK_COLOURS = ("#8c3b35", "#2f5d7c", "#d9b45b", "#3f6b4f", "#e8e0cf", "#54456b", "#c8743c", "#2b2f38")


def _canvas(width: float, height: float, colour: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (round(width), round(height)), colour)
    return image, ImageDraw.Draw(image)


def _shade(colour: str, factor: float) -> tuple[int, ...]:
    return tuple(min(round(channel * factor), 255) for channel in ImageColor.getrgb(colour))


def _gradient(width: int, height: int, top: str, bottom: str) -> Image.Image:
    mask = Image.linear_gradient("L").resize((width, height))
    return Image.composite(Image.new("RGB", mask.size, bottom), Image.new("RGB", mask.size, top), mask)


def planks(width_m: float, depth_m: float, colour: str = "#c99f6d") -> Image.Image:
    image, draw = _canvas(width_m * FLOOR_PX_PER_M, depth_m * FLOOR_PX_PER_M, colour)
    rng, board, length = random.Random(1), 24, 220
    for top in range(0, image.height, board):
        for left in range(-int(rng.random() * length), image.width, length):
            tone = rng.uniform(0.9, 1.08)
            draw.rectangle((left, top, left + length, top + board), _shade(colour, tone), _shade(colour, 0.7))
            for _ in range(9):
                y, x = top + rng.uniform(2, board - 2), left + rng.uniform(0, length / 2)
                draw.line((x, y, x + length / 2, y + rng.uniform(-1, 1)), _shade(colour, tone * rng.uniform(0.92, 1)))
    return image


def tiles(width_m: float, depth_m: float, colours: tuple[str, str] = STONE, side_m: float = 0.4) -> Image.Image:
    image, draw = _canvas(width_m * FLOOR_PX_PER_M, depth_m * FLOOR_PX_PER_M, colours[0])
    side = round(side_m * FLOOR_PX_PER_M)
    for row, top in enumerate(range(0, image.height, side)):
        for column, left in enumerate(range(0, image.width, side)):
            draw.rectangle((left, top, left + side, top + side), colours[(row + column) % 2], _shade(colours[1], 0.82))
    return image


def carpet(width_m: float, depth_m: float, colour: str) -> Image.Image:
    width, height = round(width_m * FLOOR_PX_PER_M / 2), round(depth_m * FLOOR_PX_PER_M / 2)
    pile = np.frombuffer(random.Random(2).randbytes(width * height), np.uint8).reshape(height, width, 1)
    return Image.fromarray((np.array(ImageColor.getrgb(colour)) * (0.93 + 0.07 * pile / 255)).astype(np.uint8))


def rug(width: int, height: int, ground: str, pattern: str) -> Image.Image:
    image, draw = _canvas(width, height, ground)
    for inset, thickness in ((8, 7), (22, 2)):
        draw.rectangle((inset, inset, width - inset, height - inset), outline=pattern, width=thickness)
    for x in np.linspace(52, width - 52, max(width // 52, 2)):
        for y in np.linspace(52, height - 52, max(height // 52, 2)):
            draw.regular_polygon((x, y, 17), 4, 45, outline=pattern, width=3)
    return image


def with_shadows(floor: Image.Image, footprints: list[tuple[float, float, float, float]]) -> Image.Image:
    """The renderer casts no shadows, so soft ones are painted under the furniture. Footprints run from 0 to 1."""
    width, height = floor.size
    mask = Image.new("L", floor.size)
    draw = ImageDraw.Draw(mask)
    draw.rectangle((0, 0, width, height), outline=95, width=width // 50)
    for left, bottom, right, top in footprints:
        draw.rectangle((left * width, (1 - top) * height, right * width, (1 - bottom) * height), 115)
    blurred = mask.filter(ImageFilter.GaussianBlur(width / 70))
    return Image.composite(Image.new("RGB", floor.size, "#1d140d"), floor, blurred)


@functools.cache
def plaster(colour: str) -> Image.Image:
    """Darker towards the corners, as real walls are."""
    edge = 1 - 0.13 * np.abs(np.linspace(-1, 1, 128)) ** 10
    return Image.fromarray((np.outer(edge, edge)[..., None] * ImageColor.getrgb(colour)).astype(np.uint8))


def sign(text: str, ground: str) -> Image.Image:
    image, draw = _canvas(512, 160, ground)
    draw.rounded_rectangle((9, 9, 502, 150), 14, outline="white", width=5)
    draw.text((256, 80), text, "white", ImageFont.load_default(min(104, 720 // len(text))), "mm", stroke_width=2)
    return image


def garden(seed: int) -> Image.Image:
    image, rng = _gradient(384, 320, "#79b8ef", "#f2f9ff"), random.Random(seed)
    draw = ImageDraw.Draw(image)
    for _ in range(3):
        x, y = rng.uniform(0, 384), rng.uniform(25, 110)
        for puff in range(3):
            draw.ellipse((x + 22 * puff, y - 8 * (puff % 2), x + 22 * puff + 48, y + 20), "#fbfdff")
    draw.ellipse((-150, 205, 300, 420), "#a9cf8d")
    draw.ellipse((130, 220, 560, 440), "#8fbf76")
    for x in range(10, 384, 78):
        y, radius = rng.uniform(195, 250), rng.uniform(24, 38)
        draw.rectangle((x - 3, y, x + 3, y + radius + 26), "#6b5140")
        draw.circle((x, y), radius, _shade("#4f8f4f", rng.uniform(0.85, 1.2)))
    return image


def seascape() -> Image.Image:
    image = _gradient(384, 256, "#f7c987", "#ee8f68")
    draw = ImageDraw.Draw(image)
    draw.circle((280, 130), 40, "#fff1c9")
    draw.rectangle((0, 160, 384, 256), "#2f6688")
    draw.polygon([(120, 60), (120, 170), (66, 170)], "#fffaf0")
    draw.polygon([(127, 84), (127, 170), (168, 170)], "#f0e6d2")
    draw.polygon([(60, 177), (176, 177), (158, 196), (80, 196)], "#4b2f24")
    return image


def mountains() -> Image.Image:
    image = _gradient(384, 256, "#bcdcec", "#f6efdc")
    draw = ImageDraw.Draw(image)
    for peak, top, colour in ((270, 50, "#8497b0"), (110, 80, "#5f7893"), (340, 150, "#47705f"), (20, 170, "#37594c")):
        draw.polygon([(peak - 190, 256), (peak, top), (peak + 190, 256)], colour)
    return image


def shapes_poster() -> Image.Image:
    image, draw = _canvas(256, 340, "#f5eedd")
    draw.circle((96, 110), 66, "#e0a634")
    draw.rectangle((118, 130, 222, 290), "#2f5d7c")
    draw.polygon([(26, 300), (150, 300), (88, 190)], "#5d9b84")
    return image


def clock_face() -> Image.Image:
    image = Image.new("RGBA", (256, 256), "#22222200")
    draw = ImageDraw.Draw(image)
    draw.circle((128, 128), 126, "#fbfaf5", "#222222", 10)
    for hour in range(1, 13):
        at = (128 + 94 * math.sin(hour * math.pi / 6), 128 - 94 * math.cos(hour * math.pi / 6))
        draw.text(at, str(hour), "#222222", ImageFont.load_default(28), "mm")
    draw.line([(80, 100), (128, 128), (194, 86)], "#222222", 7)
    return image


def screen() -> Image.Image:
    return _gradient(64, 64, "#333a45", "#0b0d12")


def mirror() -> Image.Image:
    image = _gradient(128, 160, "#e4f1f6", "#aac4d0")
    ImageDraw.Draw(image).line([(20, 110), (90, 20)], "#f6fbfd", 12)
    return image
