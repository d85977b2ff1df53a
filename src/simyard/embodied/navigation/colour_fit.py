"""Judges a thing's colour from its pixels in one view."""

import numpy as np

from simyard.embodied.language.colours import Colour, colour_shares
from simyard.embodied.navigation.sightings import Look
from simyard.embodied.navigation.view import Box, DepthView

SHADE_GAINS = (1.1, 1.4)  # a lit surface is darker than its own colour, by more or less
ENOUGH_COLOUR = 0.4  # of a thing's pixels
LEAST_FIT = 0.1
SAMPLES_A_SIDE = 8
SAME_COLOUR = 20  # of 255, in each channel
MIN_OWN_SHARE = 0.2  # with fewer pixels left, the thing has the colour of its background


def colour_fit(view: DepthView, look: Look, colour: Colour) -> float:
    """Says from 0 to 1 how well the thing fits a colour. Pixels that match the wall behind it are left out."""
    rgb = look.rgb.astype(float)
    matches = np.abs(rgb[:, None] - _pixels_round(view, look.box)).max(axis=2) < SAME_COLOUR
    is_own = matches.sum(axis=1) < 2
    own = rgb[is_own] if is_own.mean() > MIN_OWN_SHARE else rgb
    share = np.mean([colour_shares((own * gain).clip(0, 255))[colour] for gain in SHADE_GAINS])
    return float(np.clip(share / ENOUGH_COLOUR, LEAST_FIT, 1))


def _pixels_round(view: DepthView, box: Box) -> np.ndarray:
    """Samples the picture just left of a box, just right of it and just above it."""
    left, top, right, bottom = box
    gap = max((right - left) // 10, 3)
    rows = np.linspace(top, bottom - 1, SAMPLES_A_SIDE).astype(int)
    columns = np.linspace(left, right - 1, SAMPLES_A_SIDE).astype(int)
    beside = max(left - gap, 0), min(right + gap, view.camera.width - 1)
    return np.concatenate([*(view.rgb[rows, column] for column in beside), view.rgb[max(top - gap, 0), columns]])
