"""Fills one triangle of a packet: it finds the ends of eight rows at once, and then draws eight pixels at once."""

import numpy as np

from simyard.render.arrays import Band, Vector
from simyard.render.jit import inlined
from simyard.render.simd.intrinsics import bits, floor, lane_numbers, load, lowest_bit, store, where
from simyard.render.simd.lanes import LANES, maximum, minimum

# The rows of a packet's set-up, with a lane for each triangle. Four rows for each edge come first: the triangle's three
# and the near plane. Offsets count from the centre of the top left pixel of the bounds.
EDGES = 4
NEARNESS, LEFT, RIGHT, TOP, BOTTOM, FIRSTS, LASTS, SETUP_ROWS = 16, 19, 20, 21, 22, 23, 24, 25
ALMOST_LEVEL = 1e-20


@inlined
def store_edge(setup: np.ndarray, edge: int, plane: Vector) -> None:
    """Stores one edge of each triangle of a packet. `plane` is positive on the inner side."""
    slope = where(plane[0] == 0, ALMOST_LEVEL, plane[0])
    store(setup, 4 * edge * LANES, plane[1])
    store(setup, (4 * edge + 1) * LANES, plane[2])
    store(setup, (4 * edge + 2) * LANES, -1 / slope)
    store(setup, (4 * edge + 3) * LANES, where(slope > 0, lane_numbers() + np.inf, -np.inf))


@inlined
def fill_spans(setup: np.ndarray, lane: int, band: Band, triangle_id: int) -> bool:
    """Fills the triangle in one lane, and returns whether it drew any pixel."""
    own = setup[:, np.uint64(lane)]
    nearness = band.seen.nearness
    ids = band.seen.triangles
    left = own[LEFT]
    top = int(own[TOP])
    rows = int(own[BOTTOM] - own[TOP]) + 1
    slope = own[NEARNESS]
    has_drawn = 0
    for first_row in range(0, rows, LANES):
        down = lane_numbers() + first_row
        low, high = down * 0, down * 0 + (own[RIGHT] - left)
        for edge in range(EDGES):
            crossing = (down * own[4 * edge] + own[4 * edge + 1]) * own[4 * edge + 2]
            side = own[4 * edge + 3]
            # `side` is infinite, so that each edge moves one end only.
            low, high = maximum(minimum(crossing, side), low), minimum(maximum(crossing, side), high)
        low, high = left - floor(0 - low), left + floor(high)
        store(setup, FIRSTS * LANES, low)
        store(setup, LASTS * LANES, high)
        filled = bits((low <= high) & (down < rows))
        while filled:
            row = lowest_bit(filled)
            filled &= filled - 1
            first, last = setup[FIRSTS, np.uint64(row)], setup[LASTS, np.uint64(row)]
            at_left = own[NEARNESS + 1] * np.float32(first_row + row) + own[NEARNESS + 2]
            start = int(first) & -LANES
            line = (top + first_row + row) * nearness.shape[1]
            pixel = line + start
            end = line + int(last)
            x = lane_numbers() + start
            while pixel <= end:
                here = (x - left) * slope + at_left
                before = load(nearness, pixel)
                id_before = load(ids, pixel)
                # A tie goes to the later instance, so that the order of drawing changes no pixel.
                wins = (x >= first) & (x <= last) & ((here > before) | (here == before) & (id_before < triangle_id))
                store(nearness, pixel, where(wins, here, before))
                store(ids, pixel, where(wins, triangle_id, id_before))
                has_drawn |= bits(wins)
                pixel, x = pixel + LANES, x + LANES
    return has_drawn != 0
