"""The small pictures on things: signs, screens, keys and labels. Each is drawn once in a process."""

import functools
import math
from random import Random

from PIL import Image, ImageDraw, ImageFont

from simyard.scenes.generate.palette import BLACK, BRIGHTS, WHITE
from simyard.scenes.generate.textures import paintings
from simyard.scenes.generate.textures.drawing import canvas, gradient

_font = functools.cache(ImageFont.load_default)
BOOK_COLOURS = ("#8c3b35", "#2f5d7c", "#d9b45b", "#3f6b4f", "#e8e0cf", "#54456b", "#c8743c", "#2b2f38")


@functools.cache
def sign(text: str, ground: str) -> Image.Image:
    image, draw = canvas(512, 128, ground)
    size = min(100, int(100 * 470 / _font(100).getlength(text)))
    draw.text((256, 64), text, "white", _font(size), "mm", stroke_width=2)
    return image


@functools.cache
def display(text: str) -> Image.Image:
    image, draw = canvas(96, 36, "#0d1114")
    draw.text((48, 18), text, "#6df0b0", _font(26), "mm")
    return image


def _keys(columns: int, rows: int, ground: str, key: str) -> Image.Image:
    image, draw = canvas(16 * columns, 16 * rows, ground)
    for x in range(0, image.width, 16):
        for y in range(0, image.height, 16):
            draw.rectangle((x + 2, y + 2, x + 13, y + 13), key)
    return image


keypad = functools.cache(functools.partial(_keys, 3, 5, "#24262b", "#c9ccd1"))
keyboard = functools.cache(functools.partial(_keys, 13, 5, "#83878e", BLACK))


@functools.cache
def piano_keys() -> Image.Image:
    image, draw = canvas(700, 64, "#fbfaf4")
    for key in range(35):
        draw.line((20 * key, 0, 20 * key, 64), "#55524c", 2)
        if key % 7 not in (0, 3):
            draw.rectangle((20 * key - 6, 0, 20 * key + 6, 40), BLACK)
    return image


@functools.cache
def sheet_music() -> Image.Image:
    image, draw = canvas(192, 128, "#f7f3e6")
    rng = Random(1)
    for top in range(12, 120, 28):
        for line in range(5):
            draw.line((8, top + 4 * line, 184, top + 4 * line), "#77736b")
        for x in range(14, 184, 11):
            draw.circle((x, top + rng.randrange(16)), 2, BLACK)
    draw.line((96, 0, 96, 128), "#b9b4a6", 4)
    return image


@functools.cache
def book_spines(style: int) -> Image.Image:
    image, draw = canvas(384, 112, "#2b211a00", "RGBA")
    rng = Random(style)
    x = 0
    while x < 384 - 14 * style:
        wide = rng.randint(8, 19)
        top = rng.randint(4, 36)
        colour = rng.choice(BOOK_COLOURS)
        draw.rectangle((x, top, x + wide, 112), colour, "#1c1612")
        ink = "#3a332b" if colour in ("#e8e0cf", "#d9b45b") else "#e9dcb4"
        for y in (top + 7, 102):
            draw.line((x + 2, y, x + wide - 2, y), ink, 2)
        for y in range(top + 17, rng.randint(70, 94), 5):
            draw.line((x + wide / 2 - 2, y, x + wide / 2 + 2, y), ink, rng.randint(2, 4))
        x += wide
    return image


@functools.cache
def servers(style: int) -> Image.Image:
    image, draw = canvas(128, 420, BLACK)
    rng = Random(style)
    y = 2
    while y < 410:
        tall = rng.choice((14, 14, 26, 38))
        draw.rectangle((3, y, 124, y + tall - 3), rng.choice(("#4b5058", "#9aa0a8", "#30333a")))
        for x in range(8, 92, 14):
            draw.rectangle((x, y + 3, x + 10, y + tall - 6), BLACK, "#6d727a")
        for x in (100, 108, 116):
            draw.circle((x, y + 6), 2, rng.choice(("#4cff6a", "#4cff6a", "#4fb4ff", "#ffb030")))
        y += tall
    return image


@functools.cache
def drinks(style: int) -> Image.Image:
    image, draw = canvas(180, 325, "#1d242c")
    rng = Random(style)
    for y in range(4, 320, 64):
        for x in range(8, 170, 28):
            colour = rng.choice(BRIGHTS)
            draw.rounded_rectangle((x, y + 14, x + 21, y + 50), 5, colour)
            draw.rectangle((x + 7, y + 3, x + 14, y + 16), colour)
            draw.rectangle((x, y + 27, x + 21, y + 36), WHITE)
        draw.rectangle((0, y + 51, 180, y + 58), "#b4bac2")
    return image


@functools.cache
def oven_window() -> Image.Image:
    image, draw = canvas(128, 84, BLACK)
    draw.rounded_rectangle((12, 11, 116, 73), 6, "#34363b", "#62666d")
    draw.polygon([(70, 12), (96, 12), (60, 72), (34, 72)], "#44474d")
    draw.line((16, 56, 112, 56), "#7d8188", 2)
    return image


@functools.cache
def drum() -> Image.Image:
    image, draw = canvas(128, 128, "#20242b00", "RGBA")
    for radius, colour in ((64, "#14171c"), (50, "#4d5560"), (43, "#232932")):
        draw.circle((64, 64), radius, colour)
    for start, end, colour in ((20, 110, "#4f78a8"), (80, 165, "#c9cdd4")):
        draw.chord((22, 22, 106, 106), start, end, colour)
    draw.arc((14, 14, 114, 114), 200, 260, "#dfe6ee", 5)
    return image


@functools.cache
def label() -> Image.Image:
    image, draw = canvas(60, 40, WHITE)
    rng = Random(1)
    for x in range(6, 54, 4):
        draw.line((x, 8, x, 32), BLACK, rng.randint(1, 3))
    return image


@functools.cache
def extinguisher_label() -> Image.Image:
    image, draw = canvas(96, 128, WHITE)
    draw.text((48, 20), "FIRE", "#c01818", _font(34), "mm", stroke_width=1)
    draw.polygon([(48, 40), (66, 70), (60, 86), (36, 86), (30, 68), (40, 58), (43, 66)], "#e8541c")
    for y in (96, 106, 116):
        draw.line((10, y, 86, y), "#44474d", 4)
    return image


@functools.cache
def litter_mark() -> Image.Image:
    image, draw = canvas(100, 120, "#ffffff00", "RGBA")
    for start in (280, 40, 160):
        draw.arc((14, 6, 86, 78), start, start + 80, "white", 10)
        tip = math.radians(start + 85)
        draw.regular_polygon((50 + 31 * math.cos(tip), 42 + 31 * math.sin(tip), 14), 3, -start - 265, "white")
    draw.text((50, 102), "WASTE", "white", _font(27), "mm", stroke_width=1)
    return image


@functools.cache
def clock_face(style: int) -> Image.Image:
    image, draw = canvas(192, 192, "#fbfaf500", "RGBA")

    def at(hours: float, radius: float) -> tuple[float, float]:
        return 96 + radius * math.sin(hours * math.pi / 6), 96 - radius * math.cos(hours * math.pi / 6)

    draw.circle((96, 96), 96, "#fbfaf5")
    for hour in range(1, 13):
        draw.text(at(hour, 70), str(hour), BLACK, _font(24), "mm", stroke_width=0.5)
    draw.line([at(10.2 + 1.9 * style, 42), (96, 96), at(2 + 3.4 * style, 62)], BLACK, 6)
    return image


@functools.cache
def notes(style: int) -> Image.Image:
    image, draw = canvas(480, 300, "#fcfdfd")
    rng = Random(style)
    for row, words in enumerate(
        rng.sample(("Plan for May", "Sales +12%", "Next steps", "Budget?", "Ideas", "Q3 goals"), 4)
    ):
        draw.text((24, 24 + 56 * row), words, rng.choice((BLACK, *BRIGHTS[:2])), _font(30))
    draw.line([(270, 50), (270, 230), (450, 230)], BLACK, 3)
    draw.line(
        [(280 + 40 * step, 210 - 28 * step + rng.randint(-25, 15)) for step in range(5)], rng.choice(BRIGHTS[:2]), 4
    )
    return image


@functools.cache
def desktop(style: int) -> Image.Image:
    image, draw = canvas(160, 100, ("#2f74c4", "#2b8f94", "#5b4fa8")[style])
    draw.rectangle((36, 12, 140, 78), WHITE)
    draw.rectangle((36, 12, 140, 20), "#aab4c0")
    draw.rectangle((0, 92, 160, 100), "#1d242c")
    for y in range(28, 74, 8):
        draw.line((44, y, 130 - y % 3 * 14, y), "#7d8188", 2)
    for y in range(8, 80, 18):
        draw.rectangle((7, y, 17, y + 10), "#f2d45c")
    return image


@functools.cache
def broadcast(style: int) -> Image.Image:
    """A television's picture. Half are switched off; the rest have a caption, so as not to be taken for paintings."""
    if style % 2:
        return screen()
    image = paintings.landscape(Random(style)).resize((320, 180))
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 140, 320, 168), "#173f8a")
    draw.rectangle((0, 140, 78, 168), BRIGHTS[0])
    draw.text((8, 154), "NEWS    Sunny all week", "white", _font(22), "lm")
    return image


def screen() -> Image.Image:
    return gradient(64, 64, "#333a45", "#0b0d12")


@functools.cache
def mirror() -> Image.Image:
    image = gradient(128, 160, "#e4f1f6", "#aac4d0")
    ImageDraw.Draw(image).line([(20, 110), (90, 20)], "#f6fbfd", 12)
    return image
