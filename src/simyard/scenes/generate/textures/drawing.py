"""Makes the blank and graded pictures that textures are drawn on."""

from PIL import Image, ImageColor, ImageDraw


def canvas(width: int, height: int, colour: str, mode: str = "RGB") -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new(mode, (width, height), colour)
    return image, ImageDraw.Draw(image)


def shade(colour: str, factor: float) -> tuple[int, ...]:
    return tuple(min(round(channel * factor), 255) for channel in ImageColor.getrgb(colour))


def gradient(width: int, height: int, top: str, bottom: str) -> Image.Image:
    mask = Image.linear_gradient("L").resize((width, height))
    return Image.composite(Image.new("RGB", mask.size, bottom), Image.new("RGB", mask.size, top), mask)
