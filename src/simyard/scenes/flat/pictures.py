"""Draws the textures that only the flat has."""

import math

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from simyard.scenes.generate.textures.drawing import canvas, gradient


def with_shadows(floor: Image.Image, footprints: list[tuple[float, float, float, float]]) -> Image.Image:
    """Paints soft shadows on a floor, since the renderer casts none. Footprints run from 0 to 1."""
    width, height = floor.size
    mask = Image.new("L", floor.size)
    draw = ImageDraw.Draw(mask)
    draw.rectangle((0, 0, width, height), outline=95, width=width // 50)
    for left, bottom, right, top in footprints:
        draw.rectangle((left * width, (1 - top) * height, right * width, (1 - bottom) * height), 115)
    blurred = mask.filter(ImageFilter.GaussianBlur(width / 70))
    return Image.composite(Image.new("RGB", floor.size, "#1d140d"), floor, blurred)


def sign(text: str, ground: str) -> Image.Image:
    image, draw = canvas(512, 160, ground)
    draw.rounded_rectangle((9, 9, 502, 150), 14, outline="white", width=5)
    draw.text((256, 80), text, "white", ImageFont.load_default(min(104, 720 // len(text))), "mm", stroke_width=2)
    return image


def mountains() -> Image.Image:
    image = gradient(384, 256, "#bcdcec", "#f6efdc")
    draw = ImageDraw.Draw(image)
    for peak, top, colour in ((270, 50, "#8497b0"), (110, 80, "#5f7893"), (340, 150, "#47705f"), (20, 170, "#37594c")):
        draw.polygon([(peak - 190, 256), (peak, top), (peak + 190, 256)], colour)
    return image


def shapes_poster() -> Image.Image:
    image, draw = canvas(256, 340, "#f5eedd")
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
