"""The basic colour words, and which of them a colour has."""

from typing import Literal, get_args

import numpy as np
from PIL import Image

Colour = Literal["red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "black", "grey", "white"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
_HUE_ENDS_DEG = {"red": 14, "orange": 42, "yellow": 68, "green": 170, "blue": 258, "purple": 305, "pink": 342}
MIN_SATURATION, PALE_SATURATION, TAN_SATURATION = 0.22, 0.45, 0.65
BLACK_BELOW, WHITE_FROM = 0.2, 0.78  # of the brightest channel
BROWN_BELOW, OLIVE_BELOW = 0.75, 0.5


def colour_shares(rgb: np.ndarray, weights: np.ndarray | None = None) -> dict[Colour, float]:
    """Measures what share of (n, 3) sRGB bytes has each colour, by their hue, saturation and value."""
    hsv = np.asarray(Image.fromarray(rgb.astype(np.uint8)[None]).convert("HSV"))[0] / 255
    hue, saturation, value = hsv[:, 0] * 360, hsv[:, 1], hsv[:, 2]
    words = np.array([*_HUE_ENDS_DEG, "red"])[np.searchsorted(list(_HUE_ENDS_DEG.values()), hue)]
    is_pale = saturation < PALE_SATURATION
    rules = {
        "black": value < BLACK_BELOW,
        "white": (saturation < MIN_SATURATION) & (value >= WHITE_FROM),
        "grey": saturation < MIN_SATURATION,
        "purple": (words == "pink") & (value < BROWN_BELOW),
        "pink": (words == "red") & is_pale & (value >= BROWN_BELOW),
        "brown": (np.isin(words, ["red", "orange"]) & is_pale)
        | ((words == "orange") & ((value < BROWN_BELOW) | (saturation < TAN_SATURATION)))
        | ((words == "yellow") & (value < OLIVE_BELOW)),
    }
    words = np.select(list(rules.values()), list(rules), words)
    return {colour: float(np.average(words == colour, weights=weights)) for colour in COLOURS}
