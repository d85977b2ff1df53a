"""Landscapes, still lifes and abstracts, to hang on walls."""

import functools
from random import Random

from PIL import Image, ImageChops, ImageDraw

from simyard.scenes.generate.palette import BRIGHTS
from simyard.scenes.generate.textures.drawing import gradient, shade

SIZE = (288, 216)
STROKES = (36, 72)  # across and down


@functools.cache
def painting(style: int) -> Image.Image:
    rng = Random(style)
    image = (landscape, _flowers, landscape, _abstract, lambda _: seascape().resize(SIZE))[style % 5](rng)
    # Patches that are a little lighter or darker look like brushwork.
    strokes = Image.frombytes("L", STROKES, rng.randbytes(STROKES[0] * STROKES[1])).resize(SIZE).convert("RGB")
    return Image.blend(image, ImageChops.overlay(image, strokes), 0.25)


def landscape(rng: Random) -> Image.Image:
    image = Image.new("RGB", SIZE, rng.choice(("#9cc7e8", "#f2c488", "#c7d9e6")))
    draw = ImageDraw.Draw(image)
    draw.circle((rng.uniform(40, 250), rng.uniform(30, 55)), 18, "#fff3c4")
    for level, rough, colour in (
        (95, 40, "#7f8fb0"),
        (135, 18, "#4f7a5c"),
        (175, 8, rng.choice(("#c9b04f", "#7fa64f"))),
    ):
        ridge = [(x, level + rng.uniform(-rough, rough)) for x in range(0, 289, 36)]
        draw.polygon([*ridge, SIZE, (0, SIZE[1])], colour)
    for _ in range(5):
        x, y = rng.uniform(10, 280), rng.uniform(165, 205)
        draw.polygon([(x - 12, y), (x, y - rng.uniform(40, 65)), (x + 12, y)], "#24492f")
    return image


def _flowers(rng: Random) -> Image.Image:
    image = Image.new("RGB", SIZE, rng.choice(("#3d5a73", "#7c9a86", "#59402f")))
    draw = ImageDraw.Draw(image)
    for _ in range(40):
        x, y = rng.uniform(0, 288), rng.uniform(30, 200)
        draw.line((x, y, x + rng.uniform(-12, 12), 216), "#3f7a3f", 3)
        draw.circle((x, y), rng.uniform(8, 16), rng.choice(("#e8c12f", "#d1442f", "#f3ecdc")))
        draw.circle((x, y), 4, "#4a3018")
    return image


def _abstract(rng: Random) -> Image.Image:
    image = Image.new("RGB", SIZE, "#efe5cf")
    draw = ImageDraw.Draw(image)
    for _ in range(16):
        centre = (rng.uniform(0, 288), rng.uniform(0, 216), rng.uniform(25, 70))
        draw.regular_polygon(centre, rng.choice((3, 4, 24)), rng.uniform(0, 90), rng.choice(BRIGHTS), "#222222", 2)
    return image


@functools.cache
def garden(seed: int) -> Image.Image:
    image = gradient(384, 320, "#79b8ef", "#f2f9ff")
    rng = Random(seed)
    draw = ImageDraw.Draw(image)
    for _ in range(3):
        x, y = rng.uniform(0, 384), rng.uniform(25, 110)
        for puff in range(3):
            draw.ellipse((x + 22 * puff, y - 8 * (puff % 2), x + 22 * puff + 48, y + 20), "#fbfdff")
    draw.ellipse((-150, 205, 300, 420), "#a9cf8d")
    draw.ellipse((130, 220, 560, 440), "#8fbf76")
    for x in range(10, 384, 78):
        y = rng.uniform(195, 250)
        radius = rng.uniform(24, 38)
        draw.rectangle((x - 3, y, x + 3, y + radius + 26), "#6b5140")
        draw.circle((x, y), radius, shade("#4f8f4f", rng.uniform(0.85, 1.2)))
    return image


def seascape() -> Image.Image:
    image = gradient(384, 256, "#f7c987", "#ee8f68")
    draw = ImageDraw.Draw(image)
    draw.circle((280, 130), 40, "#fff1c9")
    draw.rectangle((0, 160, 384, 256), "#2f6688")
    draw.polygon([(120, 60), (120, 170), (66, 170)], "#fffaf0")
    draw.polygon([(127, 84), (127, 170), (168, 170)], "#f0e6d2")
    draw.polygon([(60, 177), (176, 177), (158, 196), (80, 196)], "#4b2f24")
    return image
