"""The text beside a video's picture, in the browser app's colours."""

import functools
import re
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

PAPER, INK, SOFT, LINE = "#fdf6e6", "#3b2f35", "#75655f", "#e5d5b4"
GREEN, AMBER, RED, NIGHT = "#2f7a62", "#a86a00", "#b8442c", "#222836"
# Shipped, because many machines have no font with Japanese in it.
FONT = Path(__file__).with_name("font") / "Mplus1-Regular.otf"
MAX_CHARS = 1200
PANEL_SHARE = 0.3


@functools.lru_cache(16)
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, max(size, 4), layout_engine=ImageFont.Layout.BASIC)


class Panel:
    """Writes downwards. Sizes are in pixels of a 720-line video."""

    def __init__(self, video_size: tuple[int, int]) -> None:
        width, height = video_size
        self.image = Image.new("RGB", (round(PANEL_SHARE * width), height), PAPER)
        self._scale = min(height / 720, width / 1280)
        self._margin = self._top = round(18 * self._scale)

    def write(self, text: str, size: int = 15, colour: str = INK, lines: int = 4, *, chip: bool = False) -> None:
        pixels, room = round(size * self._scale), self.image.width - 2 * self._margin
        block = _block(text[:MAX_CHARS], pixels, room, lines)
        indent = round(8 * self._scale) if chip else 0
        if chip:
            right = self._margin + font(pixels).getlength(text) + 2 * indent
            box = (self._margin, self._top, right, self._top + block.height)
            ImageDraw.Draw(self.image).rounded_rectangle(box, block.height / 2, colour)
        self.image.paste(PAPER if chip else colour, (self._margin + indent, self._top), block)
        self._top += block.height + round(4 * self._scale)

    def heading(self, text: str) -> None:
        self._top += round(10 * self._scale)
        self.write(text.upper(), 12, GREEN, 1)

    def beside(self, picture: Image.Image) -> Image.Image:
        frame = Image.new("RGB", (self.image.width + picture.width, picture.height))
        frame.paste(self.image)
        frame.paste(picture, (self.image.width, 0))
        return frame


def picture_size(video_size: tuple[int, int]) -> tuple[int, int]:
    return video_size[0] - round(PANEL_SHARE * video_size[0]), video_size[1]


def label(picture: Image.Image, text: str, x: float, y: float, size: int) -> None:
    """Draws a name tag whose foot is at the point."""
    block = _block(text[:40], size, 40 * size, 1)
    left, top = round(x - block.width / 2), round(y - block.height)
    box = (left - size / 2, top, left + block.width + size / 2, top + block.height)
    ImageDraw.Draw(picture).rounded_rectangle(box, block.height / 2, "#2e2838")
    picture.paste("white", (left, top), block)


@functools.lru_cache(256)
def _block(text: str, size: int, width: int, max_lines: int) -> Image.Image:
    lines = list(_wrapped(text, font(size), width)) or [""]
    if len(lines) > max_lines:
        lines = [*lines[: max_lines - 1], lines[max_lines - 1][:-2] + "…"]
    pitch = max(round(1.4 * size), 1)
    mask = Image.new("L", (round(max(map(font(size).getlength, lines))) + 1, pitch * len(lines)))
    for number, line in enumerate(lines):
        ImageDraw.Draw(mask).text((0, (number + 0.5) * pitch), line, 255, font(size), "lm")
    return mask


def _wrapped(text: str, typeface: ImageFont.FreeTypeFont, width: int) -> Iterator[str]:
    for paragraph in filter(str.strip, text.splitlines()):
        line = ""
        # Japanese has no spaces, and may break after any letter that no full stop or comma follows.
        for piece in re.findall(r"[!-\u2e7f]{1,24} ?|.[、。]?", re.sub(r"[\x00-\x20]+", " ", paragraph)):
            if line and typeface.getlength(line + piece.rstrip()) > width:
                yield line
                line = ""
            line += piece
        yield line
